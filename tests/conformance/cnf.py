"""Run the release binary over SATLIB's files: verdicts, models, counts and proofs."""

import subprocess
import sys
import tempfile
from pathlib import Path

from options import DATA, TOKENSAT

SOLVERS = ["embedded", "picosat", "cadical", "minisat", "cryptominisat5"]
# Few enough models for picosat to list them all.
COUNTED = ("uf20-", "uf50-", "uf100-", "aim-", "ais6", "anomaly", "flat30", "jnh", "par8", "hole6")


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)


def clauses_of(path):
    """A reader of this script's own, so that a misreading cannot hide."""
    body = path.read_text(errors="replace").split("\n%")[0]
    lines = [line for line in body.splitlines() if not line.lstrip().startswith(("c", "p"))]
    clauses = [[]]
    for number in map(int, " ".join(lines).split()):
        if number == 0:
            clauses.append([])
        else:
            clauses[-1].append(number)
    return [clause for clause in clauses if clause]


def checks(path, satisfiable, scratch):
    clauses = clauses_of(path)
    for solver in SOLVERS:
        solved = run(TOKENSAT, "solve", path, "--solver", solver)
        lines = [line[2:] for line in solved.stdout.splitlines() if line.startswith("v ")]
        model = set(map(int, " ".join(lines).split()))
        holds = all(model.intersection(clause) for clause in clauses)
        yield solver, solved.returncode == (10 if satisfiable else 20) and holds == satisfiable

    clean, proof = scratch / "clean.cnf", scratch / "proof.drat"
    variables = max(abs(literal) for clause in clauses for literal in clause)
    rows = "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)
    clean.write_text(f"p cnf {variables} {len(clauses)}\n{rows}")
    if path.name.startswith(COUNTED):
        listed = run("picosat", "--all", "-n", clean).stdout.split()[-1]
        yield "count", run(TOKENSAT, "solve", clean, "--count").stdout.strip() == listed
        if int(listed) <= 5000:
            yield from projected_checks(clean, variables)
    if not satisfiable:
        for solver in ["embedded", "dpll", "cdcl"] if variables <= 50 else ["embedded"]:
            proof.unlink(missing_ok=True)
            run(TOKENSAT, "solve", path, "--solver", solver, "--proof", proof)
            yield f"{solver}'s proof", "s VERIFIED" in run("rate", clean, proof).stdout


def models(output):
    words = " ".join(line[2:] for line in output.splitlines() if line.startswith("v "))
    return [tuple(map(int, model.split())) for model in f" {words}".split(" 0")[:-1]]


def projected_checks(clean, variables):
    """Lists and counts over all the variables and over half of them, against picosat's list."""
    theirs = models(run("picosat", "--all", clean).stdout)
    for shown in (variables, variables // 2):
        expected = sorted({model[:shown] for model in theirs})
        solve = [TOKENSAT, "solve", clean, "--project", f"1..{shown}"]
        yield f"list over {shown}", sorted(models(run(*solve, "--all").stdout)) == expected
        yield f"count over {shown}", run(*solve, "--count").stdout == f"{len(expected)}\n"


def main():
    passed = failed = 0
    for line in (DATA / "cnf" / "ANSWERS.tsv").read_text().splitlines():
        name, answer = line.split("\t")
        with tempfile.TemporaryDirectory() as scratch:
            for what, good in checks(DATA / "cnf" / name, answer == "SAT", Path(scratch)):
                passed, failed = passed + good, failed + (not good)
                if not good:
                    print(f"{name}: {what} is wrong")
    print(f"cnf: {passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
