"""What /openapi.json says of requests and replies.

Bodies are read by the library's own parser, so no model describes them. The tests hold real
requests and replies to these schemas instead, key for key.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spiderbank._service.reply_schemas import Schema, named, schemas
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_solver.capacities import MAX_MOVES
from spiderbank_solver.game.catalog import NAMED_GAMES
from spiderbank_solver.game.numbering import NUMBERINGS, deal
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES
from spiderbank_solver.interface import structs
from spiderbank_solver.limits import MAX_SHORTEN

_POSITION_FILE = Path(__file__).parent.parent / "schemas" / "position.schema.json"
_REFUSALS = {
    400: "The request is not valid HTTP.",
    408: "The request did not arrive in time.",
    413: "The body is too large.",
    422: "Bad input, or a budget over the cap.",
    500: "A fault of the service's own. Please report it.",
    503: "Too many connections or searches. Try again after Retry-After seconds.",
}


def _value(kind: str | list[str], meaning: str, **rules: Any) -> Schema:
    return {"type": kind, "description": meaning, **rules}


def _choice(choices: Iterable[str | int], meaning: str) -> Schema:
    choices = list(choices)
    return _value("string" if isinstance(choices[0], str) else "integer", meaning, enum=choices)


def _object(required: Schema, optional: Schema | None = None) -> Schema:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


def _moves(meaning: str) -> Schema:
    text = {"type": "string"}
    return {
        "description": f"{meaning} A list, or text joined by spaces.",
        "anyOf": [text, {"type": "array", "items": text, "maxItems": MAX_MOVES}],
    }


GAME = _choice(NAMED_GAMES, "The game: spider, unless rules describes one.")
SUITS = _choice(range(1, 5), "How many suits.")
DEAL_RULE = _choice(DEAL_RULES, "Whether the stock may be dealt with a column empty.")
RUNS_RULE = _choice(RUNS_RULES, "Whether a finished run leaves at once, or stays until removed.")
RULES_TEXT = _value("string", "A game of your own: the JSON of a rules file.")
SEED = _value(["integer", "string"], "The deal's number. Give one from 2^53 up, or ms123, as text.")
NUMBERING = _choice(NUMBERINGS, "Whose seeds these are.")
TIER = _choice(TIERS, "How hard the deal is.")
DATE = _value("string", "Picks the deal of this day.", format="date")
MODE = _choice(structs.MODE.values, "Which cards the hints may look at.")
BUDGET = _value("integer", "Nodes to search, up to the service's --max-budget.", minimum=0)
SHORTEN = _choice(range(MAX_SHORTEN + 1), "How hard to work at making a win short.")

_ID = {"id": _value(["string", "number"], "Echoed in the reply.")}
_NOTES = {"notes": _value("array", "How the position was read.", items={"type": "string"})}
_BEST = {"best": _value(["string", "null"], "The best move for the cards in select.")}
_HISTORY = {
    "moves": _moves("Played from the position before answering."),
    "line": _moves("The rest of an earlier reply's winning line."),
}
_SOLUTION = _moves(
    "A known win for the position before any moves, so that there is always an undo."
)
_LOG = {
    "moves": _value(["string", "array"], "The game's log. It may hold undos, restarts and times."),
    "first_column": _choice((0, 1), "What the log calls the leftmost column."),
}
_SELECT = _object(
    {"from": _value("integer", "The column, counting from 1.", minimum=1)},
    {"count": _value("integer", "How many cards. Leave it out for the whole top run.", minimum=1)},
)
_PICKED_DEAL = _object(
    {
        "seed": _value("integer", "The deal's number."),
        "tier": TIER,
        "grade": _value("number", "The grade that decides the tier."),
        "position": named("Position"),
        "solution": _value("string", "The winning moves joined by spaces."),
    }
)


def _as_sent(written: Schema, others: Schema) -> Schema:
    """A position as callers may send it: with counts for unseen cards, and no game or suits."""
    optional = dict(written)
    columns = optional.pop("columns")
    cards = columns["items"]["properties"]
    down = {"anyOf": [cards["down"], _value("integer", "How many unknown cards.", minimum=0)]}
    optional["deals_left"] = _value("integer", "In place of an unknown stock.", minimum=0)
    column = _object({"up": cards["up"]}, {"down": down})
    return _object({"columns": columns | {"items": column}}, optional | others)


def components() -> dict[str, Schema]:
    position: Schema = json.loads(_POSITION_FILE.read_text(encoding="utf-8"))
    del position["$schema"], position["title"]

    def request(**keys: Schema) -> Schema:
        return _as_sent(position["properties"], _ID | _HISTORY | keys)

    return {
        "Position": position,
        "PickedDeal": _PICKED_DEAL,
        "HintRequest": request(mode=MODE, budget=BUDGET, select=_SELECT, solution=_SOLUTION),
        **schemas("HintReply", structs.HINTS, _ID | _NOTES | _BEST),
        "SolveRequest": request(budget=BUDGET | {"minimum": 1}, shorten=SHORTEN),
        **schemas("SolveReply", structs.SOLVED, _ID | _NOTES),
        "ReviewRequest": _as_sent(
            position["properties"],
            _ID | _LOG | {"budget": BUDGET, "solution": _SOLUTION},
        ),
        **schemas("ReviewReply", structs.REVIEW, _ID | _NOTES),
        "Health": _object(
            {"status": _choice(["ok"], "Always ok."), "version": _value("string", "The package's.")}
        ),
        "Refusal": _object({"error": _value("string", "The cause.")}, _ID),
    }


def described(reply: str, *refusals: int, body: str | None = None) -> dict[str, Any]:
    """The arguments that tell FastAPI which of the components a route takes and gives."""

    def content(name: str, **more: Any) -> Schema:
        return {"content": {"application/json": {"schema": named(name), **more}}}

    responses = {200: content(reply)}
    for status in sorted({400, 408, 500, 503, *refusals}):
        responses[status] = {"description": _REFUSALS[status]} | content("Refusal")
    if body is None:
        return {"responses": responses}
    sent = content(body, example=deal("spiderette", 1, 1).to_dict() | {"moves": ["6-4"]})
    return {"responses": responses, "openapi_extra": {"requestBody": {"required": True} | sent}}
