"""PySolFC's Simple Simon deals, beside fc-solve. It needs Debian's `freecell-solver-bin`.

    scripts/python benchmarks/simple_simon.py --deals 5000

Both run in this process and take turns on each deal. Our time is all of `solve`, with its checks
and replays. fc-solve's is its library's search alone.
"""

import ctypes
import time
from collections import Counter
from collections.abc import Callable
from ctypes.util import find_library

import click

import spiderbank as sb

_BEST = "-l the-last-mohican -mi 150000"
_SOLVED = 0


def peer(options: str) -> Callable[[sb.Position], bool]:
    """Whether fc-solve wins a position with these command-line options."""
    if not (name := find_library("freecell-solver")):
        raise click.ClickException("fc-solve's library is not installed")
    library = ctypes.CDLL(name)
    library.freecell_solver_user_alloc.restype = ctypes.c_void_p
    solver = ctypes.c_void_p(library.freecell_solver_user_alloc())
    words = f"-g simple_simon {options}".encode().split()
    arguments, none_known = (ctypes.c_char_p * len(words))(*words), (ctypes.c_char_p * 1)()
    error, last = ctypes.byref(ctypes.c_char_p()), ctypes.byref(ctypes.c_int())
    parse = library.freecell_solver_user_cmd_line_parse_args
    if parse(solver, len(words), arguments, 0, none_known, None, None, error, last):
        raise click.ClickException(f"fc-solve does not take {options}")

    def wins(position: sb.Position) -> bool:
        board = "".join(f": {' '.join(column.up)}\n" for column in position.columns)
        outcome = library.freecell_solver_user_solve_board(solver, board.encode())
        library.freecell_solver_user_recycle(solver)
        return bool(outcome == _SOLVED)

    return wins


@click.command(help=__doc__)
@click.option("--deals", default=5000)
@click.option("--options", "settings", multiple=True, default=[_BEST], help="For fc-solve.")
def main(deals: int, settings: list[str]) -> None:
    peers = {options: peer(options) for options in settings}
    verdicts, wins, missed = Counter[str](), Counter[str](), []
    seconds = dict.fromkeys(["ours", *peers], 0.0)
    sb.solve(sb.deal("simple-simon", 4, 0))
    for seed in range(1, deals + 1):
        position = sb.deal("simple-simon", 4, seed, numbering="pysol")
        start = time.process_time()
        verdict = sb.solve(position).verdict
        seconds["ours"] += time.process_time() - start
        verdicts[verdict] += 1
        for options, peer_wins in peers.items():
            start = time.process_time()
            is_won = peer_wins(position)
            seconds[options] += time.process_time() - start
            wins[options] += is_won
            missed += [seed] * (is_won and verdict != "won")
    click.echo(f"ours: {dict(verdicts)}, {1000 * seconds['ours'] / deals:.2f} ms a deal")
    for options in peers:
        click.echo(
            f"fc-solve {options}: {wins[options]} won, {1000 * seconds[options] / deals:.2f} ms a "
            f"deal, {seconds[options] / seconds['ours']:.1f} times ours"
        )
    if missed:
        raise click.ClickException(f"only fc-solve won {missed}")


if __name__ == "__main__":
    main()
