"""Banks keep their ids, though the release that made them took other ids from the same file."""

import logging
import re
from collections.abc import Callable
from dataclasses import replace

from spiderbank_bank.model import Bank
from spiderbank_bank.own_deals.deal_file import OwnDeal, OwnDeals
from spiderbank_bank.own_deals.records import USUAL_CARD, id_of_text, words_in

_SEPARATORS = " \t,;|/\"'\u201c\u201d\u2018\u2019[]()=:"


def as_banked(own: OwnDeals, bank: Bank) -> OwnDeals:
    """The deals under the ids that give the digest in the bank, if any do."""
    last = max(bank.scans, key=lambda scan: scan.last, default=None)
    if last is None or last.source == own.digest(last.last):
        return own
    for id_in in (_first_field, _whole_head):
        renamed = _renamed(own, id_in)
        if last.source == renamed.digest(last.last):
            note = "note: %s took other ids from this file when it was made, and goes on with those"
            logging.getLogger("spiderbank").warning(note, bank.name)
            return renamed
    return own


def _renamed(own: OwnDeals, id_in: Callable[[object], object]) -> OwnDeals:
    deals, taken = [], set[str]()
    for deal, (number, source) in zip(own.deals, own.sources, strict=True):
        earlier = id_in(source)
        earlier = earlier if isinstance(earlier, str | int) else number
        names = (earlier, deal.id, f"{deal.id} ({number})")
        deals.append(OwnDeal(next(x for x in names if str(x) not in taken), deal.position))
        taken.add(str(deals[-1].id))
    return replace(own, deals=deals)


def _first_field(source: object) -> object:
    """Commit ebe963c knew no headers, and only the keys `id` and `name`."""
    if isinstance(source, dict):
        fields = {key.strip().lower(): value for key, value in source.items()}
        name = fields.get("id", fields.get("name"))
        return _first_field(fields.get("cards", fields.get("deck"))) if name is None else name
    if not isinstance(source, str):
        return None
    line = re.split(r"(?<=[\s,;])(?:#(?![0-9])|//)", source)[0]
    label = line.partition(":")[0]
    start = len(label) if ":" in line and len(USUAL_CARD.findall(label)) <= 2 else 0
    words = [word for word in words_in(line) if word.start >= start]
    cards = [word for word in words if USUAL_CARD.fullmatch(word.text.rstrip("."))]
    if not cards:
        return None
    head = re.split(r"[,;|\t]", line[: cards[0].start].strip(_SEPARATORS))[0].strip(_SEPARATORS)
    return id_of_text(head or " ".join(word.text for word in words if word.start > cards[-1].start))


def _whole_head(source: object) -> object:
    """Commit e23852b kept a row's name from R in its id, and the bracket of `a)`."""
    head = re.match(r'".*" \S+(?= ")|[^()]*\)', source) if isinstance(source, str) else None
    return head and head[0]
