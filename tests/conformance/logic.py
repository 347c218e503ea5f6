"""Run the `logic` commands against sympy and picosat, and compile their LaTeX."""

import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import sympy
from options import OTHER_RULES, ROOT, TOKENSAT
from sympy.logic.boolalg import And, Equivalent, Implies, Not, Or, Xor
from sympy.logic.inference import satisfiable

QUEENS = [folder / "queens.sat" for folder in (ROOT / "examples", OTHER_RULES) if folder]
FORMULAS = int(os.environ.get("FORMULAS", "100"))
ATOMS = sympy.symbols("a b c d")
CONNECTIVES = [
    (And, ["&", "∧", r"\land", "and"]),
    (Or, ["|", "∨", r"\vee", "v"]),
    (Xor, ["xor", "⊕"]),
    (Implies, ["->", "⇒", r"\to"]),
    (Equivalent, ["<->", "≡", "iff"]),
]


def run(*command, stdin=""):
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, timeout=600, check=False
    )


def logic(*arguments):
    return run(TOKENSAT, "logic", *arguments)


def draw(rng, depth):
    """A text, and the same formula for sympy."""
    if depth == 0 or rng.random() < 0.15:
        atom = rng.choice(ATOMS)
        return str(atom), atom
    (left, one), (right, other) = draw(rng, depth - 1), draw(rng, depth - 1)
    build, spellings = rng.choice(CONNECTIVES)
    text, formula = f"({left} {rng.choice(spellings)} {right})", build(one, other)
    return (f"¬{text}", Not(formula)) if rng.random() < 0.3 else (text, formula)


def value(formula, model):
    return bool(formula.xreplace({atom: sympy.sympify(model[str(atom)]) for atom in ATOMS}))


def picosat_models(dimacs):
    lines = run("picosat", "--all", stdin=dimacs).stdout.splitlines()
    numbers = [int(word) for line in lines if line.startswith("v ") for word in line.split()[1:]]
    return [
        tuple(model) for ends, model in itertools.groupby(numbers, lambda n: n == 0) if not ends
    ]


def is_refutation(lines, given):
    clauses = []
    for line in lines:
        clause = set(line["clause"])
        if "from" in line:
            one, other = (clauses[number - 1] for number in line["from"])
            yes, no = line["on"], "-" + line["on"]
            if no in one:
                one, other = other, one
            if yes not in one or no not in other or clause != (one - {yes}) | (other - {no}):
                return False
        elif clause not in given:
            return False
        clauses.append(clause)
    return not clauses[-1]


def checks(text, formula, other_text, other):
    declared = f"vars: a b c d\n{text}"
    rows = list(itertools.product([False, True], repeat=4))
    truths = [value(formula, dict(zip("abcd", row, strict=True))) for row in rows]
    table = json.loads(logic("table", "-e", declared, "--json").stdout)
    yield "table", [row[-1] for row in table["rows"]] == truths

    for verb, more, counter in [
        ("valid", [], Not(formula)),
        ("entails", ["-e", other_text], And(formula, Not(other))),
        ("equiv", ["-e", other_text], Xor(formula, other)),
    ]:
        answer = logic(verb, "-e", declared, *more, "--json")
        if satisfiable(counter):
            yield (
                verb,
                answer.returncode == 1 and value(counter, json.loads(answer.stdout)["model"]),
            )
        else:
            yield verb, answer.returncode == 0

    for method in ["distribute", "tseitin", "polarity"]:
        models = picosat_models(logic("cnf", "-e", declared, "--method", method).stdout)
        found = {tuple(number > 0 for number in model[:4]) for model in models}
        yield method, found == set(itertools.compress(rows, truths))
        if method != "polarity":
            yield f"{method}'s count", len(models) == sum(truths)

    both = f"{text}\n{other_text}\n{text} -> ¬{other_text}"
    given = [set(it) for it in json.loads(logic("cnf", "-e", both, "--json").stdout)["clauses"]]
    proof = json.loads(logic("refute", "-e", both, "--json").stdout)["proof"]
    yield "refute", is_refutation(proof, given)


def queens():
    for path, (side, count) in itertools.product(QUEENS, [(8, 92), (10, 724)]):
        param = ["--param", f"n={side}"]
        ours = run(TOKENSAT, "solve", path, *param, "--count").stdout
        theirs = picosat_models(logic("cnf", path, *param).stdout)
        yield f"{path}, n = {side}", ours.strip() == str(count) and len(theirs) == count


def latex():
    text = 'rule "50% of a_b & ¬c": ("x_y #1" xor \\alpha) | (q(1,2) & exactly 1 (p, r, s))'
    commands = [
        ["table", "-e", "(p -> q) & !\\alpha"],
        ["cnf", "-e", "!(p -> q) | (r <-> !p)", "--steps"],
        ["cnf", "-e", text, "--steps", "--method", "tseitin"],
        ["refute", ROOT / "examples" / "pigeonhole.sat", "--param", "holes=2"],
    ]
    parts = [logic(*command, "--to", "latex").stdout for command in commands]
    head = "\\documentclass{article}\\usepackage{amsmath}\\begin{document}\n"
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch) / "page.tex"
        page.write_text(head + "\n".join(parts) + "\\end{document}\n")
        made = run("pdflatex", "-halt-on-error", "-output-directory", scratch, page)
    yield "LaTeX", all(parts) and made.returncode == 0


def main():
    rng = random.Random(1)
    results = [*queens(), *latex()]
    for _ in range(FORMULAS):
        first, second = draw(rng, 3), draw(rng, 2)
        results += [(f"{name}: {first[0]}", ok) for name, ok in checks(*first, *second)]
    failed = [name for name, ok in results if not ok]
    for name in failed:
        print("FAILED", name)
    print(f"logic: {len(results) - len(failed)} passed, {len(failed)} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
