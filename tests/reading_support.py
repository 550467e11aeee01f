"""What the tests of the readers share."""

import dataclasses

from click.testing import CliRunner
from support import CASES

import spiderbank as sb
from spiderbank._cli.main import cli

INPUTS = CASES / "inputs"
SPIDER = sb.deal("spider", 4, 4242)
THREE = [sb.deal("spiderette", 4, seed) for seed in (1, 2, 3)]


def invoke(words, *more, code=0, stdin=None):
    """Run a command in this process."""
    arguments = [*words.split(), *map(str, more)]
    done = CliRunner().invoke(cli, arguments, stdin, catch_exceptions=False, standalone_mode=False)
    assert (done.return_value or 0) == code
    return done


def by_rows(position):
    piles = [down + up for down, up in position.columns]
    return [pile[row] for row in range(7) for pile in piles if row < len(pile)] + [*position.stock]


def deals_of(found):
    return [tuple(deal) for group in found._groups for deal in group.deals]


def read(tmp_path, content, **options):
    path = tmp_path / "deals.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return sb.read_deals(path, **options)


def in_suits(position, letters):
    """The same position, with these suits in place of S, H, D and C."""
    table = str.maketrans("SHDC"[: len(letters)], letters)

    def changed(cards):
        return tuple(card.translate(table) for card in cards)

    return dataclasses.replace(
        position,
        columns=tuple(sb.Column(changed(down), changed(up)) for down, up in position.columns),
        stock=changed(position.stock),
        cleared=tuple(sorted(changed(position.cleared))),
    )
