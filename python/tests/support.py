"""Independent answers, and the installed command."""

import itertools
import json
import random
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMAND = Path(sys.executable).with_name("tokensat")


def command(*arguments, stdin=""):
    line = [COMMAND, *map(str, arguments)]
    return subprocess.run(line, input=stdin, capture_output=True, text=True, check=False)


def command_json(*arguments, stdin=""):
    return json.loads(command(*arguments, "--json", stdin=stdin).stdout)


def random_clauses(seed, variables, clauses, widths=(3,)):
    """Variable `variables` occurs. A clause may repeat a literal, or hold its opposite."""
    lot = random.Random(seed)

    def clause():
        return [lot.choice([1, -1]) * lot.randint(1, variables) for _ in range(lot.choice(widths))]

    return [clause() for _ in range(clauses)] + [[variables, -variables]]


def satisfies(model, clauses):
    return all(set(clause) & set(model) for clause in clauses)


def brute_force(clauses, variables):
    signed = [(var, -var) for var in range(1, variables + 1)]
    return [list(model) for model in itertools.product(*signed) if satisfies(model, clauses)]


def pigeonhole(holes):
    rows = [[p * holes + h + 1 for h in range(holes)] for p in range(holes + 1)]
    pairs = itertools.combinations(rows, 2)
    return rows + [[-a, -b] for one, other in pairs for a, b in zip(one, other, strict=True)]


def dimacs(clauses):
    return "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)


def first_open(position):
    return position.open_clauses[0][0]


def jeroslow_wang(position):
    scores = dict.fromkeys(position.options, 0.0)
    for clause in position.open_clauses:
        for literal in clause:
            scores[literal] += 2.0 ** -len(clause)
    return scores
