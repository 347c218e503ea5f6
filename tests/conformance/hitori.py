"""Runs the release binary over the outside Hitori data, and exits non-zero on any mismatch.

Every solution is also judged by the rules as written out here, apart from the product's checker.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from options import DATA, TOKENSAT

REFERENCE = ["10010", "00100", "10000", "01010", "00001"]
SOLVERS = ["embedded", "picosat"]

Grid = list[list[str]]


def read_grid(text: str) -> Grid:
    """A bare grid, spaced or compact."""
    lines = [line.split() for line in text.splitlines() if line.strip()]
    return [cells if len(cells) > 1 else list(cells[0]) for cells in lines]


def bits(solution: Grid) -> list[str]:
    return ["".join("1" if cell == "*" else "0" for cell in row) for row in solution]


def is_minimal_solution(grid: Grid, shaded: list[str]) -> bool:
    cells = {(r, c) for r, row in enumerate(grid) for c in range(len(row))}
    white = {(r, c) for r, c in cells if shaded[r][c] == "0"}

    def sides(r: int, c: int) -> set[tuple[int, int]]:
        return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & cells

    def claims(r: int, c: int) -> list[tuple[str, int, str]]:
        return [] if grid[r][c] == "." else [("row", r, grid[r][c]), ("col", c, grid[r][c])]

    claimed = [claim for cell in white for claim in claims(*cell)]
    taken = set(claimed)
    reached, frontier = {min(white)}, [min(white)]
    while frontier:
        new = (sides(*frontier.pop()) & white) - reached
        reached |= new
        frontier += new
    return (
        len(claimed) == len(taken)
        and reached == white
        and all(sides(*cell) <= white and taken & set(claims(*cell)) for cell in cells - white)
    )


class Product:
    def __init__(self, binary: Path) -> None:
        self.binary = binary

    def run(self, *args: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
        command = [self.binary, "hitori", *args]
        return subprocess.run(
            command, input=stdin, capture_output=True, text=True, timeout=600, check=False
        )

    def shadings(self, *args: str | Path) -> dict[str, tuple[list[str] | None, bool | None]]:
        """By file name: the shading and whether it is unique."""
        lines = map(json.loads, self.run("solve", "--json", *args).stdout.splitlines())
        return {Path(it["source"]).name: (it.get("shaded"), it.get("unique")) for it in lines}


def course(product: Product, folder: Path) -> Iterator[tuple[str, bool]]:
    for puzzle in sorted(folder.glob("hitori*.txt")):
        solution = puzzle.with_name(puzzle.name.replace("hitori", "solution"))
        expected = (0, solution.read_text()) if solution.exists() else (1, "no solution\n")
        ways = [["--solver", "picosat", "--encoding", it] for it in ("planar", "reach", "cuts")]
        for way in ([], *ways):
            result = product.run("solve", puzzle, *way)
            yield f"{puzzle.name} {way}", (result.returncode, result.stdout) == expected
        if solution.exists():
            yield f"check {solution.name}", product.run("check", puzzle, solution).returncode == 0


def forms(product: Product, folder: Path) -> Iterator[tuple[str, bool]]:
    for solver in SOLVERS:
        found = product.shadings(folder, "--unique", "--solver", solver)
        for file in sorted(folder.iterdir()):
            yield f"{file.name} {solver}", found.get(file.name) == (REFERENCE, True)


def published(product: Product, folder: Path) -> Iterator[tuple[str, bool]]:
    puzzles = sorted(folder.glob("*.txt"))
    for solver in SOLVERS:
        found = product.shadings(folder, "--unique", "--solver", solver)
        for puzzle in puzzles:
            expected = bits(read_grid(puzzle.with_suffix(".sol").read_text()))
            same = found.get(puzzle.name) == (expected, True)
            valid = is_minimal_solution(read_grid(puzzle.read_text()), expected)
            yield f"{puzzle.name} {solver}", same and valid
    texts = [puzzle.read_text() for puzzle in puzzles]
    grids = "\n".join("{0} {0}\n{1}".format(text.count("\n"), text) for text in texts)
    for notation in ("grid", "compact", "puzzlink", "pzprv3", "singles"):
        there = product.run("convert", folder, "--to", notation).stdout
        back = product.run("convert", "-", "--to", "grid", stdin=there).stdout
        yield f"round trip through {notation}", back == grids
    for puzzle in folder.glob("17_*.txt"):
        lines = product.run("encode", puzzle).stdout.splitlines()
        clauses = sum(not line.startswith(("c", "p")) for line in lines)
        yield f"{puzzle.name} has {clauses} planar clauses", 0 < clauses < 10_000


def large(product: Product, folder: Path) -> Iterator[tuple[str, bool]]:
    for solver in SOLVERS:
        found = product.shadings(folder, "--solver", solver)
        for puzzle in sorted(folder.iterdir()):
            shaded, _ = found.get(puzzle.name, (None, None))
            valid = shaded is not None and is_minimal_solution(
                read_grid(puzzle.read_text()), shaded
            )
            yield f"{puzzle.name} {solver}", valid


def main() -> None:
    failed = False
    for suite in (course, forms, published, large):
        results = list(suite(Product(TOKENSAT), DATA / "hitori" / suite.__name__))
        wrong = [name for name, passed in results if not passed]
        print(f"hitori/{suite.__name__}: {len(results) - len(wrong)} of {len(results)} agree")
        for name in wrong:
            print(f"  MISMATCH {name}")
        failed |= bool(wrong) or not results
    sys.exit(failed)


if __name__ == "__main__":
    main()
