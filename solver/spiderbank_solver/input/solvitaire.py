"""Solvitaire's layout: a lower-case suit is face down, and the stock's last card is dealt first."""

from typing import Any

from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.input.piles import parse_pile

KEY = "tableaupiles"
_NOTE = (
    "Solvitaire deals onto empty columns, so a loss here may be none there: "
    'add "relaxed": true for its rule'
)


def from_solvitaire(data: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The data of a position, and any notes."""
    # It writes an empty pile as "".
    piles, stock = data[KEY], data.get("stock") or []
    if not isinstance(piles, list) or not all(isinstance(x or [], list) for x in [*piles, stock]):
        raise InputError('"tableau piles" must be lists of cards, and "stock" a list of cards')
    columns = [_column(number, pile or []) for number, pile in enumerate(piles, 1)]
    notes = [_NOTE] if stock and "relaxed" not in data else []
    return data | {"columns": columns, "stock": stock[::-1]}, notes


def _column(number: int, pile: list[Any]) -> dict[str, list[Any]]:
    with naming(f"column {number}"):
        faces = [card.is_down or card.is_lower_case for card in parse_pile(pile, counts=False)]
    hidden = sum(map(bool, faces))
    if not all(faces[:hidden]):
        raise InputError(f"column {number} has a lower-case suit, so face down, on a face-up card")
    return {"down": pile[:hidden], "up": pile[hidden:]}
