"""The one door for positions: text in any form that we read, or JSON data."""

import logging
from collections.abc import Mapping
from typing import Any

from spiderbank_solver.checks import check_path
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.stated_rules import StatedRules
from spiderbank_solver.input.boards import read_board
from spiderbank_solver.input.games import agreed, rules_stated
from spiderbank_solver.input.json_text import parse_json, plain_name, split_title
from spiderbank_solver.input.position_data import Reading, position_from
from spiderbank_solver.input.text import MAX_POSITION_BYTES, PathLike, read_text
from spiderbank_solver.input.titles import rules_in, with_rules

_FORM = 'a line for each column, such as "1: 5 down, 7H 6H", and then "5 deals left"'


class _FromText(dict[str, Any]):
    """The data of a position, which carries the notes on its text to whoever reads it."""

    def __init__(self, data: dict[str, Any], notes: list[str]) -> None:
        super().__init__(data)
        self.notes = tuple(notes)


def parse_position(
    data: str | Mapping[str, Any], *, rules: StatedRules = None, stock_order: str | None = None
) -> Position:
    """Check and read a position: JSON data, JSON text, or a board as text.

    What it states itself must agree with `rules`. Any notes on how it was read are warnings of the
    logger `spiderbank`.
    """
    asked = rules_stated(rules) | ({} if stock_order is None else {"stockorder": stock_order})
    position, notes = read_data(
        data_in(data, asked) if isinstance(data, str) else under(data, asked)
    )
    for note in notes:
        logging.getLogger("spiderbank").warning("note: %s", note)
    return position


def read_position(
    path: PathLike, *, rules: StatedRules = None, stock_order: str | None = None
) -> Position:
    """Check and read a file that holds a position, in any form that `parse_position` takes."""
    path = check_path("path", path)
    text = read_text(path, MAX_POSITION_BYTES)
    with naming(path):
        return parse_position(text, rules=rules, stock_order=stock_order)


def read_data(data: object) -> Reading:
    position, notes = position_from(data)
    return Reading(position, (data.notes if isinstance(data, _FromText) else ()) + notes)


def under(data: Any, asked: Mapping[str, Any]) -> Any:
    """JSON data with what the caller states, as `games.asked_for` gives it."""
    if not asked or not isinstance(data, Mapping):
        return data
    fields = agreed(with_rules(data), asked, "in the options")
    # The request's other keys stay as they were spelled.
    return {key: value for key, value in data.items() if plain_name(str(key)) in fields} | fields


def data_in(text: str, asked: Mapping[str, Any]) -> Any:
    """The JSON data in the text, or that of the board which it shows."""
    titles, json_text = split_title(text)
    if json_text or not text.strip() or text.strip().isdecimal():
        data, (rules, notes) = parse_json(json_text or text), rules_in(titles)
        if not isinstance(data, dict):
            return data
        return _FromText(under(rules | with_rules(data) if rules else data, asked), notes)
    lacks_stock = False
    try:
        data, notes = read_board(text, asked)
        board = _FromText(under(data, asked), notes)
        lacks_stock = board.get("stock") == [] and "dealsleft" not in board
        position_from(board)
    except InputError as error:
        cause = "with no stock given, " if lacks_stock and "this game's" in str(error) else ""
        raise InputError(f"{cause}{error}. A form that can be read has {_FORM}") from None
    return board
