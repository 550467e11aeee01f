"""Making a win shorter: search again with weights tuned for short lines, then drop detours.

A pass searches from the start and then after each deal, so that even a hard win's tail shrinks.
"""

from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.solve.detours import begin_dropping_detours
from spiderbank_solver.kernel.solve.lines import keep_a_stage, take_staged_line
from spiderbank_solver.kernel.solve.workspace import ENDED, SHORT, SHORTENING
from spiderbank_solver.kernel.staged.plan import charge_for_waste, make_plan
from spiderbank_solver.kernel.staged.rounds import advance_round, begin_round, begin_slice
from spiderbank_solver.kernel.table import stock_count

_LEVELS_2_AND_3 = ((100_000, 3), (300_000, 5))
"""Each adds a pass: its first round's nodes on ten columns, and its charge for waste in sixths."""
_LEVEL_4 = ((400_000, 8), (400_000, 5), (400_000, 7), (400_000, 10), (400_000, 6))
"""It takes these in turn."""
_PASSES_AT_LEVEL_4 = 48
_MOST_FOR_A_HARD_WIN = 5
"""How many times its allowance a later pass may take, if the win took as much to find."""
_MOST_TRIES = 3
"""The first pass starts small, and grows by half for as long as it finds no shorter win."""
_JITTER_PERCENT = 10


@inline
def _pass(space: Record, number: int) -> tuple[int, int]:
    if number == 0:
        return space.tuning.shortening_allowance, 0
    return _LEVELS_2_AND_3[number - 1] if number < 3 else _LEVEL_4[number % len(_LEVEL_4)]


@inline
def largest_usual_round(level: int) -> int:
    """The nodes that a level asks for. A hard win gets no more than finding it took."""
    if level < 2:
        return 0  # any memory is ample for the first pass
    return _LEVELS_2_AND_3[level - 2][0] if level < 4 else _LEVEL_4[0][0]


@inline
def _tail_share(space: Record) -> int:
    """The tails share one allowance, by the stages that each has."""
    rows, stages = space.table.stock_rows, space.staged.table.stock_rows + 1
    return int(2 * space.allowance * stages // max(rows * (rows + 1), 2))


@routine
def _begin_round(space: Record) -> None:
    staged, tuning = space.staged, space.tuning
    seed = 100 * space.pass_number + 1000 * space.tries + stock_count(staged.table)
    is_level_4 = space.pass_number >= 3
    percent = _JITTER_PERCENT * (1 + is_level_4) if space.pass_number else 0
    make_plan(staged, tuning.weights[SHORT], tuning.stock_rows, seed, percent, 0, 0)
    # The tail of a win can afford a higher charge than its start, and few suits more than four.
    sixths = _pass(space, space.pass_number)[1] + (space.kept > 0)
    price = sixths * 50 * space.table.columns // max(tuning.suits, 2)
    charge_for_waste(staged, price, is_level_4 and space.pass_number % 2 == 1)
    nodes = min(_tail_share(space) if space.kept else space.allowance, space.spare)
    removals = staged.table.runs * staged.table.runs_stay  # which the staged search leaves out
    # Taking a win that is only as short gives the next tail a new place to start from.
    begin_round(staged, nodes, 2 * nodes, space.line_length - space.kept - removals + is_level_4)


@routine
def _begin_try(space: Record, allowance: int) -> None:
    space.allowance, space.spare, space.kept = allowance, 2 * allowance, 0
    space.tries += 1
    copy_record(space.staged.table, space.table)
    _begin_round(space)


@routine
def begin_pass(space: Record, number: int) -> None:
    usual = _pass(space, number)[0] * space.table.columns * space.table.columns // 100
    space.phase, space.pass_number, space.tries = SHORTENING, number, 0
    for_a_hard_win = min(space.nodes, _MOST_FOR_A_HARD_WIN * usual) if number else 0
    _begin_try(space, max(usual, for_a_hard_win))


@inline
def shortening_step(space: Record, nodes: int) -> None:
    staged = space.staged
    begin_slice(staged, nodes)
    if advance_round(staged):
        return
    space.spare -= staged.nodes
    space.spent += staged.nodes + staged.chores // 2
    is_opening = space.kept == 0 and space.pass_number == 0 and space.table.stock_rows > 0
    if staged.line_length >= 0:
        take_staged_line(space)
    elif is_opening and space.tries < _MOST_TRIES:
        _begin_try(space, space.allowance * 3 // 2)
        return
    keep_a_stage(space)
    if space.kept < space.line_length and space.spare > 0:
        _begin_round(space)
    else:
        begin_dropping_detours(space)


@inline
def end_pass(space: Record) -> None:
    """Once its detours are dropped. Each level so starts from what the one before would give."""
    if space.pass_number + 1 < (space.shorten if space.shorten < 4 else _PASSES_AT_LEVEL_4):
        begin_pass(space, space.pass_number + 1)
    else:
        space.phase = ENDED
