"""Which rounds the search runs, in what order. It never depends on the budget or the seed."""

from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.solve.workspace import SEARCHING, WIN
from spiderbank_solver.kernel.staged.plan import make_plan
from spiderbank_solver.kernel.staged.rounds import FIRST_WIN, begin_round
from spiderbank_solver.kernel.table import stock_count

_MOST_STOCK_FOR_A_PROOF = 24
_MOST_EIGHTHS = 32


@routine
def begin_next_round(space: Record) -> None:
    tuning, staged = space.tuning, space.staged
    space.round += 1
    grown = space.allowance * tuning.growth_percent // 100
    space.allowance = min(grown if space.round else tuning.first_allowance, space.largest_allowance)
    aim, breadth, ordered = WIN, 0, 0
    if space.round >= tuning.opening_rounds:
        style = tuning.styles[space.round % tuning.style_count]
        aim, breadth, ordered = style.aim, style.breadth, style.ordered
    percent = tuning.jitter_percent if space.round else 0
    copy_record(staged.table, space.table)
    make_plan(
        staged, tuning.weights[aim], tuning.stock_rows, space.round, percent, breadth, ordered
    )
    begin_round(staged, space.allowance, space.budget - space.nodes, FIRST_WIN)
    space.phase = SEARCHING


@inline
def proof_allowance(space: Record) -> int:
    """The longer no win turns up, the likelier a loss; but early Spider is too large to prove.

    Near the end of the stock, the counting game settles most positions soon.
    """
    if stock_count(space.table) > _MOST_STOCK_FOR_A_PROOF:
        return int(space.allowance // 50)
    eighths = min((space.round + 1) * (3 if space.table.stock_rows <= 1 else 1), _MOST_EIGHTHS)
    return int(space.allowance * eighths // 8)
