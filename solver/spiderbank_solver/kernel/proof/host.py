"""Drives the exhaustive pass, the only source of a `lost` verdict."""

from collections.abc import Callable

import numpy as np

from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.kernel import states
from spiderbank_solver.kernel.encoding import decode_moves, encode_position
from spiderbank_solver.kernel.jit import allocate
from spiderbank_solver.kernel.proof.entries import (
    advance_proof,
    begin_proof,
    reindex_proof,
    trace_proof,
)
from spiderbank_solver.kernel.proof.workspace import FIELDS_PER_WORD, PROOF
from spiderbank_solver.limits import SLICE_NODES

_LEAST_SLICE = 2048  # no position has this many moves
_INDEX_GROWTH = 4


class Proof:
    """Can be advanced a little at a time. It serves one thread at a time."""

    def __init__(self) -> None:
        self._space = allocate(PROOF)
        self._state = states.GAVE_UP

    @property
    def nodes(self) -> int:
        return int(self._space["nodes"])

    @property
    def positions(self) -> int:
        return int(self._space["count"])

    @property
    def can_advance(self) -> bool:
        return self._state == states.PAUSED

    @property
    def is_exhausted(self) -> bool:
        return self._state == states.LOST

    @property
    def reached_unseen(self) -> bool:
        """Whether any line that it tried turned a card or dealt."""
        table = self._space["table"]
        return bool(self._space["fewest_unseen"] < table["hidden"].sum() + table["stock_rows"])

    def load(self, position: Position, *, table_bytes: int, budget: int) -> None:
        words = len(position.columns) // FIELDS_PER_WORD + 1
        position_bytes = 8 * words + 4 + 4 + 6  # a key, a parent, a link, and 1.5 index slots
        capacity = min(table_bytes // position_bytes, budget + _LEAST_SLICE, 2**30)
        self._keys = np.empty((capacity, words), np.int64)
        self._parents, self._links = np.empty(capacity, np.int32), np.empty(capacity, np.int32)
        self._index = np.full(2 * _LEAST_SLICE, -1, np.int32)
        self._space["table"] = encode_position(position)
        begin_proof(self._space, self._keys, self._parents, self._links, self._index)
        self._state = states.PAUSED

    def exercise(self, position: Position) -> None:
        """Call each compiled function once."""
        self.load(position, table_bytes=10**6, budget=10**4)
        self.advance(2 * _LEAST_SLICE)
        reindex_proof(self._space, self._keys, self._index, 0, 0)
        trace_proof(self._space, self._keys, np.empty(0, np.int64))
        self.release()

    def release(self) -> None:
        """Give the table's memory back."""
        self._state = states.GAVE_UP
        for table in ("_keys", "_parents", "_links", "_index"):
            vars(self).pop(table, None)

    def advance(
        self, allowance: int, pause: Callable[[], None] = lambda: None
    ) -> list[Move] | None:
        """Spend up to `allowance` more nodes. Returns a win if it comes across one."""
        end = self.nodes + allowance
        while self.can_advance:
            pause()
            limit = min(self.nodes + min(max(self.nodes, _LEAST_SLICE), SLICE_NODES), end)
            self._make_room(self.positions + limit - self.nodes, pause)
            self._state = advance_proof(
                self._space, self._keys, self._parents, self._links, self._index, limit
            )
            if limit == end:
                break
        return self._winning_line() if self._state == states.WON else None

    def _make_room(self, positions: int, pause: Callable[[], None]) -> None:
        """Keep the index at most two thirds full. It starts small, so small proofs are quick."""
        most = len(self._keys) * 3 // 2 + 1
        needed = min(positions * 3 // 2 + 1, most)
        if len(self._index) >= needed:
            return
        size = min(max(_INDEX_GROWTH * len(self._index), needed), most)
        del self._index  # first, so that the two never count against the memory cap together
        self._index = np.full(size, -1, np.int32)
        for first in range(0, self.positions, SLICE_NODES):
            pause()
            last = min(first + SLICE_NODES, self.positions)
            reindex_proof(self._space, self._keys, self._index, first, last)

    def _winning_line(self) -> list[Move]:
        numbers, number = [], int(self._space["winner"])
        while number > 0:
            numbers.append(number)
            number = int(self._parents[number])
        path = np.array(numbers[::-1], np.int64)
        trace_proof(self._space, self._keys, path)
        return decode_moves(path.tolist())
