"""Propositional satisfiability to play, watch and use.

>>> solve([[1, 2], [-1]])
[-1, 2]
>>> solve("(p -> q) & p")
{'p': True, 'q': True}
>>> count("a | b")
3
"""

from importlib.metadata import version as _version

from . import exercises, lab
from ._audit import Audit, audit
from ._audit_solver import SolverAudit, SolverTest, audit_solver
from ._call import Error, InputError, Note, TimeLimitError
from ._figure import Figure
from ._formulas import Formula, count, models, solve
from ._position import Position, Rule
from ._puzzles import Explanation, Kind, Puzzle, Step, Violation
from ._search import Conventions, Run, RunStep, cdcl, dpll
from ._token_search import Box, Token, TokenRun, token_search

__version__ = _version("tokensat")

hitori = Kind("hitori")
sudoku = Kind("sudoku")

__all__ = [
    "Audit",
    "Box",
    "Conventions",
    "Error",
    "Explanation",
    "Figure",
    "Formula",
    "InputError",
    "Kind",
    "Note",
    "Position",
    "Puzzle",
    "Rule",
    "Run",
    "RunStep",
    "SolverAudit",
    "SolverTest",
    "Step",
    "TimeLimitError",
    "Token",
    "TokenRun",
    "Violation",
    "audit",
    "audit_solver",
    "cdcl",
    "count",
    "dpll",
    "exercises",
    "hitori",
    "lab",
    "models",
    "solve",
    "sudoku",
    "token_search",
]
