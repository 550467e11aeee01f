"""The words in which the interface is declared, and how a struct is laid out."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

NONE = -1
"""What an optional number holds when it has no value, and the count of a list that is not there."""
SIZES = {"uint8": 1, "uint16": 2, "int32": 4, "int64": 8}


@dataclass(frozen=True)
class Scalar:
    name: str
    storage: str
    doc: str = ""


INTEGER = Scalar("integer", "int32")
LONG = Scalar("long", "int64")
FLAG = Scalar("flag", "int32", "0 or 1.")
CHANCE = Scalar("chance", "int32", "In thousandths. JSON has it from 0 to 1.")
CARD = Scalar("card", "uint8", "suit << 4 | rank, from the Ace at 1. An unknown card is 15.")
MOVE = Scalar(
    "move",
    "uint16",
    "from | to << 4 | count << 8, with columns from 1. A removal goes to 0, and a deal is 0.",
)


@dataclass(frozen=True)
class Choice:
    """One of some names, stored as its place among them, counted from `first`."""

    name: str
    values: tuple[str, ...]
    doc: str
    first: int = 0

    def __getitem__(self, value: str) -> int:
        return self.first + self.values.index(value)


@dataclass(frozen=True)
class Several:
    """Any of some names, stored as a bit for each. JSON has a list."""

    of: Choice


@dataclass(frozen=True)
class Sentence:
    """A key of the table of sentences. JSON has the sentence, filled from the fields beside it."""

    of: Choice


@dataclass(frozen=True)
class List:
    """Stored as `<name>_count`, and then room for `capacity` items."""

    item: "Scalar | Choice | Struct"
    capacity: int
    is_text: bool = False
    """Whether JSON has the items joined by spaces."""


Shape: TypeAlias = "Scalar | Choice | Several | Sentence | List | Struct"


@dataclass(frozen=True)
class Field:
    name: str
    shape: Shape
    doc: str
    optional: bool = False
    """An optional struct is stored after a flag, `has_<name>`. Anything else holds `NONE`."""
    json_name: str | None = None

    @property
    def key(self) -> str:
        return self.json_name or self.name


class Member(NamedTuple):
    """One member of a C struct."""

    name: str
    storage: "str | Struct"
    length: int | None
    offset: int
    field: Field


@dataclass(frozen=True, eq=False)
class Struct:
    """It has no pointers, and every member is aligned to its size, so all platforms agree on it."""

    name: str
    doc: str
    fields: tuple[Field, ...]
    omits_none: bool = False
    """Whether JSON leaves out a field that has no value. Otherwise it is null."""

    @cached_property
    def members(self) -> tuple[Member, ...]:
        members, end = [], 0
        for field in self.fields:
            for name, storage, length in _stored(field):
                end = _aligned(end, _alignment(storage))
                members.append(Member(name, storage, length, end, field))
                end += size_of(storage) * (length or 1)
        return tuple(members)

    @cached_property
    def size(self) -> int:
        last = self.members[-1]
        return _aligned(last.offset + size_of(last.storage) * (last.length or 1), _alignment(self))


def size_of(storage: str | Struct) -> int:
    return storage.size if isinstance(storage, Struct) else SIZES[storage]


def _alignment(storage: str | Struct) -> int:
    if isinstance(storage, Struct):
        return max(_alignment(member.storage) for member in storage.members)
    return SIZES[storage]


def _aligned(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment


def _stored(field: Field) -> list[tuple[str, str | Struct, int | None]]:
    name, shape = field.name, field.shape
    if isinstance(shape, List):
        item = shape.item
        storage = item if isinstance(item, Struct) else getattr(item, "storage", "int32")
        return [(f"{name}_count", "int32", None), (name, storage, shape.capacity)]
    if isinstance(shape, Struct):
        return [*([(f"has_{name}", "int32", None)] if field.optional else []), (name, shape, None)]
    # A card or a move by itself is as wide as a number, so that it can be NONE.
    return [(name, "int64" if shape == LONG else "int32", None)]


class Parameter(NamedTuple):
    name: str
    shape: Scalar | Choice | Struct | str
    """A struct, "engine" and "bytes" are all passed by pointer."""
    is_written: bool = False
    """Whether the function writes through the pointer."""


class Function(NamedTuple):
    name: str
    """`kernel/api.py` has it under this name, and C with `spiderbank_` in front."""
    parameters: tuple[Parameter, ...]
    doc: str
    returns: Scalar = INTEGER
