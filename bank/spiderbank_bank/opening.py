"""The banks that a caller names."""

from typing import NamedTuple, TypeAlias

from spiderbank_bank.model import Bank
from spiderbank_bank.storage import read_bank
from spiderbank_solver.input.text import PathLike
from spiderbank_solver.input.values import check_path, check_several

BankLike: TypeAlias = Bank | PathLike


class Named(NamedTuple):
    name: str
    """What the caller knows it by, for messages."""
    bank: Bank


def open_bank(given: object) -> Named:
    if isinstance(given, Bank):
        return Named(given.name, given)
    path = check_path("a bank", given)
    return Named(path, read_bank(path))


def open_banks(given: object) -> list[Named]:
    return [open_bank(one) for one in check_several("banks", given)]
