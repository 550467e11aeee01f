"""A hint's facts as an English sentence. The browser kit's wording.js says the same."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from spiderbank_solver.game.notation import RANKS, SUITS
from spiderbank_solver.hints.result import Hint

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_RANK_NAMES = dict(zip(RANKS, ["ace", *_NUMBERS[1:10], "jack", "queen", "king"], strict=True))
_SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
GOALS = {
    "clears_run": "clear a run",
    "turns_card": "turn over a hidden card",
    "empties_column": "empty a column",
    "builds_suit": "build a longer run of one suit",
}


def card_name(card: str) -> str:
    return f"the {_RANK_NAMES[card[0]]} of {_SUIT_NAMES[card[1]]}"


WORDING: dict[str, tuple[str, Callable[[Any], str]]] = {
    "clears_run": ("clears_run", lambda h: f"Clears a run of {_SUIT_NAMES[h.run_suit]}"),
    "turns_card": (
        "turns_card",
        lambda h: f"Turns over {card_name(h.turned) if h.turned else 'a hidden card'}",
    ),
    "empties_column": ("empties_column", lambda h: f"Empties column {h.move.source}"),
    "builds_suit": (
        "builds_suit",
        lambda h: f"Builds a run of {_NUMBERS[h.run_length - 1]} {_SUIT_NAMES[h.run_suit]}",
    ),
    "uncovers_card": ("uncovers_card", lambda h: f"Uncovers {card_name(h.uncovered)}"),
    "fills_to_deal": (
        "fills_to_deal",
        lambda h: f"Fills column {h.move.target}, so that you can deal",
    ),
    "deal": ("deal", lambda h: f"Deals {_NUMBERS[h.dealt - 1]} new cards"),
    "prepares_goal": (
        "prepares",
        lambda h: f"Prepares to {GOALS[h.goal]}, in {h.goal_moves} moves",
    ),
    "moves_onto": ("prepares", lambda h: f"Moves {card_name(h.cards[0])} onto {card_name(h.onto)}"),
    "moves_to_column": (
        "prepares",
        lambda h: f"Moves {card_name(h.cards[0])} to column {h.move.target}",
    ),
    "leads_nowhere": ("no_progress", lambda h: "Leads nowhere for now"),
    "too_few_cards": ("no_progress", lambda h: "Leaves too few cards to deal again"),
    "loses_game": ("no_progress", lambda h: "The game is lost after this"),
}
"""Each detail's reason and sentence. A sentence reads only the facts that its detail has."""


def worded(facts: Hint) -> Hint:
    reason, sentence = WORDING[facts.detail]
    return replace(facts, reason=reason, text=sentence(facts))
