"""Drives the staged search: one round at a time, from the position to the end of the game."""

from collections.abc import Callable

import numpy as np

from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.kernel.encoding import decode_moves, encode_position
from spiderbank_solver.kernel.jit import allocate
from spiderbank_solver.kernel.staged.entries import begin_stage, explore_stage
from spiderbank_solver.kernel.staged.workspace import MAX_LINE, MAX_STARTS, STAGED
from spiderbank_solver.limits import SLICE_NODES
from spiderbank_solver.search.weights import TERMS, Plan

_SHARE, _STARTS = TERMS.index("share"), TERMS.index("starts")
_NODES_PER_START_UNIT = 20_000


class StagedSearch:
    """One workspace, reused from deal to deal. It serves one thread at a time."""

    def __init__(self) -> None:
        self._space = allocate(STAGED)
        self._plan = self._space["plan"].view(np.int32).reshape(len(self._space["plan"]), -1)
        self._stock_rows = 0

    @property
    def nodes(self) -> int:
        """How many nodes the last round spent."""
        return int(self._space["nodes"])

    def load(self, position: Position) -> None:
        self._space["table"] = encode_position(position)
        self._stock_rows = int(self._space["table"]["stock_rows"])

    def run_round(
        self,
        plan: Plan,
        allowance: int,
        *,
        budget: int,
        shorter_than: int | None = None,
        pause: Callable[[], None] = lambda: None,
    ) -> list[Move] | None:
        """Share `allowance` nodes among the stages, but stop dead at `budget`.

        Without `shorter_than` it returns its first win, and with it the shortest below that length.
        """
        space, stages = self._space, self._stock_rows + 1
        self._plan[:stages] = plan = plan[-stages:]
        space["nodes"], space["budget"], space["line_length"] = 0, budget, -1
        space["line_limit"] = min(shorter_than or MAX_LINE, MAX_LINE)
        space["stop_at_win"] = shorter_than is None
        shares = [max(share, 5) for share in plan[:, _SHARE].tolist()]
        for stage, start_rate in enumerate(plan[:, _STARTS].tolist()):
            nodes = self.nodes
            share = max(allowance - nodes, 0) * shares[stage] // sum(shares[stage:])
            starts = min(max(share * start_rate // _NODES_PER_START_UNIT, 2), MAX_STARTS)
            if not begin_stage(self._space, stage, starts, share):
                break
            for limit in range(nodes, nodes + share, SLICE_NODES):
                pause()
                if not explore_stage(self._space, min(limit + SLICE_NODES, nodes + share)):
                    break
        length = int(space["line_length"])
        return decode_moves(space["line"][:length].tolist()) if length >= 0 else None
