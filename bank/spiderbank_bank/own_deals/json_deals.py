"""Deals in JSON: an array, an object that holds one, or one deal a line."""

from collections.abc import Iterator
from typing import Any

from spiderbank_bank.own_deals import records
from spiderbank_bank.own_deals.lines import split_line
from spiderbank_bank.own_deals.records import CARD_NAMES, Notes, Record, holds_deal, is_likely_id
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input.cards import spelled
from spiderbank_solver.input.games import RULE_KEYS, inherited
from spiderbank_solver.input.json_text import plain_keys, plain_name
from spiderbank_solver.input.tableau import COLUMN_KEYS, WRAPPERS
from spiderbank_solver.input.titles import with_rules

_MOST_TRIED = 10
_SETTINGS = ("game", "suits", "relaxed", "rules")


def json_records(
    data: Any, rules: dict[str, Any], id_key: str | None, notes: Notes
) -> Iterator[Record]:
    """The deals of a file that is one JSON value."""
    if isinstance(data, dict) and (held := _held_deals(data)) is not None:
        rules, data = rules | inherited(with_rules(data)), held
    elif not isinstance(data, list) or all(map(_is_card, data)):
        data = [data]
    for number, deal in enumerate(data, 1):
        yield json_record(f"deal {number}", deal, rules, id_key, notes)


def _is_board(fields: dict[str, Any]) -> bool:
    inner = (plain_keys(fields[key]) for key in WRAPPERS if isinstance(fields.get(key), dict))
    return any(keys.keys() & COLUMN_KEYS for keys in (fields, *inner))


def _is_deal(value: Any) -> bool:
    fields = plain_keys(value) if isinstance(value, dict) else {}
    return bool(fields.keys() & {*CARD_NAMES, "position"}) or _is_board(fields)


def _is_card(value: Any) -> bool:
    if isinstance(value, dict):
        return not _is_deal(value) and bool(plain_keys(value).keys() & {"suit", "rank", "card"})
    is_word = isinstance(value, str) and (len(value) < 9 or bool(spelled(value)))
    return is_word or isinstance(value, int | float)


def _held_deals(data: dict[str, Any]) -> list[Any] | None:
    """The deals of an object that is not itself one."""
    fields = plain_keys(data)
    if "deals" not in fields and _is_deal(data):
        return None
    holders = [value for value in data.values() if _holds_deals(value)]
    held = fields.get("deals", holders[0] if len(holders) == 1 else data)
    if not isinstance(held, dict):
        return held if isinstance(held, list) else None
    return [
        {"id": key} | (deal if isinstance(deal, dict) else {"cards": deal})
        for key, deal in held.items()
        if plain_name(key) not in _SETTINGS
    ] or None


def _holds_deals(value: Any) -> bool:
    value = list(value.values()) if isinstance(value, dict) and not _is_deal(value) else value
    return isinstance(value, list) and any(
        isinstance(deal, list) or _is_deal(deal) or (isinstance(deal, str) and holds_deal(deal))
        for deal in value[:_MOST_TRIED]
    )


def is_heading(data: Any) -> bool:
    """Whether a line of JSON gives the rules for the lines below it, and no deal."""
    keys = plain_keys(data).keys() if isinstance(data, dict) else set[str]()
    return bool(keys & set(_SETTINGS)) and not keys & {"id", "name", "stock"} and not _is_deal(data)


def json_record(
    place: str, deal: Any, rules: dict[str, Any], id_key: str | None, notes: Notes
) -> Record:
    deal = deal if isinstance(deal, dict) else {"cards": deal}
    try:
        fields = with_rules(deal)
        data, name = rules | fields, _id(deal, fields, id_key, notes)
        data.pop("cells", None)
        if not _is_board(fields) and not isinstance(fields.get("position"), dict):
            cards = next((fields[key] for key in CARD_NAMES if key in fields), None)
            if not isinstance(cards, str | list):
                raise InputError('a deal is a position, a list of cards, or an object with "cards"')
            cells = cards if cards and all(isinstance(x, list) for x in cards) else [cards]
            if isinstance(cards, str):
                written, cells = split_line(cards, place, notes)
                name = written if name is None else name
            data = {key: data[key] for key in {*_SETTINGS, *RULE_KEYS} & data.keys()} | {
                "cells": cells
            }
    except InputError as error:
        return Record(place, error)
    return Record(place, data, name, deal)


def _id(deal: dict[str, Any], fields: dict[str, Any], id_key: str | None, notes: Notes) -> object:
    if id_key is not None:
        if (name := deal.get(id_key, fields.get(plain_name(id_key)))) is None:
            raise InputError(f"it has no {quote(id_key)}")
        return name.get("$oid", name) if isinstance(name, dict) else name  # as MongoDB exports it
    if "id" in fields and not (isinstance(fields["id"], dict) and fields["id"] is deal.get("_id")):
        return fields["id"]
    others = (key for key in deal if plain_name(key) not in (*_SETTINGS, *WRAPPERS, "name"))
    if likely := list(filter(is_likely_id, others)):
        notes.add(records.unused_id_note("name" if "name" in fields else None, likely))
    return fields.get("name")
