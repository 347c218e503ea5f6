"""What one `tokensat.solve` on a small formula costs, beside PySAT's MiniSat.

    pip install . python-sat && python3 bench/python_call.py

Each call starts from lists and ends with a model or None. Exits with 1 if a call on 20 variables
takes over 1.5 times the peer's time, by the CPU or by the clock.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable

import tokensat
from measure import print_table
from pysat.solvers import Minisat22  # type: ignore[import-untyped]

TARGET = 1.5
FORMULAS = 200

Clauses = list[list[int]]
Solve = Callable[[Clauses, list[int]], object]


def ours(clauses: Clauses, assumptions: list[int]) -> object:
    return tokensat.solve(clauses, assumptions=assumptions)


def peer(clauses: Clauses, assumptions: list[int]) -> object:
    with Minisat22(bootstrap_with=clauses) as solver:
        return solver.get_model() if solver.solve(assumptions) else None


def random_3sat(variables: int, rng: random.Random) -> Clauses:
    def clause() -> list[int]:
        return [var * rng.choice((1, -1)) for var in rng.sample(range(1, variables + 1), 3)]

    return [clause() for _ in range(round(4.26 * variables))]


def cost(solve: Solve, formulas: list[Clauses], assumptions: list[int]) -> tuple[float, float]:
    """Microseconds a call, by the CPU and by the clock."""
    cpu, clock = time.process_time(), time.perf_counter()
    for clauses in formulas:
        solve(clauses, assumptions)
    each = 1e6 / len(formulas)
    return (time.process_time() - cpu) * each, (time.perf_counter() - clock) * each


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=15)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    rng, rows, is_missed = random.Random(args.seed), [], False
    cases: list[tuple[int, list[int]]] = [(20, []), (20, [1, -2]), (50, []), (100, [])]
    for variables, assumptions in cases:
        formulas = [random_3sat(variables, rng) for _ in range(FORMULAS)]
        for clauses in formulas:
            if (ours(clauses, assumptions) is None) != (peer(clauses, assumptions) is None):
                sys.exit(f"The solvers disagree on {clauses}")
        samples = [
            (cost(ours, formulas, assumptions), cost(peer, formulas, assumptions))
            for _ in range(args.samples)
        ]
        cpu, clock = (statistics.median(a[by] / b[by] for a, b in samples) for by in (0, 1))
        own = statistics.median(a[0] for a, _ in samples)
        rows.append([variables, len(assumptions), f"{own:.0f}", f"{cpu:.2f}", f"{clock:.2f}"])
        is_missed |= variables == 20 and max(cpu, clock) > TARGET
    print_table(["Variables", "Assumptions", "µs a call", "CPU ratio", "Clock ratio"], rows)
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
