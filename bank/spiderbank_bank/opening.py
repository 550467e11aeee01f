"""The banks that a caller names: as objects, as files, or by the name of a ready-made one."""

import os
import re
from typing import NamedTuple, TypeAlias

from spiderbank_bank import shipped, storage
from spiderbank_bank.model import Bank
from spiderbank_solver.checks import check_path, check_several
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.catalog import NAMED_GAMES, READY
from spiderbank_solver.input.text import PathLike

BankLike: TypeAlias = Bank | PathLike
_LIKE_A_NAME = re.compile(rf"({'|'.join(NAMED_GAMES)})[\w-]*", re.IGNORECASE)


class Named(NamedTuple):
    name: str
    """What the caller knows it by, for messages."""
    bank: Bank


def is_ready_made(name: str) -> bool:
    """A file of that name comes first."""
    return name in READY and not os.path.isfile(name)


def read_bank(path: PathLike) -> Bank:
    """Read a bank file, or a ready-made bank by a name such as `spider-2suit`.

    This does not replay its solutions: `verify` does.
    """
    path = check_path("a bank", path)
    if is_ready_made(path):
        return shipped.shipped_banks([path])[0]
    if _LIKE_A_NAME.fullmatch(path) and not os.path.exists(path):
        raise InputError(f"cannot read {path}: the ready-made banks are {', '.join(READY)}")
    return storage.read_bank_file(path)


def open_bank(given: object) -> Named:
    if isinstance(given, Bank):
        return Named(given.name, given)
    path = check_path("a bank", given)
    return Named(path, read_bank(path))


def open_banks(given: object) -> list[Named]:
    return [open_bank(one) for one in check_several("banks", given)]
