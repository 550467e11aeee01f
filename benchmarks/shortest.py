"""Our shortest wins against the best that coolo/spider has stored, on its own example deals.

scripts/python benchmarks/shortest.py PATH_TO_ITS_CHECKOUT
"""

from functools import partial
from pathlib import Path
from statistics import mean, median

import click
from peer import peer_moves
from timing import timed

import spiderbank as sb


@click.command(help=__doc__)
@click.argument("checkout", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--level", "levels", multiple=True, default=[3, 4])
def main(checkout: Path, levels: list[int]) -> None:
    positions, theirs = [], []
    for stored in sorted(checkout.glob("spider_rust/results/*.50000.yaml")):
        position = sb.read_position(checkout / "examples" / stored.name.rsplit(".", 2)[0])
        moves = peer_moves(position, stored.read_text())
        if not sb.replay(position, moves).is_won:
            raise click.ClickException(f"{stored} does not win")
        positions.append(position)
        theirs.append(len(moves))
    click.echo(f"the peer, {len(theirs)} deals: median {median(theirs)}, mean {mean(theirs):.1f}")
    sb.solve(positions[0])
    for level in levels:
        results, seconds = timed(partial(sb.solve, shorten=level), positions)
        ours = [len((result.solution or "").split()) for result in results]
        if not all(ours):
            raise click.ClickException("a deal was not won")
        lead = [their - our for our, their in zip(ours, theirs, strict=True)]
        click.echo(
            f"--shorten {level}: median {median(ours)}, mean {mean(ours):.1f}; shorter on "
            f"{sum(n > 0 for n in lead)}, longer on {sum(n < 0 for n in lead)}; "
            f"{mean(seconds):.2f} CPU seconds a deal, {max(seconds):.2f} at most"
        )


if __name__ == "__main__":
    main()
