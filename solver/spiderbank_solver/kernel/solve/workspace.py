"""The memory of a solve: both searches' own, and how far the turns between them have got."""

from spiderbank_solver.kernel.bits import MAX_CARDS, MAX_COLUMNS
from spiderbank_solver.kernel.jit import record
from spiderbank_solver.kernel.proof.workspace import MAX_WIN, PROOF
from spiderbank_solver.kernel.staged.workspace import STAGED, TERM_COUNT
from spiderbank_solver.kernel.table import TABLE

AIMS = ("win", "hard", "short")
WIN, HARD, SHORT = range(len(AIMS))
MAX_STYLES = 8

SEARCHING, PROVING, SHORTENING, DROPPING_DETOURS, ENDED = range(5)
"""The phases of a solve."""

TUNING = record(
    suits="i8",
    stock_rows="i8",
    first_allowance="i8",
    growth_percent="i8",
    largest_allowance="i8",
    jitter_percent="i8",
    opening_rounds="i8",
    shortening_allowance="i8",  # for the first round of the first pass
    first_retry="i8",  # the round
    retry_percent="i8",  # of its allowance, for all its retries together
    style_count="i8",
    styles=(record(aim="i8", breadth="i8", ordered="i8"), MAX_STYLES),
    weights=("i2", (len(AIMS), TERM_COUNT, 3)),
)
"""One game and suit count, as `schedules.json` and the files of weights give it.

Later rounds grow by `growth_percent`, and move each weight by up to `jitter_percent`. After the
opening rounds they take the styles in turn, because different settings win different deals. A
style's `breadth` splits a run only to lengthen another (0), onto any card (1), or into an empty
column too (2). With `ordered`, positions that differ only in the order of their columns differ.
"""

FIRST_CARD = MAX_COLUMNS + 1
"""A place is the foot of a column, from 1, or a card: those on the table, and then the stock."""
_PLACES = 128
assert FIRST_CARD + MAX_CARDS + MAX_COLUMNS <= _PLACES
REACH = 256
"""How many moves a trial may go on before it meets the line again."""
MOST_WAITING = 8

LINKS = record(
    key="u8",
    cards="i8",  # on the table
    next_card="i8",  # to be dealt
    under=("u1", _PLACES),
    over=("u1", _PLACES),  # 0 for nothing
    is_down=("u1", _PLACES),
)
"""A position, as what rests on what."""

DETOURS = record(
    made="i8",  # from `kept` up to this, the line has steps in place of moves
    work="i8",
    faces=("u1", _PLACES),  # the card at each place, or 0
    here=LINKS,  # after the moves that are kept
    ahead=LINKS,  # after the steps too
    keys=("u8", REACH),  # after each step, round and round
    trial=LINKS,
    waiting=("i2", MOST_WAITING),
    length="i8",
    shortcut=("i2", REACH),
    shortcut_keys=("u8", REACH),
)

SOLVE = record(
    # The caller fills in these two,
    table=TABLE,
    tuning=TUNING,
    # and reads these three.
    nodes="i8",
    line_length="i8",
    line=("i2", MAX_WIN),
    budget="i8",
    shorten="i8",
    phase="i8",
    outcome="i8",  # once it has ended
    memory="i8",  # an address
    memory_bytes="i8",
    search_bytes="i8",  # the proof has the rest
    largest_allowance="i8",
    round="i8",
    allowance="i8",
    proof_end="i8",
    kept="i8",  # the moves of `line` that lead to the staged search's table
    disorder="i8",  # where `line` ends, while it is only the round's closest
    # Shortening.
    pass_number="i8",
    tries="i8",  # of its first round
    spare="i8",
    spent="i8",  # in all, as nodes and half the chores: the tuner pays for it
    trial=TABLE,
    detours=DETOURS,
    proof=PROOF,
    staged=STAGED,
)
