"""Exact model counting beside Ganak, from PyPI's pyganak.

    python3 bench/counting.py [FILE...]

It counts generated formulas and any DIMACS files given, and the two counts must agree. Times are
CPU time: ours of the whole process, and Ganak's from reading the file to the count.
"""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import measure
from local_formulas import Clause, colouring, random_ksat, read_satlib, write_dimacs


def chain(length: int) -> Iterator[Clause]:
    return ([-var, var + 1] for var in range(1, length))


def shuffled_chain(length: int) -> Iterator[Clause]:
    order = random.Random(1).sample(range(1, length + 1), length)
    return ([-order[at], order[at + 1]] for at in range(length - 1))


def generated() -> Iterator[tuple[str, Iterable[Clause]]]:
    yield "A chain of 20,000 implications", chain(20_000)
    yield "A chain of 200,000", chain(200_000)
    yield "The first, shuffled", shuffled_chain(20_000)
    yield "Random 3-SAT, 50 at 2", random_ksat(3, 50, 2, 1000)
    yield "Random 3-SAT, 100 at 3.5", random_ksat(3, 100, 3.5, 1000)
    yield "3-colouring, 50 vertices", colouring(50, 3, 3, 1000)


def count_with_ganak(path: Path) -> None:
    import pyganak  # type: ignore[import-not-found, import-untyped, unused-ignore]

    start = time.process_time()
    counter = pyganak.Counter()
    counter.add_clauses(list(read_satlib(path)))
    print(counter.count(), time.process_time() - start)


def compare(name: str, path: Path, args: argparse.Namespace) -> list[str]:
    own = measure.run_capped([args.tokensat, "solve", "--count", path], args.cap)
    peer = measure.run_capped([sys.executable, __file__, "--as-ganak", path], args.cap)
    counts = own.stdout.split() if own.code >= 0 else []
    answer = peer.stdout.split()[-2:] if peer.code == 0 else []
    if counts and answer and counts[0] != answer[0]:
        sys.exit(f"{name}: Ganak counts {answer[0]}, and tokensat {counts[0]}")
    ours, theirs = own.cpu_seconds if counts else None, float(answer[1]) if answer else None
    cells = [f"{1e3 * it:,.0f}" if it else f"> {1e3 * args.cap:,.0f}" for it in (ours, theirs)]
    bound = "" if ours and theirs else "< " if ours else "> "
    ratio = f"{bound}{(ours or args.cap) / (theirs or args.cap):.2g}"
    return [name, *cells, ratio if ours or theirs else "unknown"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE")
    parser.add_argument("--tokensat", type=Path, default=measure.TOKENSAT, metavar="FILE")
    parser.add_argument("--cap", type=int, default=20, help="CPU seconds for one run")
    parser.add_argument("--as-ganak", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.as_ganak:
        count_with_ganak(args.as_ganak)
        return

    rows = []
    given = [(path.name.split(".cnf")[0], read_satlib(path)) for path in args.files]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "formula.cnf"
        for name, clauses in [*generated(), *given]:
            write_dimacs(path, clauses)
            rows.append(compare(name, path, args))
    measure.print_table(["Formula", "tokensat ms", "Ganak ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
