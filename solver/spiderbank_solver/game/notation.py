"""The standard spelling of cards, and moves as text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from spiderbank_solver.errors import InputError, quote

RANKS = "A23456789TJQK"
SUITS = "SHDC"
UNKNOWN = "??"

_MOVE = re.compile(r"([1-9][0-9]?)[-\u2013](?:out|([1-9][0-9]?)(?:[x\u00d7]([1-9][0-9]?))?)")


@dataclass(frozen=True, slots=True)
class Move:
    """`count` cards from column `source` to column `target`, counting from 1.

    A finished run that is removed has the target 0, and a deal has all three 0.
    """

    source: int
    target: int
    count: int = 1

    @property
    def is_deal(self) -> bool:
        return self.source == self.target == self.count == 0

    @property
    def is_removal(self) -> bool:
        return self.target == 0 and self.count == len(RANKS)

    def __str__(self) -> str:
        if self.is_deal:
            return "deal"
        if self.is_removal:
            return f"{self.source}-out"
        return f"{self.source}-{self.target}" + (f"x{self.count}" if self.count != 1 else "")


DEAL = Move(0, 0, 0)


def removal(column: int) -> Move:
    return Move(column, 0, len(RANKS))


def parse_move(text: object) -> Move:
    """Read `3-7`, `3-7x4`, `3-out` or `deal`."""
    move = _read_move(text) if isinstance(text, str) and len(text) < 32 else None
    if move is None:
        raise InputError(f"{quote(text)} is not a move: write it like 3-7, 3-7x4, 3-out or deal")
    return move


@lru_cache(maxsize=4096)
def _read_move(text: str) -> Move | None:
    text = text.strip().lower()
    if text == "deal":
        return DEAL
    if not (match := _MOVE.fullmatch(text)):
        return None
    if match[2] is None:
        return removal(int(match[1]))
    return Move(int(match[1]), int(match[2]), int(match[3] or 1))


def parse_moves(moves: object) -> list[Move]:
    """Read moves joined by spaces or commas, or a list of moves."""
    if isinstance(moves, str):
        moves = moves.replace(",", " ").split()
    if not isinstance(moves, Iterable) or isinstance(moves, dict):
        raise InputError(f"moves must be text or a list, not {quote(moves)}")
    parsed = []
    for number, move in enumerate(moves, 1):
        try:
            parsed.append(move if isinstance(move, Move) else parse_move(move))
        except InputError as error:
            raise InputError(f"move {number}: {error}") from None
    return parsed


def format_moves(moves: Iterable[Move]) -> str:
    return " ".join([_spelling(move.source, move.target, move.count) for move in moves])


@lru_cache(maxsize=4096)
def _spelling(source: int, target: int, count: int) -> str:
    return str(Move(source, target, count))
