"""Keeping a winning line from circling, for a caller who will not pass it back.

Searches from two neighbouring positions often find lines that undo each other. So this also solves
the waypoints, the positions that the line passes before it breaks new ground, as later requests
would, and takes the shortest way through all the lines found. That makes circles rare, but cannot
rule them out.
"""

from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.requests.judge import append, play
from spiderbank_solver.kernel.requests.lines import ground_left, key_of
from spiderbank_solver.kernel.requests.searches import start_solve
from spiderbank_solver.kernel.requests.workspace import MAX_LINKS, MAX_WAYPOINTS

_MOST_SEARCHES = 12
_NODES_PER_SEARCH = 60_000
_NONE = -1


@routine
def _waypoint(circles: Record, position: Record) -> int:
    key = key_of(position)
    for number in range(circles.waypoint_count):
        if circles.waypoints[number].key == key:
            return number
    if circles.waypoint_count == MAX_WAYPOINTS:
        return _NONE
    waypoint = circles.waypoints[circles.waypoint_count]
    waypoint.key, waypoint.win, waypoint.is_asked = key, _NONE, False
    circles.waypoint_count += 1
    return int(circles.waypoint_count - 1)


@inline
def _link(circles: Record, move: int, start: int, rest: int, length: int) -> None:
    link = circles.links[circles.link_count]
    link.move, link.start, link.rest, link.length = move, start, rest, length
    circles.link_count += 1


@routine
def _add_win(engine: Record, start: Record, line: Record) -> None:
    """Offer the line to each of its waypoints, and any shorter win to those that lead there."""
    circles, position, first = engine.circles, engine.ahead, engine.circles.link_count
    if first + line.count > MAX_LINKS:
        return
    copy_record(position, start)
    previous = _NONE
    for index in range(line.count):
        waypoint = _NONE
        if ground_left(position) == ground_left(start):
            waypoint = _waypoint(circles, position)
            play(engine.request.rules, position, line.items[index])
        if min(previous, waypoint) != _NONE and circles.way_count < MAX_WAYPOINTS:
            way = circles.ways[circles.way_count]
            way.start, way.end, way.move = previous, waypoint, line.items[index - 1]
            circles.way_count += 1
        _link(circles, line.items[index], waypoint, first + index + 1, line.count - index)
        previous = waypoint
    while first < circles.link_count:
        offer = circles.links[first]
        if offer.start != _NONE:
            held = circles.waypoints[offer.start].win
            if held == _NONE or offer.length < circles.links[held].length:
                circles.waypoints[offer.start].win = first
                for number in range(circles.way_count):
                    way = circles.ways[number]
                    if way.end == offer.start and circles.link_count < MAX_LINKS:
                        _link(circles, way.move, way.start, first, offer.length + 1)
        first += 1


@routine
def begin_circles(engine: Record) -> None:
    """For the win in `engine.plan`."""
    circles = engine.circles
    circles.searches = circles.waypoint_count = circles.link_count = circles.way_count = 0
    _add_win(engine, engine.reply.position, engine.plan)
    circles.waypoints[0].is_asked = True


@routine
def advance_circles(engine: Record) -> bool:
    circles, start, line = engine.circles, engine.reply.position, engine.plan
    if circles.searches and engine.found.count > 0:
        _add_win(engine, engine.searched, engine.found)
        link, line.count = circles.links[circles.waypoints[0].win], 0
        append(line, link.move)
        while link.length > 1:
            link = circles.links[link.rest]
            append(line, link.move)
    position = engine.ahead
    copy_record(position, start)
    for index in range(line.count):
        if circles.searches == _MOST_SEARCHES or ground_left(position) != ground_left(start):
            break
        waypoint = _waypoint(circles, position)
        if waypoint != _NONE and not circles.waypoints[waypoint].is_asked:
            circles.waypoints[waypoint].is_asked = True
            circles.searches += 1
            return start_solve(engine, position, min(engine.request.budget, _NODES_PER_SEARCH), 1)
        play(engine.request.rules, position, line.items[index])
    return True
