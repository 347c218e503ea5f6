"""Holds `hitori explain`, `grade` and `generate` against outside data and programs.

It needs picosat, Simon Tatham's Singles, and Node with the packages of `npm ci`. The formula that
picosat gets is written here, so that a proof of uniqueness owes nothing to the product.
"""

import itertools
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from options import DATA, TOKENSAT

SINGLES = Path(os.environ.get("SINGLES", "/usr/games/sgt-singles"))
GRADES = ["easy", "medium", "hard", "expert"]
SIZES = ["8", "9x14", "15", "25x11", "25"]

Grid = list[list[int]]
Cell = tuple[int, int]


def output(*command: str | Path, stdin: str = "", codes: tuple[int, ...] = (0,)) -> str:
    result = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if result.returncode not in codes:
        raise SystemExit(f"{command} exited with {result.returncode}: {result.stderr}")
    return result.stdout


class Product:
    def __init__(self, binary: Path) -> None:
        self.binary = binary

    def text(self, *args: str | Path, stdin: str = "") -> str:
        return output(self.binary, "hitori", *args, stdin=stdin)

    def answer(self, puzzle: str) -> list[str]:
        shaded: list[str] = json.loads(self.text("solve", "--json", "-", stdin=puzzle))["shaded"]
        return shaded

    def convert(self, puzzle: str, notation: str) -> str:
        return self.text("convert", "-", "--to", notation, stdin=puzzle).strip()


def read_grid(puzzle: str) -> Grid:
    """A spaced grid under a header."""
    return [[int(cell) for cell in line.split()] for line in puzzle.splitlines()[1:]]


def sides(cell: Cell) -> set[Cell]:
    row, col = cell
    return {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}


def regions(white: set[Cell]) -> Iterator[set[Cell]]:
    left = set(white)
    while left:
        region = frontier = {min(left)}
        while frontier:
            frontier = {side for cell in frontier for side in sides(cell)} & left - region
            region = region | frontier
        left -= region
        yield region


def solutions_by_picosat(grid: Grid) -> Iterator[set[Cell]]:
    """Every solution's shaded cells. Rule 3 is added as picosat's models break it."""
    cells = list(itertools.product(range(len(grid)), range(len(grid[0]))))
    var = {cell: number for number, cell in enumerate(cells, 1)}
    clauses = [[-var[cell], -var[side]] for cell in cells for side in sides(cell) if side in var]
    for (r1, c1), (r2, c2) in itertools.combinations(cells, 2):
        if (r1 == r2 or c1 == c2) and grid[r1][c1] == grid[r2][c2]:
            clauses.append([var[r1, c1], var[r2, c2]])
    while True:
        lines = (" ".join(map(str, [*clause, 0])) for clause in clauses)
        formula = "\n".join([f"p cnf {len(cells)} {len(clauses)}", *lines])
        verdict, *model = output("picosat", stdin=formula, codes=(10, 20)).splitlines()
        if verdict == "s UNSATISFIABLE":
            return
        true = {int(word) for line in model for word in line.split()[1:]}
        shaded = {cell for cell in cells if var[cell] in true}
        parts = list(regions(set(cells) - shaded))
        if len(parts) == 1:
            yield shaded
            clauses.append([-var[cell] if cell in shaded else var[cell] for cell in cells])
        else:
            fences = ({side for cell in part for side in sides(cell)} & shaded for part in parts)
            clauses += ([-var[cell] for cell in sorted(fence)] for fence in fences)


def published_are_explained(product: Product, folder: Path) -> Iterator[str]:
    lines = product.text("explain", "--json", folder).splitlines()
    if not lines or len(lines) != len(list(folder.glob("*.sol"))):
        yield f"{len(lines)} explanations for {folder}"
    for explanation in map(json.loads, lines):
        rows = Path(explanation["source"]).with_suffix(".sol").read_text().splitlines()
        expected = [
            (row, col, "shaded" if cell == "*" else "white")
            for row, line in enumerate(rows, 1)
            for col, cell in enumerate(line.split(), 1)
        ]
        marks = (mark for step in explanation["steps"] for mark in step["cells"])
        settled = sorted((mark["row"], mark["col"], mark["state"]) for mark in marks)
        if settled != expected or explanation["grade"] not in GRADES:
            yield f"{explanation['source']} is not explained to its solution"


