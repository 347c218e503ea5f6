"""The way to the engine, and what comes back when a call goes wrong."""

import json
import operator
import os
import re
import secrets
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

from . import _engine

T = TypeVar("T")
FilePath: TypeAlias = os.PathLike[str]

LOCAL_PAGE = "http://127.0.0.1:7341/"
"""Where `tokensat play` serves the page."""


class Error(Exception):
    """The base of tokensat's own exceptions."""


class InputError(Error, ValueError):
    """Bad input. A mistake in a text has its `line` and `column`, counted from 1."""

    __module__ = "tokensat"

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class TimeLimitError(Error, TimeoutError):
    """There was no answer within the `time_limit`."""

    __module__ = "tokensat"

    def __init__(self, message: str = "no answer: the time limit was reached") -> None:
        super().__init__(message)


class Note(UserWarning):
    """A call has its result, but something harmless was amiss, or cut its work short."""

    __module__ = "tokensat"


def call(
    op: str,
    args: dict[str, Any],
    *,
    source: str | None = None,
    time_limit: float | None = None,
    quiet: bool = False,
    here: bool = False,
    choose: Callable[..., int] | None = None,
) -> Any:
    """Ask the engine. `source` names the text that a line and a column would point into.

    A call gets a thread of its own, unless it has to `choose` or is too quick to need one (`here`).
    """
    check_time_limit(time_limit)
    request = json.dumps(
        {"op": op, "args": args}, default=operator.index, ensure_ascii=False, allow_nan=False
    )
    if here or choose:
        return answer_in(_engine.call_here(request, time_limit, choose), source, quiet)
    return answer_in(_engine.call(request, time_limit), source, quiet)


def check_time_limit(time_limit: float | None) -> None:
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"a time limit is a number of seconds, not {time_limit!r}")


def answer_in(text: str, source: str | None = None, quiet: bool = False) -> Any:
    """What a response of the engine holds. Its error is raised, and its notes are warnings."""
    response = json.loads(text)
    if error := response.get("error"):
        if error["kind"] == "out-of-time":
            raise TimeLimitError
        if error["kind"] == "out-of-memory":
            raise MemoryError("this is too large for the memory at hand")
        line, column = error["line"], error["column"]
        place = f"{source}:{line}:{column}: " if source and line else ""
        raise InputError(place + _without_flags(error["message"]), line, column)
    for note in [] if quiet else response.get("notes", []):
        if source and note[:1].isdigit():
            note = f"{source}:{note}"
        elif source and note.startswith("line "):
            note = f"{source}: {note}"
        warn(_without_flags(note))
    return response["ok"]


def _without_flags(message: str) -> str:
    """The readers of puzzles name flags of the command, which are keywords of `read` here."""
    message = message.replace("--zero blank|number", "--zero blank or --zero number")
    message = message.replace("as --format says", "as the format says")
    return re.sub(r"--(zero|format) (\w+)", r'read(…, \1="\2")', message)


def check_keywords(given: Iterable[str], declared: type) -> None:
    known = declared.__annotations__
    for unknown in set(given) - known.keys():
        raise TypeError(f"unexpected keyword argument {unknown!r}: there are {', '.join(known)}")


def warn(message: str) -> None:
    """Warn at the caller's own line."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, Note, stacklevel=level)


def text_of(source: str | FilePath, name: str = "<text>") -> tuple[str, str]:
    """What to call a text or a file, and what it says. A file is read as the command reads it."""
    if isinstance(source, str):
        return name, source
    os.stat(source)  # For Python's own FileNotFoundError.
    return os.fspath(source), call("file", {"path": os.path.abspath(source)})


def hint_at_file(error: InputError, text: object) -> None:
    if isinstance(text, str) and os.path.isfile(text):
        error.add_note(f"A string is the text itself. To read the file, pass Path({text!r}).")


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return secrets.randbits(64)
    if not 0 <= operator.index(seed) < 1 << 64:
        raise InputError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed}")
    return seed


def link(base: str, route: str, payload: str) -> str:
    return f"{base.partition('#')[0]}#/{route}/{payload}"


def in_parts(
    fetch: Callable[[tuple[int, int], float | None], list[T]], time_limit: float | None
) -> Iterator[T]:
    """A list that may be endless. The engine keeps nothing, and starts afresh for each part.

    The parts grow so fast that the repeated work is a fraction of the whole. The first is fetched
    at once, so that bad input is reported by the call and not by the loop.
    """

    def rest(part: list[T], left: float | None) -> Iterator[T]:
        first, end = 0, 1
        yield from part
        while len(part) == end - first:
            first, end, start = end, 8 * end, time.monotonic()
            part = fetch((first, end), left)
            left = left and max(0.0, left - (time.monotonic() - start))
            yield from part

    start = time.monotonic()
    part = fetch((0, 1), time_limit)
    return rest(part, time_limit and max(0.0, time_limit - (time.monotonic() - start)))
