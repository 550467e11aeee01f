"""The public names. `spiderbank` loads them from here."""

from spiderbank._site import export_site
from spiderbank._version import VERSION as _VERSION
from spiderbank_bank.calibrating import calibrate
from spiderbank_bank.difficulty_plot import plot_difficulty
from spiderbank_bank.export.exporting import export
from spiderbank_bank.generate.orders import Generated, generate, generate_from
from spiderbank_bank.grades.adding import grade
from spiderbank_bank.merging import merge
from spiderbank_bank.model import Bank, Entry, Playtest, Scan
from spiderbank_bank.opening import read_bank
from spiderbank_bank.own_deals.deal_file import DealFile, read_deals
from spiderbank_bank.playtest.adding import playtest
from spiderbank_bank.rates.measuring import rates, rates_from
from spiderbank_bank.rates.win_rate import Rate
from spiderbank_bank.results.adding import results
from spiderbank_bank.selecting import select
from spiderbank_bank.sheets import table
from spiderbank_bank.shipped import PickedDeal, pick_deal, shipped_bank
from spiderbank_bank.summary import info
from spiderbank_bank.verifying import verify
from spiderbank_solver.errors import IllegalMoveError, InputError, SolverError, SpiderbankError
from spiderbank_solver.game.history import Game
from spiderbank_solver.game.notation import Move, parse_move
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.game.record import Rules
from spiderbank_solver.game.rules import legal_moves, play, replay
from spiderbank_solver.host.hint_results import Hint, HintResult
from spiderbank_solver.host.hints import best_destination, hint
from spiderbank_solver.host.review import Remark, Review, TurningPoint, Win, review
from spiderbank_solver.host.samples import SampleResult, solve_samples
from spiderbank_solver.host.solving import SolveResult, solve
from spiderbank_solver.input.door import parse_position, read_position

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
    "Playtest",
    "Position",
    "Rate",
    "Remark",
    "Review",
    "Rules",
    "SampleResult",
    "Scan",
    "SolveResult",
    "SolverError",
    "SpiderbankError",
    "TurningPoint",
    "Win",
    "best_destination",
    "calibrate",
    "deal",
    "export",
    "export_site",
    "generate",
    "generate_from",
    "grade",
    "hint",
    "info",
    "legal_moves",
    "merge",
    "parse_move",
    "parse_position",
    "pick_deal",
    "play",
    "playtest",
    "plot_difficulty",
    "rates",
    "rates_from",
    "read_bank",
    "read_deals",
    "read_position",
    "replay",
    "results",
    "review",
    "select",
    "shipped_bank",
    "solve",
    "solve_samples",
    "table",
    "verify",
]

# So that tracebacks, help and pickles name the public path, which will not move.
for _public in map(globals().get, __all__):
    if isinstance(_public, type):
        _public.__module__ = "spiderbank"
