"""Winnable Spider and Spiderette deals, and hints. Only the names in `__all__` are public."""

from bank.exporting import export
from bank.generating import Generated, generate, generate_from
from bank.merging import merge
from bank.model import Bank, Entry, Scan
from bank.own_deals import DealFile, read_deals
from bank.rates import Rate, rates
from bank.regrading import grade
from bank.shipped import PickedDeal, pick_deal, shipped_bank
from bank.storage import read_bank
from bank.verifying import verify
from solver.deals import deal
from solver.errors import IllegalMoveError, InputError, SolverError, SpiderbankError
from solver.game import Game
from solver.hints.destinations import best_destination
from solver.hints.hinting import hint
from solver.hints.model import Hint, HintResult
from solver.limits import VERSION as _VERSION
from solver.notation import Move, parse_move
from solver.parsing import parse_position, read_position
from solver.position import Column, Position
from solver.rules import legal_moves, play, replay
from solver.solving import SolveResult, solve

__version__ = _VERSION

__all__ = [
    "Bank",
    "Column",
    "DealFile",
    "Entry",
    "Game",
    "Generated",
    "Hint",
    "HintResult",
    "IllegalMoveError",
    "InputError",
    "Move",
    "PickedDeal",
    "Position",
    "Rate",
    "Scan",
    "SolveResult",
    "SolverError",
    "SpiderbankError",
    "best_destination",
    "deal",
    "export",
    "generate",
    "generate_from",
    "grade",
    "hint",
    "legal_moves",
    "merge",
    "parse_move",
    "parse_position",
    "pick_deal",
    "play",
    "rates",
    "read_bank",
    "read_deals",
    "read_position",
    "replay",
    "shipped_bank",
    "solve",
    "verify",
]
