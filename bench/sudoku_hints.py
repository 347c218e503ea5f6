"""How long each hint takes on 9x9 Sudokus that are played by hints to the end.

    cargo build --release && python3 bench/sudoku_hints.py --data FOLDER

A time is the CPU time of the whole server, from a request to its reply. That needs Linux.
"""

import argparse
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from measure import DATA_HELP, TOKENSAT, print_table, run
from server import Server

# Arto Inkala's puzzle of 2012, which suppositions do not finish.
EXPERT = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"


def cpu_seconds(pid: int) -> float:
    """By the clock that `clock_getcpuclockid` would give."""
    return time.clock_gettime(~pid << 3 | 2)


def hint_times(server: Server, cells: str) -> Iterator[float]:
    clues = [None if cell in ".0" else int(cell) for cell in cells]
    board = {"kind": {"name": "sudoku"}, "width": 9, "height": 9, "clues": clues}
    values: list[int | None] = [None] * 81
    ruled_out: list[list[int]] = [[] for _ in range(81)]
    game = {"board": board, "values": values, "ruledOut": ruled_out}
    while True:
        start = cpu_seconds(server.server.pid)
        hint = server.call("puzzle.hint", game=game, recent=[], impliedKnown=False)
        yield (cpu_seconds(server.server.pid) - start) * 1000
        if hint["kind"] == "finished":
            return
        for mark in hint["step"]["cells"]:
            at = 9 * (mark["row"] - 1) + mark["col"] - 1
            if mark["state"] == "is":
                values[at] = mark["value"]
            else:
                ruled_out[at].append(mark["value"])


def generated(binary: Path, grade: str, count: int) -> list[str]:
    flags = ["--size", "9", "--grade", grade, "--count", str(count), "--seed", "1"]
    lines = run([binary, "sudoku", "generate", *flags]).stdout.splitlines()
    cells = "".join("".join(line.split()) for line in lines if len(line.split()) == 9)
    return [cells[at : at + 81] for at in range(0, len(cells), 81)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=TOKENSAT)
    parser.add_argument("--data", type=Path, required=True, help=DATA_HELP)
    parser.add_argument("--puzzles", type=int, default=10, help="of each set")
    options = parser.parse_args()

    seventeen = (options.data / "sudoku" / "17-clues.txt").read_text().split()
    sets = {"17 clues": seventeen[: options.puzzles]}
    for grade in ("easy", "hard"):
        sets[f"Generated, {grade}"] = generated(options.binary, grade, options.puzzles)
    sets["Inkala's, expert"] = [EXPERT]
    server, rows = Server(options.binary), []
    try:
        for name, puzzles in sets.items():
            times = [ms for puzzle in puzzles for ms in hint_times(server, puzzle)]
            rows.append([name, len(times), f"{statistics.median(times):.1f}", f"{max(times):.0f}"])
    finally:
        server.server.terminate()
    print_table(["Puzzles", "Hints", "Median ms", "Slowest ms"], rows)


if __name__ == "__main__":
    main()