def large_are_explained(product: Product, folder: Path) -> Iterator[str]:
    for explanation in map(json.loads, product.text("explain", "--json", folder).splitlines()):
        one, other = explanation["solutions"]
        marks = [mark for step in explanation["steps"] for mark in step["cells"]]
        agree = all(
            (rows[mark["row"] - 1][mark["col"] - 1] == "1") == (mark["state"] == "shaded")
            for mark in marks
            for rows in (one, other)
        )
        whole = len(marks) + len(explanation["in_doubt"]) == len(one) * len(one[0])
        if one == other or not agree or not whole:
            yield f"{explanation['source']}: the steps do not fit the two solutions"


def generated_are_unique(product: Product, puzzles: list[str]) -> Iterator[str]:
    for puzzle in puzzles:
        rows = enumerate(product.answer(puzzle))
        ours = {(r, c) for r, row in rows for c, bit in enumerate(row) if bit == "1"}
        if list(itertools.islice(solutions_by_picosat(read_grid(puzzle)), 2)) != [ours]:
            yield f"picosat does not find just our solution to\n{puzzle}"


def singles_are_graded(product: Product, singles: Path) -> Iterator[str]:
    """Our easy techniques include those of Singles' Easy, and our medium ones its Tricky."""
    for size in ["5x5", "8x8", "12x7", "13x13"]:
        for level, allowed in [("de", GRADES[:1]), ("dk", GRADES[:2])]:
            for game_id in output(singles, "--generate", "5", f"{size}{level}#1").split():
                product.text("solve", "--unique", game_id)
                if (grade := product.text("grade", game_id).strip()) not in allowed:
                    yield f"{game_id} is {level} in Singles, and {grade} here"


def singles_reads_exports(product: Product, singles: Path, puzzles: list[str]) -> Iterator[str]:
    for puzzle in puzzles:
        game_id = product.convert(puzzle, "singles")
        if output(singles, "--generate", "1", game_id).strip() != game_id:
            yield f"Singles reads {game_id} as another puzzle"


def pzpr_accepts_exports(product: Product, puzzles: list[str]) -> Iterator[str]:
    questions, expected = [], []
    for puzzle in puzzles:
        numbers = [number for row in read_grid(puzzle) for number in row]
        right = product.answer(puzzle)
        wrong = [right[0].replace("1", "0", 1), *right[1:]]
        # pzpr 0.10.1 has its own idea of the numbers from 16 to 35 in a URL.
        for notation in ["pzprv3", "puzzlink"] if max(numbers) < 16 else ["pzprv3"]:
            text = product.convert(puzzle, notation)
            for shaded in (right, wrong):
                questions.append(json.dumps({"text": text, "shaded": shaded}))
                expected.append({"complete": shaded == right, "numbers": numbers})
    replies = output("node", Path(__file__).with_name("pzpr.js"), stdin="\n".join(questions))
    for question, wanted, reply in zip(questions, expected, replies.splitlines(), strict=True):
        if json.loads(reply) != wanted:
            yield f"pzpr says {reply} of {question}"


def main() -> int:
    product = Product(TOKENSAT)
    puzzles = [
        product.text("generate", "--size", size, "--grade", grade, "--seed", "1")
        for size in SIZES
        for grade in GRADES
    ]
    checks = {
        "published puzzles are explained": published_are_explained(
            product, DATA / "hitori" / "published"
        ),
        "large boards are explained": large_are_explained(product, DATA / "hitori" / "large"),
        "picosat proves generated puzzles unique": generated_are_unique(product, puzzles),
        "puzzles from Singles are solved and graded": singles_are_graded(product, SINGLES),
        "Singles reads our IDs": singles_reads_exports(product, SINGLES, puzzles),
        "pzpr accepts our exports and answers": pzpr_accepts_exports(product, puzzles),
    }
    failed = False
    for name, check in checks.items():
        faults = list(check)
        print(f"{'FAILED' if faults else 'ok'}: {name}", *faults, sep="\n  ")
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
