"""The clingo peer of formulas.py: grounds the constraints of examples/queens.sat for a given n.

Prints the CPU seconds of grounding alone, without starting Python or solving; with a second
argument, the number of models instead.
"""

import sys
import time

import clingo

PROGRAM = """
1 { q(R,1..n) } 1 :- R = 1..n.
:- C = 1..n, 2 { q(R,C) : R = 1..n }.
:- q(R,C), q(S,D), R < S, |C - D| = S - R.
"""

if __name__ == "__main__":
    control = clingo.Control(["--const", f"n={sys.argv[1]}", "--models=0"])
    start = time.process_time()
    control.add("base", [], PROGRAM)
    control.ground([("base", [])])
    if len(sys.argv) == 2:
        print(time.process_time() - start)
    else:
        with control.solve(yield_=True) as models:
            print(sum(1 for _ in models))
