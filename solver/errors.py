"""The exceptions that callers can catch, and the checks that many inputs share."""

from collections.abc import Collection, Iterator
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


def check_integer(name: str, value: object, low: int, high: int) -> int:
    # NumPy's integers count, and so does JSON's 3.0; True and False do not.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number = int(value.__index__())
        if low <= number <= high:
            return number
    raise InputError(f"{name} must be a whole number from {low} to {high}, not {quote(value)}")


def check_choice(name: str, value: object, choices: Collection[str]) -> str:
    if isinstance(value, str) and (choice := value.strip().lower()) in choices:
        return choice
    raise InputError(f"{name} must be {' or '.join(choices)}, not {quote(value)}")


def check_flag(name: str, value: object) -> bool:
    if isinstance(value, bool):
        return value
    raise InputError(f"{name} must be true or false, not {quote(value)}")


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise InputError(
            f'{purpose} needs the {extra} extra: in a checkout, run pip install ".[{extra}]"'
        ) from None
