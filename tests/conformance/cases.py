"""Run the release binary over the outside formulas that are easy to misread."""

import subprocess
import sys

from options import DATA, TOKENSAT

# The file, the flags, the exit code, standard output, and a phrase of standard error.
CASES = [
    ("third-header-number.cnf", [], 20, "s UNSATISFIABLE\n", "third number"),
    ("percent-comment.cnf", [], 20, "s UNSATISFIABLE\n", ""),
    ("no-zeros.cnf", [], 2, "", "4 zeros are missing"),
    ("projected.cnf", ["--count"], 10, "3\n", ""),
    ("weighted.cnf", ["--count"], 2, "", "weights"),
    ("maxsat.wcnf", [], 2, "", "MaxSAT"),
    ("windows-1252.txt", [], 2, "", "not UTF-8"),
]


def runs():
    """Each case by its name and on standard input, where the name gives nothing away."""
    for name, flags, *expected in CASES:
        yield name, [DATA / "cases" / name, *flags], b"", expected
        yield f"{name}, piped", ["-", *flags], (DATA / "cases" / name).read_bytes(), expected
    lines = (DATA / "cases" / "maxsat.wcnf").read_bytes().splitlines(keepends=True)
    soft = b"".join(line for line in lines if not line.startswith(b"h"))
    yield "maxsat.wcnf, soft clauses only", ["-"], soft, [2, "", "MaxSAT"]


def main():
    passed = failed = 0
    for name, arguments, stdin, (code, stdout, phrase) in runs():
        command = [TOKENSAT, "solve", *arguments]
        run = subprocess.run(command, input=stdin, capture_output=True, timeout=60, check=False)
        good = (run.returncode, run.stdout.decode()) == (code, stdout)
        good = good and phrase in run.stderr.decode()
        passed, failed = passed + good, failed + (not good)
        if not good:
            print(f"{name}: exit code {run.returncode}, {run.stdout!r}, {run.stderr!r}")
    print(f"cases: {passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
