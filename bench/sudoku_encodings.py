"""Sudoku's encodings: what propagation finishes with each, and what `optimized` saves.

    cargo build --release
    python3 bench/sudoku_encodings.py --data FOLDER [--puzzles N]

The first table pipes `sudoku encode` into `logic propagate` for each 17-clue puzzle. The second
encodes a shuffled full grid of each size, in which each cell is given with a fixed chance.
"""

import argparse
import json
import random
from pathlib import Path

from measure import DATA_HELP, TOKENSAT, print_table, run


def encoded(binary: Path, puzzle: str, encoding: str) -> str:
    command: list[str | Path] = [binary, "sudoku", "encode", "-", "--encoding", encoding]
    return run([*command, "--no-comments"], stdin=puzzle).stdout


def finished(binary: Path, puzzles: list[str], encoding: str) -> list[str]:
    """The share that unit propagation finishes, and the share with failed literals too."""
    by_units = by_probes = 0
    for puzzle in puzzles:
        formula = encoded(binary, puzzle, encoding)
        for flags in ([], ["--probe"]):
            result = run([binary, "logic", "propagate", "-", "--json", *flags], stdin=formula)
            if sum(json.loads(result.stdout)["values"].values()) == 81:
                by_units += not flags
                by_probes += 1
                break
    return [f"{count / len(puzzles):.1%}" for count in (by_units, by_probes)]


def planted(box: int, share: float) -> str:
    rng, side = random.Random(box), box * box

    def lines() -> list[int]:
        bands = rng.sample(range(box), box)
        return [band * box + line for band in bands for line in rng.sample(range(box), box)]

    rows, cols, digits = lines(), lines(), rng.sample(range(1, side + 1), side)
    grid = [[digits[(r * box + r // box + c) % side] for c in cols] for r in rows]
    return "\n".join(
        " ".join(str(digit) if rng.random() < share else "." for digit in row) for row in grid
    )


def savings(binary: Path, box: int, share: float) -> list[str]:
    """The size of `extended` is by formula, since the largest is past the limit on clauses."""
    puzzle, side = planted(box, share), box * box
    givens = sum(word != "." for word in puzzle.split())
    extended = 4 * side**2 * (1 + side * (side - 1) // 2) + givens
    header = encoded(binary, puzzle, "optimized").partition("\n")[0]
    variables, clauses = map(int, header.split()[2:])
    numbers = [f"{it:,}" for it in (givens, side**3, variables, extended, clauses)]
    return [f"{side}×{side}", *numbers, f"{extended / clauses:,.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--binary", type=Path, default=TOKENSAT)
    parser.add_argument("--data", type=Path, required=True, help=DATA_HELP)
    parser.add_argument("--puzzles", type=int, help="how many of the 17-clue puzzles to take")
    parser.add_argument("--given", type=float, default=0.45, help="the chance of a given")
    options = parser.parse_args()

    puzzles = (options.data / "sudoku" / "17-clues.txt").read_text().split()[: options.puzzles]
    print_table(
        ["Encoding", "Unit propagation", "With failed literals"],
        [
            [encoding, *finished(options.binary, puzzles, encoding)]
            for encoding in ("minimal", "efficient", "extended")
        ],
    )
    print()
    print_table(
        ["Grid", "Givens", "Variables", "optimized", "Clauses", "optimized", "Times fewer"],
        [savings(options.binary, box, options.given) for box in range(3, 10)],
    )


if __name__ == "__main__":
    main()
