"""Hitori: a solution and the search for a second, on one thread, beside cspuz_core and clingo.

    cargo build --release
    python3 bench/hitori_solve.py --data FOLDER --cspuz 'COMMAND'

A peer's command gets the paths of spaced grids (`.` is a blank) and prints a line for each: 0, 1,
or 2 for "more than one solution". For cspuz_core that is a small program around the model in its
cspuz_rs_puzzles/src/puzzles/hitori.rs that takes two answers from `answer_iter`. clingo (from PyPI)
always runs. Times are the CPU time of the whole process, the median of alternating runs.
"""

import argparse
import json
import shlex
import statistics
import sys
from collections.abc import Sequence
from pathlib import Path

from measure import DATA_HELP, TOKENSAT, Run, print_table, run

CLINGO = [sys.executable, str(Path(__file__).with_name("hitori_clingo.py"))]


def our_counts(result: Run) -> list[int]:
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    return [{"unsolvable": 0, "solved": 1 if it["unique"] else 2}[it["status"]] for it in lines]


def median_cpu(runs: Sequence[Run]) -> float:
    return statistics.median(it.cpu_seconds for it in runs)


def compare(name: str, files: Sequence[Path], options: argparse.Namespace) -> list[str]:
    """One row of the table. Every peer must agree on the number of solutions."""
    ours: list[Run] = []
    cspuz: list[Run] = []
    for _ in range(options.runs):
        ours.append(run([options.binary, "hitori", "solve", "--unique", "--json", "-j1", *files]))
        if options.cspuz:
            cspuz.append(run([*shlex.split(options.cspuz), *files], timeout=options.timeout))
    clingo = [run([*CLINGO, *files], timeout=options.timeout)]

    row = [name, f"{median_cpu(ours) * 1e3:.1f}", f"{max(it.peak_megabytes for it in ours):.0f}"]
    for peer in (cspuz, clingo):
        if not peer:
            row += ["not run", ""]
        elif any(it.timed_out for it in peer):
            row += [f"stopped at {options.timeout:g} s", ""]
        elif [int(line) for line in peer[0].stdout.split()] != our_counts(ours[0]):
            sys.exit(f"{name}: a peer failed or disagrees (exit code {peer[0].code})")
        else:
            row += [f"{median_cpu(peer) * 1e3:.0f}", f"{median_cpu(ours) / median_cpu(peer):.3f}"]
    return row


def planar_clauses(binary: Path, file: Path) -> int:
    lines = run([binary, "hitori", "encode", file]).stdout.splitlines()
    return next(int(line.split()[3]) for line in lines if line.startswith("p cnf"))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cspuz", help="the command that runs cspuz_core")
    parser.add_argument("--binary", type=Path, default=TOKENSAT)
    parser.add_argument("--data", type=Path, required=True, help=DATA_HELP)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--timeout", type=float, default=60, help="seconds for one run of a peer")
    options = parser.parse_args()

    published = sorted((options.data / "hitori" / "published").glob("*.txt"))
    large = sorted((options.data / "hitori" / "large").glob("*.txt"))
    if not published or not large:
        sys.exit(f"no puzzles in {options.data}")
    rows = [compare(f"{len(published)} published", published, options)]
    rows += [compare(file.stem, [file], options) for file in large]
    print_table(
        ["Puzzles", "tokensat ms", "peak MB", "cspuz_core ms", "ratio", "clingo ms", "ratio"], rows
    )

    print()
    sizes = []
    for side in (5, 9, 17, 25):
        files = [file for file in published if len(file.read_text().splitlines()) == side]
        most = max(planar_clauses(options.binary, file) for file in files)
        sizes.append([f"{side}x{side}", most, f"{most / side**2:.1f}"])
    print_table(["Published puzzles", "most `planar` clauses", "for each cell"], sizes)


if __name__ == "__main__":
    main()
