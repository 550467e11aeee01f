"""Deals in JSON: an array, an object that holds one, or one deal a line."""

from collections.abc import Iterator, Mapping
from typing import Any

from spiderbank_bank.own_deals.id_and_cards import split_line
from spiderbank_bank.own_deals.records import (
    MANY_CARDS,
    SETTINGS,
    Notes,
    Record,
    count_cards,
    is_likely_id,
    unused_id_note,
)
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input import solvitaire
from spiderbank_solver.input.cards import spelled
from spiderbank_solver.input.json_text import plain_keys, plain_name
from spiderbank_solver.input.titles import rules_of

_MOST_TRIED = 10
_CARD_KEYS = ("cards", "deck")
_PILE_KEYS = ("columns", "tableau", "piles")
_DEAL_KEYS = {*_CARD_KEYS, *_PILE_KEYS, "position", solvitaire.KEY}


def json_records(
    data: Any, settings: dict[str, Any], id_key: str | None, notes: Notes
) -> Iterator[Record]:
    """The deals of a file that is one JSON value."""
    if isinstance(data, dict) and (held := _held_deals(data)) is not None:
        settings, data = settings | rules_of(plain_keys(data)), held
    elif not isinstance(data, list) or _is_list_of_cards(data):
        data = [data]
    for number, deal in enumerate(data, 1):
        yield json_record(f"deal {number}", deal, settings, id_key, notes)


def _held_deals(data: dict[str, Any]) -> list[Any] | None:
    """The deals of an object that is not itself one."""
    fields = plain_keys(data)
    if "deals" not in fields and fields.keys() & _DEAL_KEYS:
        return None
    holders = [value for value in data.values() if _holds_deals(value)]
    held = fields.get("deals", holders[0] if len(holders) == 1 else data)
    if not isinstance(held, dict):
        return held if isinstance(held, list) else None
    by_id = {key: deal for key, deal in held.items() if plain_name(key) not in (*SETTINGS, "rules")}
    return [
        {"id": key} | (deal if isinstance(deal, dict) else {"cards": deal})
        for key, deal in by_id.items()
    ] or None


def _holds_deals(value: Any) -> bool:
    if isinstance(value, dict) and not plain_keys(value).keys() & _DEAL_KEYS:
        value = list(value.values())
    return isinstance(value, list) and any(
        isinstance(deal, list)
        or (isinstance(deal, dict) and plain_keys(deal).keys() & _DEAL_KEYS)
        or (isinstance(deal, str) and count_cards(deal) >= MANY_CARDS)
        for deal in value[:_MOST_TRIED]
    )


def _is_list_of_cards(values: list[Any]) -> bool:
    return all(
        isinstance(value, int | float)
        or (isinstance(value, str) and (len(value) < 9 or spelled(value)))
        or (isinstance(value, dict) and "suit" in (keys := plain_keys(value)) and len(keys) < 6)
        or (isinstance(value, dict) and plain_keys(value).keys() == {"rank"})
        for value in values
    )


def is_heading(data: Any) -> bool:
    """Whether a line of JSON gives the rules for the lines below it, and no deal."""
    keys = plain_keys(data).keys() if isinstance(data, dict) else set[str]()
    return bool(keys & {*SETTINGS, "rules"}) and not keys & {*_DEAL_KEYS, "id", "name", "stock"}


def json_record(
    place: str, deal: Any, settings: Mapping[str, Any], id_key: str | None, notes: Notes
) -> Record:
    deal = deal if isinstance(deal, dict) else {"cards": deal}
    fields = plain_keys(deal)
    settings = {**settings, **{key: fields[key] for key in SETTINGS if key in fields}} | rules_of(
        fields
    )
    try:
        name = _id(deal, fields, id_key, notes)
        piles = next((fields[key] for key in _PILE_KEYS if key in fields), None)
        if isinstance(piles, list) and piles and all(isinstance(x, list | str) for x in piles):
            return Record(place, name, piles=[*piles, fields.get("stock", [])], settings=settings)
        if fields.keys() & {"columns", "position", solvitaire.KEY}:
            return Record(place, name, position=fields, settings=settings)
        cards = next((fields[key] for key in _CARD_KEYS if key in fields), None)
        if isinstance(cards, str):
            written, cards = split_line(cards, place, notes)
            name = written if name is None else name
        if not isinstance(cards, list):
            raise InputError(
                'a deal must be a position, a list of cards, or an object with "cards"'
            )
    except InputError as error:
        return Record(place, fault=error)
    return Record(place, name, cards, settings=settings)


def _id(deal: dict[str, Any], fields: dict[str, Any], id_key: str | None, notes: Notes) -> object:
    if id_key is not None:
        if (name := deal.get(id_key, fields.get(plain_name(id_key)))) is None:
            raise InputError(f"it has no {quote(id_key)}")
        return name
    if "id" in fields:
        return fields["id"]
    likely = [
        key for key in deal if plain_name(key) not in (*SETTINGS, "name") and is_likely_id(key)
    ]
    if likely:
        notes.add(unused_id_note("name" if "name" in fields else None, likely))
    return fields.get("name")
