"""The exceptions that callers can catch, and the wording of their messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

_QUOTE_LIMIT = 40


class SpiderbankError(Exception):
    """The base of every error that Spiderbank raises on purpose."""


class InputError(SpiderbankError, ValueError):
    """An argument, position or file cannot be used. The message names the cause."""


class IllegalMoveError(InputError):
    """The rules refuse a move. The message says why."""


class SolverError(SpiderbankError, RuntimeError):
    """The search failed, or claimed a win that the reference rules reject."""


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Say where in the input any fault inside the block lies."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def quote(value: object) -> str:
    """Show a user's value on one short line, with control characters escaped."""
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) >= 10**_QUOTE_LIMIT:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= _QUOTE_LIMIT else text[:_QUOTE_LIMIT] + "..."


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise InputError(
            f'{purpose} needs the {extra} extra: in a checkout, run pip install ".[{extra}]"'
        ) from None
