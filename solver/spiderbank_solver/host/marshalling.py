"""Python's values into the interface's structs, and replies back out as JSON data."""

import ctypes
import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from spiderbank_solver.data_files import DATA
from spiderbank_solver.game.notation import RANKS, SUITS, UNKNOWN, Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.record import Rules
from spiderbank_solver.interface import shapes
from spiderbank_solver.interface.shapes import NONE, Choice, List, Sentence, Several, Shape, Struct
from spiderbank_solver.interface.structs import DEAL_RULE, POSITION, RUNS_RULE

_CARD_CODES = {
    rank + suit: suit_index << 4 | rank_index
    for suit_index, suit in enumerate(SUITS)
    for rank_index, rank in enumerate(RANKS, 1)
} | {UNKNOWN: 15}
_CARDS = {code: card for card, code in _CARD_CODES.items()}
_NO_MOVE = 0xFFF
"""Never legal. It stands for any move whose numbers do not fit."""
_BLANK = re.compile(r"\{(\w+)(?::(\w+))?\}")


@cache
def c_type(storage: str | Struct) -> Any:
    if isinstance(storage, str):
        return getattr(ctypes, f"c_{storage}")
    fields = [
        (name, c_type(kind) * length if length else c_type(kind))
        for name, kind, length, _, _ in storage.members
    ]
    return type(storage.name, (ctypes.Structure,), {"_fields_": fields})


def put_list(struct: Any, name: str, items: list[int]) -> None:
    getattr(struct, name)[: len(items)] = items
    setattr(struct, f"{name}_count", len(items))


def put_rules(struct: Any, rules: Rules) -> None:
    put_list(struct, "heights", [*rules.heights])
    put_list(struct, "face_down", [*rules.face_down])
    put_list(struct, "pack", [*map(SUITS.index, rules.pack)])
    put_list(struct, "chances", [*(rules.chances or ())])
    struct.deal, struct.runs = DEAL_RULE[rules.deal], RUNS_RULE[rules.runs]


def put_position(struct: Any, position: Position) -> None:
    struct.columns_count = len(position.columns)
    for column, (down, up) in zip(struct.columns, position.columns, strict=False):
        column.face_down = len(down)
        put_list(column, "cards", [_CARD_CODES[card] for card in down + up])
    put_list(struct, "stock", [_CARD_CODES[card] for card in position.stock])


def put_moves(struct: Any, name: str, moves: Iterable[Move]) -> None:
    put_list(struct, name, [*map(_move_code, moves)])


def _move_code(move: Move) -> int:
    if not all(number in range(16) for number in (move.source, move.target, move.count)):
        return _NO_MOVE
    return int(move.source) | int(move.target) << 4 | int(move.count) << 8


@cache
def move_of(code: int) -> Move:
    return Move(code & 15, code >> 4 & 15, code >> 8)


def moves_in(struct: Any, name: str) -> list[Move] | None:
    count = getattr(struct, f"{name}_count")
    return None if count == NONE else [*map(move_of, getattr(struct, name)[:count])]


def to_json(struct: Any, declared: Struct) -> dict[str, Any]:
    data = {field.key: _value(struct, field) for field in declared.fields}
    for field in declared.fields:
        if isinstance(field.shape, Sentence) and data[field.key] is not None:
            data[field.key] = _sentence(data[field.key], data)
    if declared.omits_none:
        return {key: value for key, value in data.items() if value is not None}
    return data


def _value(struct: Any, field: shapes.Field) -> Any:
    stored, shape = getattr(struct, field.name), field.shape
    if isinstance(shape, List):
        if (count := getattr(struct, f"{field.name}_count")) == NONE:
            return None
        items = [_plain(item, shape.item) for item in stored[:count]]
        return " ".join(items) if shape.is_text else items
    if field.optional:
        is_there = (
            getattr(struct, f"has_{field.name}") if isinstance(shape, Struct) else stored != NONE
        )
        if not is_there:
            return None
    return _plain(stored, shape)


def _plain(stored: Any, shape: Shape) -> Any:
    if shape is shapes.CARD:
        return _CARDS[stored]
    if shape is shapes.MOVE:
        return str(move_of(stored))
    if shape is shapes.FLAG:
        return bool(stored)
    if shape is shapes.CHANCE:
        return stored / 1000
    if shape is POSITION:
        return _cards_of(stored)
    if isinstance(shape, Struct):
        return to_json(stored, shape)
    if isinstance(shape, Several):
        return [value for bit, value in enumerate(shape.of.values) if stored >> bit & 1]
    if isinstance(shape, Choice | Sentence):
        return (shape if isinstance(shape, Choice) else shape.of).values[stored]
    return stored


def _cards_of(position: Any) -> dict[str, Any]:
    columns = []
    for column in position.columns[: position.columns_count]:
        cards = [_CARDS[code] for code in column.cards[: column.cards_count]]
        columns.append({"down": cards[: column.face_down], "up": cards[column.face_down :]})
    stock = [_CARDS[code] for code in position.stock[: position.stock_count]]
    return {"columns": columns, "stock": stock}


@cache
def _wording() -> Any:
    return json.loads((DATA / "sentences.json").read_text(encoding="utf-8"))


def _sentence(key: str, facts: Mapping[str, Any]) -> str:
    def filled(blank: re.Match[str]) -> str:
        fact = facts[blank[1]]
        text = str(fact[0] if isinstance(fact, list) else fact)
        return _wording()["words"][blank[2]][text] if blank[2] else text

    return _BLANK.sub(filled, _wording()["sentences"][key])
