"""Checking single values: numbers, choices and flags."""

from collections.abc import Collection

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
