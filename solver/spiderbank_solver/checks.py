"""Checking single values: numbers, choices, flags and paths."""

import os
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any, cast

from spiderbank_solver.errors import InputError, quote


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


def check_switch(name: str, value: object) -> bool:
    """A Python argument that is on or off. 0, 1 and None will do, but "no" would mean yes."""
    if value is None or (isinstance(value, Hashable) and value in {0, 1}):
        return bool(value)
    raise InputError(f"{name} must be True or False, not {quote(value)}")


def check_path(name: str, value: object) -> str:
    """The path as it was written. A number is refused, since `open` takes it for an open file."""
    if isinstance(value, str | bytes | os.PathLike) and "\0" not in (path := os.fsdecode(value)):
        return path
    raise InputError(f"{name} must be the path of a file or folder, not {quote(value)}")


def check_several(name: str, value: object) -> list[Any]:
    """One value, or any number of them, as a list."""
    if isinstance(value, Mapping):
        raise InputError(f"{name} must be one value or a list, not {quote(value)}")
    is_several = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return list(cast(Iterable[Any], value)) if is_several else [value]
