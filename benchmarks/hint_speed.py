"""How long a hint takes in a warm process, on positions from the fair player's own games.

scripts/python benchmarks/hint_speed.py
"""

from collections import Counter
from functools import partial

import click
from timing import spread_in_ms, timed

import spiderbank as sb

_PLAYER_BUDGET = 3000


def positions_played(game: str, suits: int, games: int) -> list[sb.Position]:
    """Won and lost games alike, so that `solve` also meets positions that it cannot settle."""
    positions = []
    for seed in range(1, games + 1):
        position = sb.deal(game, suits, seed)
        while (reply := sb.hint(position, budget=_PLAYER_BUDGET)).status == "playing":
            positions.append(position)
            if reply.hints[0].reason == "no_progress":
                break
            position = sb.play(position, reply.hints[0].move)
    return positions


@click.command(help=__doc__)
@click.option("--games", default=12)
@click.option("--positions", "wanted", default=200)
@click.option("--solve-budget", type=int)
def main(games: int, wanted: int, solve_budget: int | None) -> None:
    sb.hint(sb.deal("spider", 1, 0), mode="solve")
    for game in ("spider", "spiderette"):
        for suits in (1, 2, 4):
            played = positions_played(game, suits, games)
            positions = [played[index * len(played) // wanted] for index in range(wanted)]
            for mode, budget in (("fair", None), ("peek", None), ("solve", solve_budget)):
                replies, seconds = timed(partial(sb.hint, mode=mode, budget=budget), positions)
                verdicts = dict(Counter(reply.verdict for reply in replies if reply.verdict))
                click.echo(
                    f"{game}, {suits} suits, {mode}: {spread_in_ms(seconds)} {verdicts or ''}"
                )


if __name__ == "__main__":
    main()
