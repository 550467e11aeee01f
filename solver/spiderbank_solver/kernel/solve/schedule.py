"""Which rounds the search runs, in what order. It never depends on the budget or the seed."""

from spiderbank_solver.kernel.capacities import MAX_COUNTED_ROWS
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.proof.search import is_at_rest
from spiderbank_solver.kernel.proof.workspace import MAX_WIN
from spiderbank_solver.kernel.solve.lines import keep_a_stage, take_staged_line
from spiderbank_solver.kernel.solve.workspace import SEARCHING, WIN
from spiderbank_solver.kernel.staged.plan import make_plan
from spiderbank_solver.kernel.staged.rounds import FIRST_WIN, begin_round, write_closest_line
from spiderbank_solver.kernel.staged.workspace import MAX_LINE
from spiderbank_solver.kernel.table import stock_count

_MOST_STOCK_FOR_A_PROOF = 24
_MOST_EIGHTHS = 32
_FIRST_VETTED = 5
_NO_LINE = 1 << 20


@inline
def is_vetted_round(space: Record, number: int) -> bool:
    return bool(number >= _FIRST_VETTED and 0 < stock_count(space.table) <= _MOST_STOCK_FOR_A_PROOF)


@routine
def _search_on(space: Record, allowance: int) -> None:
    tuning, staged = space.tuning, space.staged
    aim, breadth, ordered = WIN, 0, 0
    if space.round >= tuning.opening_rounds:
        style = tuning.styles[space.round % tuning.style_count]
        aim, breadth, ordered = style.aim, style.breadth, style.ordered
    percent, seed = tuning.jitter_percent if space.round else 0, space.round + 1000 * space.kept
    make_plan(staged, tuning.weights[aim], tuning.stock_rows, seed, percent, breadth, ordered)
    begin_round(staged, allowance, space.budget - space.nodes, FIRST_WIN)
    if is_vetted_round(space, space.round) and is_at_rest(space.proof):
        staged.vetted_rows = MAX_COUNTED_ROWS


@routine
def begin_next_round(space: Record) -> None:
    tuning = space.tuning
    space.round += 1
    grown = space.allowance * tuning.growth_percent // 100
    space.allowance = min(grown if space.round else tuning.first_allowance, space.largest_allowance)
    space.phase, space.kept, space.disorder = SEARCHING, 0, _NO_LINE
    copy_record(space.staged.table, space.table)
    _search_on(space, space.allowance)


@routine
def begin_retry(space: Record) -> bool:
    """Search again from after the next deal of the round's closest line, if that is the plan.

    The round shared its nodes among many starts. Now they all go to the one that came closest.
    """
    tuning, staged = space.tuning, space.staged
    if tuning.retry_percent == 0 or space.round < tuning.first_retry:
        return False
    if stock_count(space.table) <= _MOST_STOCK_FOR_A_PROOF or staged.table.stock_rows == 0:
        return False
    disorder = write_closest_line(staged) if staged.closest >= 0 else _NO_LINE + 1
    if disorder <= space.disorder:
        space.disorder = disorder
        take_staged_line(space)
    if space.disorder == _NO_LINE or space.line_length > MAX_WIN - 2 * MAX_LINE:
        return False
    keep_a_stage(space)
    _search_on(space, space.allowance * tuning.retry_percent // (100 * space.table.stock_rows))
    return True


@inline
def proof_allowance(space: Record) -> int:
    """The longer no win turns up, the likelier a loss; but early Spider is too large to prove.

    Near the end of the stock, the counting game settles most positions soon.
    """
    if stock_count(space.table) > _MOST_STOCK_FOR_A_PROOF:
        return int(space.allowance // 50)
    eighths = min((space.round + 1) * (3 if space.table.stock_rows <= 1 else 1), _MOST_EIGHTHS)
    return int(space.allowance * eighths // 8)
