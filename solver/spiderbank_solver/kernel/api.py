"""The engine's exported functions. interface/functions.py declares and documents them.

Every argument arrives as an int64, and a pointer as its address.
"""

import numpy as np

from spiderbank_solver.interface.shapes import NONE
from spiderbank_solver.interface.structs import VERSION
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.memory import array_at, copy_record, record_at
from spiderbank_solver.kernel.requests import structs
from spiderbank_solver.kernel.requests.answering import begin_answer, room_needed, step_answer
from spiderbank_solver.kernel.requests.checking import are_rules, request_fault
from spiderbank_solver.kernel.requests.games import GAME_COUNT, fill_named_rules, nearest_game
from spiderbank_solver.kernel.requests.structs import BAD_ARGUMENT, NOT_CREATED, OK, WRONG_VERSION
from spiderbank_solver.kernel.requests.workspace import ENGINE, IDLE, READY, WEIGHTS, WORKING

_ALIGNMENT = 64
_SEAL = 0x5370_6964_6572_0000 + VERSION
"""Mixed with the engine's address, so that a copy of an engine is none."""
_ENGINE_BYTES = -(-ENGINE.itemsize // _ALIGNMENT) * _ALIGNMENT
_OWN_BYTES = _ENGINE_BYTES + 2 * _ALIGNMENT
_REQUEST_BYTES, _REPLY_BYTES = structs.REQUEST.itemsize, structs.REPLY.itemsize
_WEIGHTS_BYTES = WEIGHTS.itemsize
_USUAL_TRIES = 1000


@inline
def _is_pointer(address: int) -> bool:
    return address != 0 and address & 7 == 0


@inline
def _is_engine(memory: int) -> bool:
    return _is_pointer(memory) and array_at(memory, (1,), np.int64)[0] == _SEAL ^ memory


@inline
def _engine_address(memory: int) -> int:
    return memory + _ALIGNMENT & -_ALIGNMENT


@inline
def _engine(memory: int) -> Record:
    return record_at(_engine_address(memory), ENGINE)


@routine
def _adler32(address: int, size: int) -> int:
    low, high, data = 1, 0, array_at(address, (size,), np.int8)
    for index in range(size):
        low += data[index] & 255
        high += low
    return high % 65521 << 16 | low % 65521


@routine
def _zero(data: Array) -> None:
    for index in range(len(data)):
        data[index] = 0


@routine
def version() -> int:
    return VERSION


@routine
def default_request(address: int, size: int, kind: int) -> int:
    if not _is_pointer(address) or not 0 <= kind <= structs.PLAY_OUT:
        return BAD_ARGUMENT
    if size != _REQUEST_BYTES:
        return WRONG_VERSION
    _zero(array_at(address, (size,), np.int8))
    request = record_at(address, structs.REQUEST)
    request.size, request.version, request.kind = size, VERSION, kind
    request.budget, request.count, request.tries = NONE, NONE, _USUAL_TRIES
    request.seed, request.column, request.shorten = 1, 1, kind == structs.WINNABLE_DEAL
    return OK


@routine
def named_rules(address: int, game: int, suits: int) -> int:
    if address == 0 or address & 3 or not (0 <= game < GAME_COUNT and 1 <= suits <= 4):
        return BAD_ARGUMENT
    fill_named_rules(record_at(address, structs.RULES), game, suits)
    return OK


@routine
def nearest_weights(address: int) -> int:
    if address == 0 or address & 3:
        return BAD_ARGUMENT
    rules = record_at(address, structs.RULES)
    return nearest_game(rules) if are_rules(rules) else structs.BAD_RULES


@routine
def _fault_at(address: int) -> int:
    """It reads no more of a request than its own size says there is."""
    return (
        request_fault(record_at(address, structs.REQUEST)) if _is_pointer(address) else BAD_ARGUMENT
    )


@routine
def memory_needed(address: int) -> int:
    fault = _fault_at(address)
    return fault if fault else _OWN_BYTES + room_needed(record_at(address, structs.REQUEST))


@routine
def create(memory: int, size: int) -> int:
    if not _is_pointer(memory):
        return BAD_ARGUMENT
    if size < _OWN_BYTES:
        return structs.TOO_LITTLE_MEMORY
    engine = _engine(memory)
    _zero(array_at(engine.reply, (_REPLY_BYTES,), np.int8))  # so that no reply has stray bytes
    engine.room, engine.room_bytes = _engine_address(memory) + _ENGINE_BYTES, size - _OWN_BYTES
    engine.state, engine.weights.game = IDLE, NONE
    array_at(memory, (1,), np.int64)[0] = _SEAL ^ memory
    return OK


@routine
def load_weights(memory: int, address: int, size: int) -> int:
    if not _is_engine(memory):
        return NOT_CREATED
    if address == 0:
        return BAD_ARGUMENT
    if size != _WEIGHTS_BYTES:
        return structs.BAD_WEIGHTS
    engine = _engine(memory)
    weights, engine.state = engine.weights, IDLE
    copy_record(weights, record_at(address, WEIGHTS))
    if weights.version != VERSION or weights.checksum != _adler32(address + 4, size - 4):
        weights.game = NONE
        return structs.BAD_WEIGHTS
    copy_record(engine.solve.tuning, weights.tuning)
    copy_record(engine.lookahead.network, weights.network)
    return OK


@routine
def begin(memory: int, address: int) -> int:
    if not _is_engine(memory):
        return NOT_CREATED
    engine, fault = _engine(memory), _fault_at(address)
    if not fault:
        copy_record(engine.request, record_at(address, structs.REQUEST))
        fault = begin_answer(engine)
    engine.state = IDLE if fault else WORKING
    return fault


@routine
def step(memory: int, nodes: int) -> int:
    if not _is_engine(memory):
        return NOT_CREATED
    engine = _engine(memory)
    if nodes < 1:
        return BAD_ARGUMENT
    if engine.state != WORKING:
        return OK if engine.state == READY else structs.OUT_OF_ORDER
    is_done = step_answer(engine, nodes)
    if engine.error:
        engine.state = IDLE
        return int(engine.error)
    engine.state = READY if is_done else WORKING
    return OK if is_done else structs.MORE


@routine
def progress(memory: int) -> int:
    if not _is_engine(memory):
        return NOT_CREATED
    engine = _engine(memory)
    return int(engine.progress) if engine.state == WORKING else 1000 * (engine.state == READY)


@routine
def cancel(memory: int) -> int:
    if not _is_engine(memory):
        return NOT_CREATED
    _engine(memory).state = IDLE
    return OK


@routine
def read(memory: int, address: int, size: int) -> int:
    if not _is_engine(memory):
        return NOT_CREATED
    if not _is_pointer(address):
        return BAD_ARGUMENT
    if size != _REPLY_BYTES:
        return WRONG_VERSION
    engine = _engine(memory)
    if engine.state != READY:
        return structs.OUT_OF_ORDER
    copy_record(record_at(address, structs.REPLY), engine.reply)
    return OK
