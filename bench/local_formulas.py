"""Seeded families of formulas for the local search benchmark, as lists of DIMACS clauses."""

import itertools
import lzma
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

Clause = list[int]


def random_ksat(width: int, variables: int, ratio: float, seed: int) -> Iterator[Clause]:
    """Uniform random k-SAT with `ratio` clauses a variable."""
    draw = random.Random(seed)
    for _ in range(round(variables * ratio)):
        chosen = draw.sample(range(1, variables + 1), width)
        yield [variable if draw.getrandbits(1) else -variable for variable in chosen]


def exactly_one(literals: list[int]) -> Iterator[Clause]:
    yield literals
    for first, second in itertools.combinations(literals, 2):
        yield [-first, -second]


def colouring(vertices: int, colours: int, degree: float, seed: int) -> Iterator[Clause]:
    """Colour a random graph of this mean degree whose edges respect a hidden colouring."""
    draw = random.Random(seed)
    hidden = [vertex % colours for vertex in range(vertices)]
    draw.shuffle(hidden)
    edges: set[tuple[int, int]] = set()
    while len(edges) < vertices * degree / 2:
        first, second = sorted(draw.sample(range(vertices), 2))
        if hidden[first] != hidden[second]:
            edges.add((first, second))
    palette = range(1, colours + 1)
    for vertex in range(vertices):
        yield from exactly_one([vertex * colours + colour for colour in palette])
    for edge in sorted(edges):
        for colour in palette:
            yield [-(vertex * colours + colour) for vertex in edge]


def latin_square(order: int, holes: float, seed: int) -> Iterator[Clause]:
    """Complete a shuffled cyclic Latin square from which this share of the cells was erased."""
    draw = random.Random(seed)
    span = range(order)
    rows, columns, symbols = (draw.sample(span, order) for _ in range(3))

    def holds(row: int, column: int, symbol: int) -> int:
        return (row * order + column) * order + symbol + 1

    for a, b in itertools.product(span, span):
        yield from exactly_one([holds(a, b, c) for c in span])
        yield from exactly_one([holds(a, c, b) for c in span])
        yield from exactly_one([holds(c, a, b) for c in span])
        if draw.random() >= holes:
            yield [holds(a, b, symbols[(rows[a] + columns[b]) % order])]


def read_satlib(path: Path) -> Iterator[Clause]:
    """The clauses of a SATLIB file, less the closing `%` that not every solver reads."""
    clause: Clause = []
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    for line in data.decode().splitlines():
        if line.startswith("%"):
            break
        if not line.startswith(("c", "p")):
            for literal in map(int, line.split()):
                if literal:
                    clause.append(literal)
                else:
                    yield clause
                    clause = []


def write_dimacs(path: Path, clauses: Iterable[Clause]) -> None:
    """Write clauses as they come, so that a huge formula never swells this process."""
    body = path.with_suffix(".body")
    variables = count = 0
    with body.open("w") as out:
        for clause in clauses:
            variables = max(variables, *map(abs, clause))
            count += 1
            out.write(" ".join(map(str, clause)) + " 0\n")
    with path.open("w") as out, body.open() as lines:
        out.write(f"p cnf {variables} {count}\n")
        out.writelines(lines)
    body.unlink()


def is_model(path: Path, output: str) -> bool:
    """Whether the `v` lines of a solver's output satisfy a file that `write_dimacs` wrote."""
    values = (line.split()[1:] for line in output.splitlines() if line.startswith("v "))
    true = set(itertools.chain.from_iterable(values)) - {"0"}
    if any("-" + literal in true for literal in true):
        return False
    with path.open() as lines:
        next(lines)
        return not any(true.isdisjoint(line.split()) for line in lines)
