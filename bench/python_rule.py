"""How many decisions a second DPLL makes when its rule is a Python function.

    pip install . && python3 bench/python_rule.py uuf50-01.cnf

Exits with 1 if the trivial rule makes fewer than 10,000.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

import tokensat
from measure import print_table

TARGET = 10_000
SECONDS_A_SAMPLE = 0.5


def first_open(position: tokensat.Position) -> int:
    return position.open_clauses[0][0]


def jeroslow_wang(position: tokensat.Position) -> dict[int, float]:
    scores = dict.fromkeys(position.options, 0.0)
    for clause in position.open_clauses:
        for literal in clause:
            scores[literal] += 2.0 ** -len(clause)
    return scores


def rate(clauses: list[list[int]], rule: tokensat.Rule) -> float:
    """Decisions for each second of CPU time, over whole calls that start from lists."""
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS_A_SAMPLE:
        decisions += tokensat.dpll(clauses, rule).decisions
    return decisions / spent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formula", type=Path)
    parser.add_argument("--samples", type=int, default=5)
    args = parser.parse_args()

    clauses = tokensat.Formula(args.formula).clauses
    rules: dict[str, tokensat.Rule] = {
        "`open_clauses[0][0]`": first_open,
        "Jeroslow-Wang in Python": jeroslow_wang,
        "Jeroslow-Wang, built in": "jw",
    }
    samples = [[rate(clauses, rule) for rule in rules.values()] for _ in range(args.samples)]
    rates = [statistics.median(column) for column in zip(*samples, strict=True)]
    rows = [
        [name, tokensat.dpll(clauses, rule).decisions, f"{own:,.0f}", f"{own / rates[-1]:.2f}"]
        for (name, rule), own in zip(rules.items(), rates, strict=True)
    ]
    print_table(["Rule", "Decisions", "A second", "Ratio to built in"], rows)
    return int(rates[0] < TARGET)


if __name__ == "__main__":
    sys.exit(main())
