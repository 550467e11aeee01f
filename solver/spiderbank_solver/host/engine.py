"""One engine for each thread: load its weights, begin a request, step it, and read the reply."""

import ctypes
import mmap
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from spiderbank_solver import compiler
from spiderbank_solver.errors import InputError, SolverError
from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.record import Rules
from spiderbank_solver.host.marshalling import c_type, put_moves, put_position, put_rules
from spiderbank_solver.host.weights import weights_blob
from spiderbank_solver.interface.functions import ERROR_MESSAGES, RESULT
from spiderbank_solver.interface.structs import KIND, MODE, REPLY, REQUEST, RULES, WEIGHTS
from spiderbank_solver.limits import DEFAULT_MEMORY, SLICE_NODES, Pause, engine_bytes, never_stop

_PAUSED = RESULT["paused"]


def _checked(result: int) -> int:
    if result >= 0:
        return result
    error = RESULT.values[result - RESULT.first]
    is_input = error in ("bad_rules", "bad_position", "unknown_cards", "illegal_move")
    raise (InputError if is_input else SolverError)(ERROR_MESSAGES[error])


@lru_cache(maxsize=256)
def nearest_game(rules: Rules) -> str:
    """The key of the ready game whose weights these rules use."""
    struct = c_type(RULES)()
    put_rules(struct, rules)
    return WEIGHTS.values[_checked(compiler.load().nearest_weights(ctypes.addressof(struct)))]


class _Engine(threading.local):
    def __init__(self) -> None:
        self.request, self.reply = c_type(REQUEST)(), c_type(REPLY)()
        self.release()

    def release(self) -> None:
        self.memory: Any = b""
        self.weights: str | None = None

    def make_room(self, needed: int, limit: int) -> int:
        """The engine's address. A mapping's pages cost nothing until they are used."""
        if not min(needed, limit) <= len(self.memory) <= limit:
            self.release()
            size = min(needed, limit)
            try:
                mapping = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
            except OSError:
                raise InputError(f"{size // 10**6:,} MB cannot be had: give less memory") from None
            self.memory = (ctypes.c_char * size).from_buffer(mapping)
            _checked(compiler.load().create(ctypes.addressof(self.memory), size))
        return ctypes.addressof(self.memory)


_engine = _Engine()


def ask(
    kind: str,
    position: Position,
    *,
    mode: str = "fair",
    moves: Sequence[Move] = (),
    line: Sequence[Move] | None = None,
    solution: Sequence[Move] | None = None,
    memory: int = DEFAULT_MEMORY,
    pause: Pause = never_stop,
    **numbers: int,
) -> Any:
    """The Reply struct, which lasts until this thread's next request."""
    functions, request, reply = compiler.load(), _engine.request, _engine.reply
    address = ctypes.addressof(request)
    _checked(functions.default_request(address, REQUEST.size, KIND[kind]))
    put_rules(request.rules, position.rules)
    put_position(request.position, position)
    for name, given in (("moves", moves), ("line", line), ("solution", solution)):
        if given:
            put_moves(request, name, given)
    for name, number in {"mode": MODE[mode], **numbers}.items():
        setattr(request, name, number)
    engine = _engine.make_room(_checked(functions.memory_needed(address)), engine_bytes(memory))
    try:
        if _engine.weights != (game := nearest_game(position.rules)):
            blob, _engine.weights = weights_blob(game), None
            _checked(functions.load_weights(engine, blob, len(blob)))
            _engine.weights = game
        _checked(functions.begin(engine, address))
        while _checked(functions.step(engine, SLICE_NODES)) == _PAUSED:
            pause()
        _checked(functions.read(engine, ctypes.addressof(reply), REPLY.size))
    finally:
        if len(_engine.memory) > engine_bytes(DEFAULT_MEMORY):
            _engine.release()
    return reply


def progress() -> float:
    """From 0 to 1: how far this thread's request has got. For a `pause` to call."""
    return _checked(compiler.load().progress(ctypes.addressof(_engine.memory))) / 1000
