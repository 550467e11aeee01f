"""An engine's memory: this record, and after it the room that the searches take in turn."""

from spiderbank_solver.capacities import MAX_MOVES
from spiderbank_solver.interface.structs import MAX_HINTS, MAX_REMARKS
from spiderbank_solver.kernel.jit import record
from spiderbank_solver.kernel.lookahead.workspace import LOOKAHEAD, NETWORK
from spiderbank_solver.kernel.requests.structs import LINE, MISTAKE, POSITION, REPLY, REQUEST
from spiderbank_solver.kernel.scorer.workspace import SCORER
from spiderbank_solver.kernel.solve.workspace import SOLVE, TUNING

IDLE, WORKING, READY = range(3)
NO_SEARCH, SOLVING, PROVING, PLANNING, PLAYING_OUT = range(5)

WEIGHTS = record(
    checksum="u4",  # Adler-32, of all that follows
    version="i4",
    game="i4",
    has_chance="i4",
    tuning=TUNING,
    scorer=SCORER["weights"],
    grader=SCORER["weights"],
    network=NETWORK,
)
"""One game's file of weights, as host/weights.py writes it."""

MAX_WAYPOINTS, MAX_LINKS = 1 << 10, 1 << 14
CIRCLES = record(
    searches="i8",
    waypoint_count="i8",
    link_count="i8",
    way_count="i8",
    waypoints=(record(key="u8", win="i4", is_asked="i4"), MAX_WAYPOINTS),
    # A win is a chain of links, so wins share their tails. `start` is the waypoint that it is for.
    links=(record(move="i2", start="i2", rest="i2", length="i2"), MAX_LINKS),
    ways=(record(start="i2", end="i2", move="i2"), MAX_WAYPOINTS),
)

BISECTION = record(
    phase="i8",
    winnable="i8",  # the latest point with a known win, or -1
    doubtful="i8",  # a later point without one
    lost="i8",  # the earliest point that is proved lost, or one past the end
    probe="i8",
    budget="i8",
    share="i8",
)
"""Points count the moves played."""

REVIEWING = record(
    weighing="i8",  # the phase of weighing one move
    before="i8",
    worth="i8",
    is_advised="i8",
    suspect="i8",
    mistake=MISTAKE,
    falls=("i8", MAX_REMARKS),
    # A number for each move.
    worths=LINE,
    luck=LINE,
    suspicion=LINE,
)

ENGINE = record(
    lookahead=LOOKAHEAD,
    solve=SOLVE,  # its proof serves for a proof alone too
    scorer=SCORER,
    weights=WEIGHTS,
    request=REQUEST,
    reply=REPLY,
    state="i8",
    error="i8",
    progress="i8",
    phase="i8",
    cursor="i8",  # how far the phase has got through a list
    most_joined="i8",  # by any of a grade's players so far, in thousandths
    slice="i8",
    room="i8",  # an address
    room_bytes="i8",
    # The search that is running, and what the last one found.
    search="i8",
    search_budget="i8",
    searched=POSITION,
    verdict="i8",
    nodes="i8",
    chance="i8",
    chance_as_it_is="i8",  # with no more moves before the next deal
    found=LINE,
    # Ranking: the position as the mode sees it, its moves, and the line to follow, if any.
    seen=POSITION,
    legal=record(count="i4", items=("i2", MAX_HINTS)),
    loses=("i1", MAX_HINTS),
    scores=("i8", MAX_HINTS),
    order=("i2", MAX_HINTS),
    plan=LINE,
    after=POSITION,
    ahead=POSITION,
    # A key for each position along a line, and along the request's solution if that wins.
    keys=("u8", MAX_MOVES + 1),
    known_count="i8",
    known=("u8", MAX_MOVES + 1),
    circles=CIRCLES,
    bisection=BISECTION,
    reviewing=REVIEWING,
)
