"""Lines of play: telling their positions apart, dropping loops, and the wins already known."""

import numpy as np

from spiderbank_solver.kernel.bits import mix
from spiderbank_solver.kernel.jit import Array, Hash, Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.requests.judge import append, play, tally, wins


@routine
def key_of(position: Record) -> Hash:
    """It tells apart the positions of one game. Two that share it can only cost a failed replay."""
    key = np.uint64(position.stock.count)
    for number in range(position.columns.count):
        column = position.columns.items[number]
        key = mix(key, column.face_down << 8 | column.cards.count)
        for index in range(column.face_down, column.cards.count):
            key = mix(key, column.cards.items[index])
    return key


@inline
def ground_left(position: Record) -> int:
    """It changes, for good, when a card turns, a run leaves or the stock is dealt."""
    cards, face_down, _ = tally(position)
    return int(cards << 16 | face_down << 8 | position.stock.count)


@routine
def copy_line(target: Record, source: Record, first: int) -> None:
    """The source's moves from `first` on. A line that is not there stays so."""
    target.count = source.count - first
    for index in range(target.count):
        target.items[index] = source.items[first + index]


@routine
def list_keys(engine: Record, start: Record, line: Record, keys: Array) -> None:
    """Of the start, and of the position after each move of a legal line."""
    copy_record(engine.ahead, start)
    keys[0] = key_of(start)
    for index in range(line.count):
        play(engine.request.rules, engine.ahead, line.items[index])
        keys[index + 1] = key_of(engine.ahead)


@routine
def last_place(keys: Array, count: int, key: Hash) -> int:
    place = count - 1
    while place >= 0 and keys[place] != key:
        place -= 1
    return place


@routine
def drop_loops(engine: Record, start: Record, line: Record) -> None:
    """So that a player who follows the line never meets a position twice."""
    list_keys(engine, start, line, engine.keys)
    length, line.count = line.count, 0
    place = last_place(engine.keys, length + 1, engine.keys[0])
    while place < length:
        append(line, line.items[place])
        place = last_place(engine.keys, length + 1, engine.keys[place + 1])


@routine
def learn_solution(engine: Record) -> None:
    request, engine.known_count = engine.request, 0
    if request.solution.count and wins(
        request.rules, request.position, request.solution, engine.ahead
    ):
        list_keys(engine, request.position, request.solution, engine.known)
        engine.known_count = request.solution.count + 1


@routine
def recall_win(engine: Record, position: Record, line: Record) -> bool:
    """If the position is on the request's solution, put the rest of that in `line`."""
    place = last_place(engine.known, engine.known_count, key_of(position))
    if place >= 0:
        copy_line(line, engine.request.solution, place)
    return place >= 0
