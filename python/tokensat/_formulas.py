"""Formulas: reading, converting, solving and counting."""

import operator
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal, Protocol, TypeAlias

from . import _engine
from ._call import (
    LOCAL_PAGE,
    FilePath,
    InputError,
    answer_in,
    call,
    check_time_limit,
    hint_at_file,
    in_parts,
    link,
    text_of,
)
from ._containers import described, is_a, items, listed
from ._figure import Figure
from ._foreign import circuit_of, clauses_of, is_foreign


class ForeignFormula(Protocol):
    """A formula of PySAT's or of sympy's."""

    def atoms(self) -> Any: ...


Clauses: TypeAlias = Iterable[Iterable[int]]
FormulaLike: TypeAlias = str | FilePath | Clauses | ForeignFormula
Model: TypeAlias = list[int] | dict[str, bool]
Method: TypeAlias = Literal["distribute", "tseitin", "polarity"]
Params: TypeAlias = Mapping[str, int] | None
Projection: TypeAlias = str | Iterable[str | int] | None
Assumptions: TypeAlias = str | Iterable[str | int] | Mapping[str, bool] | Mapping[int, bool] | None

_LINK = re.compile(r"\s*\w+://\S*#/tokens/play/\S*\s*")

# A larger board would bury a notebook, so it is drawn only when asked for.
MOST_TOKENS_SHOWN = 1000


class Declared(list[list[int]]):
    """Clauses over at least `nv` variables."""

    def __init__(self, clauses: list[list[int]], nv: int) -> None:
        super().__init__(clauses)
        self.nv = nv


class Input:
    """A formula in the form that the engine takes."""

    def __init__(
        self, formula: FormulaLike, params: Params = None, method: Method | None = None
    ) -> None:
        self.source: str | None = None
        self.spec: dict[str, Any]
        # Its notes are shown once.
        self.was_read = False
        if isinstance(formula, str) and _LINK.fullmatch(formula):
            board = call("tokens.open", {"link": formula.strip()})["board"]
            formula = Formula(board["boxes"], names=board["colors"])
        if isinstance(formula, str | os.PathLike):
            self.source, text = text_of(formula)
            self.spec = {"text": {"text": text, "params": dict(params or {}), "method": method}}
        elif params:
            raise InputError("params are for the text of rules")
        elif is_foreign(formula):
            self.spec = {"circuit": circuit_of(formula) | {"method": method}}
        elif method:
            raise InputError("a method converts to clauses, and these are clauses already")
        elif isinstance(formula, Formula):
            self.source, self.spec, self.was_read = formula._input.source, formula._input.spec, True
        else:
            declared = formula.nv if isinstance(formula, Declared) else 0
            clauses, declared = clauses_of(formula) or (formula, declared)
            self.spec = {"clauses": {"clauses": _lists(clauses), "nv": declared}}

    def assume(self, assumptions: Assumptions) -> list[str]:
        """The literals as the engine reads them. Bare lists take any variable, as in PySAT."""
        literals = _literals(assumptions)
        given = self.spec.get("clauses")
        if given and not given.get("names"):
            # The engine refuses a larger number as no variable at all.
            numbers = [abs(it) for it in literals if isinstance(it, int) and abs(it) < 1 << 31]
            self.spec = {"clauses": given | {"nv": max([given["nv"], *numbers])}}
        return [str(it) for it in literals]

    def ask(self, op: str, time_limit: float | None = None, **args: Any) -> Any:
        quiet, self.was_read = self.was_read, True
        args["formula"] = self.spec
        try:
            return call(op, args, source=self.source, time_limit=time_limit, quiet=quiet)
        except InputError as error:
            hint_at_file(error, self.spec.get("text", {}).get("text"))
            raise


def _lists(formula: Any) -> list[list[int]]:
    given = items(formula, ordered=False)
    if given is None:
        raise TypeError(
            "expected a text, a Path, lists of integers, or a formula of PySAT's or sympy's,"
            f" found {described(formula)}"
        )
    clauses = []
    for index, clause in enumerate(given):
        try:
            literals: Any = items(clause, ordered=False)
            clauses.append([it if type(it) is int else integer(it) for it in literals])
        except TypeError:
            message = f"clauses[{index}]: expected a list of integers, found {clause!r:.60}"
            raise InputError(message) from None
    return clauses


def _literals(assumptions: Assumptions) -> list[str | int]:
    def literal(given: Any) -> str | int:
        try:
            return given if isinstance(given, str) else integer(given)
        except TypeError:
            raise InputError(f"assumptions: expected a literal, found {described(given)}") from None

    def valued(key: Any, value: Any) -> str | int:
        if not (isinstance(value, bool) or is_a(value, "numpy", "bool_")):
            raise InputError(f"assumptions[{key!r}]: expected True or False, found {value!r:.60}")
        variable = literal(key)
        if isinstance(variable, int):
            return variable if value else -variable
        return ("" if value else "-") + '"' + variable.replace('"', '""') + '"'

    if assumptions is None:
        return []
    if isinstance(assumptions, str):
        return [assumptions]
    if isinstance(assumptions, Mapping):
        return [valued(key, value) for key, value in assumptions.items()]
    return [literal(it) for it in listed(assumptions, "assumptions", ordered=False)]


def integer(literal: Any) -> int:
    if isinstance(literal, bool):
        raise TypeError
    return operator.index(literal)


