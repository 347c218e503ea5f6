"""Hitori boards on which only connectivity binds: solving beside cspuz_core, and explaining.

    cargo build --release
    python3 bench/hitori_tight.py --cspuz 'COMMAND'

The numbers stand on one colour of a chessboard, in pairs and triples along the rows. So shaded
cells never share a side, and so many must be shaded that they barely avoid a wall. The peer's
command is that of hitori_solve.py. Times are the CPU time of the whole process.
"""

import argparse
import random
import shlex
import sys
import tempfile
from pathlib import Path

from hitori_solve import our_counts
from measure import TOKENSAT, print_table, run

# A side, and the share of the numbered colour that must be shaded. At about 0.65 none is solvable.
FAMILIES = [(26, 0.62), (32, 0.62), (40, 0.61), (50, 0.605)]


def tight_board(side: int, share: float, rng: random.Random) -> str:
    rows, number, shaded = [], 0, 0
    for row in range(side):
        cells, free = ["."] * side, list(range(row % 2, side, 2))
        rng.shuffle(free)
        owed = round(share * (row + 1) * side / 2) - shaded
        # A triple shades two of its three cells, and a pair one of its two.
        pairs = max(0, min(2 * len(free) - 3 * owed, owed))
        pairs -= (owed - pairs) % 2 if pairs else 0
        triples = min((owed - pairs) // 2, (len(free) - 2 * pairs) // 3)
        for count in [3] * triples + [2] * pairs:
            number += 1
            shaded += count - 1
            for _ in range(count):
                cells[free.pop()] = str(number)
        rows.append(" ".join(cells))
    return "\n".join(rows) + "\n"


def measure(board: Path, options: argparse.Namespace) -> tuple[float, float, bool, float]:
    """Seconds to solve, the peer's seconds, whether it was stopped, and seconds to explain."""
    ours = run([options.binary, "hitori", "solve", "--unique", "--json", board], "", options.cap)
    explained = run([options.binary, "hitori", "explain", board], timeout=options.cap)
    peer = run([*shlex.split(options.cspuz), board], timeout=options.cap)
    if not (ours.timed_out or peer.timed_out) and [int(peer.stdout)] != our_counts(ours):
        sys.exit(f"{board.name}: the peer disagrees")
    return ours.cpu_seconds, peer.cpu_seconds, peer.timed_out, explained.cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--binary", type=Path, default=TOKENSAT)
    parser.add_argument("--cspuz", required=True, help="the peer's command")
    parser.add_argument("--boards", type=int, default=4, help="how many of each size")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--cap", type=float, default=20, help="seconds for one run")
    options = parser.parse_args()

    rng, rows = random.Random(options.seed), []
    with tempfile.TemporaryDirectory() as folder:
        board = Path(folder) / "board.txt"
        for side, share in FAMILIES:
            runs = []
            for _ in range(options.boards):
                board.write_text(tight_board(side, share, rng))
                runs.append(measure(board, options))
            ours, peer, stopped, _ = (sum(column) for column in zip(*runs, strict=True))
            slowest = max(it[3] for it in runs)
            allowance = max(it[3] / (20 * it[0] + 1) for it in runs)
            times = [f"{ours * 1e3:,.0f}", f"{peer * 1e3:,.0f}", stopped, f"{ours / peer:.4f}"]
            rows.append([f"{side}×{side}", *times, f"{slowest * 1e3:,.0f}", f"{allowance:.2f}"])
    header = ["Boards", "tokensat ms", "cspuz_core ms", "Stopped", "Ratio"]
    print_table([*header, "Slowest `explain` ms", "Of 20 solves and a second"], rows)


if __name__ == "__main__":
    main()