class Formula:
    """A formula as clauses. In a notebook it draws itself as a board of tokens.

    `source` is a typed formula, rules or DIMACS, as a string or a `Path`; or a board's link; or
    a formula of PySAT's or sympy's; or lists of integers or PySAT's `CNF`, whose variables may be
    given `names`. `params` sets the `param`s of rules.
    """

    clauses: list[list[int]]
    """A formula does not change. For another, use `Formula(formula.clauses + more)`."""
    names: list[str]
    """Of the variables 1, 2, …: first the formula's own atoms, and then any helpers."""

    def __init__(
        self,
        source: FormulaLike,
        *,
        params: Params = None,
        method: Method | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        given = Input(source, params, method)
        if names is not None:
            if "clauses" not in given.spec:
                raise InputError("names are for clauses, and a formula has its own")
            given.spec = {"clauses": given.spec["clauses"] | {"names": listed(names, "names")}}
        read = given.ask("clauses")
        self.clauses, self.names = read["clauses"], read["names"]
        self._atoms: int = read["atoms"]
        self._is_typed: bool = read["typed"]
        self._given, self._as_read = given, list(self)

    @property
    def _input(self) -> Input:
        if self.clauses != self._as_read:
            raise InputError("the clauses have changed since: pass formula.clauses itself")
        return self._given

    @property
    def nv(self) -> int:
        """How many variables it has, as PySAT calls that."""
        return len(self.names)

    def to(self, notation: Literal["dimacs", "formula", "sets", "latex"]) -> str:
        """The clauses as text."""
        text: str = self._input.ask("write", to=notation)
        return text

    def to_pysat(self) -> Any:
        """The clauses as PySAT's `CNF`, which needs the package `python-sat`."""
        from pysat.formula import CNF  # type: ignore[import-untyped]

        cnf = CNF(from_clauses=self.clauses)
        cnf.nv = self.nv
        return cnf

    def draw(self) -> Figure:
        """The board: a box for each clause, with a square token for `x` and a round for `-x`."""
        return Figure(call("tokens.export", {"game": self._game("classic"), "to": "svg"}))

    def link(
        self, base: str = LOCAL_PAGE, *, rules: Literal["classic", "one-token"] = "classic"
    ) -> str:
        """The link that opens the board in the page at `base`."""
        return link(base, "tokens/play", call("tokens.link", self._game(rules)))

    def _game(self, rules: str) -> dict[str, Any]:
        return {"board": {"colors": self.names, "boxes": self.clauses}, "rules": rules, "moves": []}

    def _expanded(self) -> dict[str, Any]:
        """For a call on the caller's thread, whose stack may be too small to read a text."""
        if "clauses" in self._input.spec:
            return self._input.spec
        return {"clauses": {"clauses": self.clauses, "nv": self.nv, "names": self.names}}

    def _model(self, literals: list[int] | None) -> Model | None:
        if literals is None:
            return None
        return _model(literals[: self._atoms], self.names if self._is_typed else None)

    def __iter__(self) -> Iterator[list[int]]:
        return map(list, self.clauses)

    def __repr__(self) -> str:
        return f"<Formula: {self.nv} variables, {len(self.clauses)} clauses>"

    def _repr_svg_(self) -> str | None:
        if sum(len(clause) + 1 for clause in self.clauses) > MOST_TOKENS_SHOWN:
            return None
        try:
            return self.draw().svg
        except InputError:
            return None


def as_formula(formula: FormulaLike) -> Formula:
    return formula if isinstance(formula, Formula) else Formula(formula)


def _model(literals: list[int], names: list[str] | None) -> Model:
    if names is None:
        return literals
    return {name: literal > 0 for name, literal in zip(names, literals, strict=False)}


def spelled(given: Any, name: str, *, ordered: bool) -> list[str]:
    """Names or numbers, as a flag of the command takes them: in one string, or in a list."""
    if isinstance(given, str):
        return [given]
    return [str(it) for it in listed(given, name, ordered=ordered)]


def _names(project: Projection) -> list[str] | None:
    return None if project is None else spelled(project, "project", ordered=False)


def solve(
    formula: FormulaLike,
    *,
    assumptions: Assumptions = None,
    params: Params = None,
    time_limit: float | None = None,
) -> Model | None:
    """A model, or None: literals where variables have numbers, and values where they have names.

    `assumptions` must hold in it: literals such as `[1, -2]` or `["p", "-q"]`, or a dict of values.
    """
    check_time_limit(time_limit)
    if not params:
        direct = _engine.solve_lists(
            formula, () if assumptions is None else assumptions, time_limit
        )
        if isinstance(direct, str):
            answer_in(direct)
        elif direct is None or isinstance(direct, list):
            return direct
    given = Input(formula, params)
    found = given.ask("solve", time_limit, assumptions=given.assume(assumptions))
    return _model(found["models"][0], found["names"]) if found["models"] else None


def count(
    formula: FormulaLike,
    *,
    project: Projection = None,
    assumptions: Assumptions = None,
    params: Params = None,
    time_limit: float | None = None,
) -> int:
    """How many models there are, over the variables that `project` names or numbers, or all."""
    given = Input(formula, params)
    assumed = given.assume(assumptions)
    digits = given.ask("count", time_limit, project=_names(project), assumptions=assumed)
    # `int` refuses a string of over 4,300 digits.
    return int(Decimal(digits))


def models(
    formula: FormulaLike,
    *,
    project: Projection = None,
    assumptions: Assumptions = None,
    params: Params = None,
    time_limit: float | None = None,
) -> Iterator[Model]:
    """Each model that `count` counts, found as the loop asks for more."""
    given, names = Input(formula, params), _names(project)
    assumed = given.assume(assumptions)

    def fetch(part: tuple[int, int], seconds: float | None) -> list[Model]:
        found = given.ask("models", seconds, project=names, assumptions=assumed, range=part)
        return [_model(literals, found["names"]) for literals in found["models"]]

    return in_parts(fetch, time_limit)
