"""Games on two to five columns: small enough to exhaust, yet full of twins, gaps and clears."""

import random
from itertools import pairwise, product

from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES, Rules
from spiderbank_solver.game.rules import settle

RULE_PAIRS = list(product(DEAL_RULES, RUNS_RULES))


def cramped_endgame(seed, deal="strict", runs="leave"):
    chance = random.Random(seed)
    width = chance.choice((3, 3, 4, 4, 5))
    pack = chance.choice(("S", "SS", "SS", "SS", "SH", "SH", "SSH", "SSS"))
    pieces = _pieces(chance, pack, (0, 1, 2, 3, 3, 4, 5))
    short = chance.randint(1, width - 1)
    count = chance.choice((0, 0, short, short, width, width + short, 2 * width + short))
    stock = _take_stock(chance, pieces, count)
    return _position(chance, width, pack, pieces, stock, deal, runs)


def tiny_game(seed, deal, runs):
    """Often with a finished run, a nearly bare table or many deals, where the rules differ."""
    chance = random.Random(seed)
    width = chance.choice((2, 2, 3, 3, 3))
    pack = chance.choice(("S", "SS", "SH", "SH"))
    whole = chance.choice((0, 1)) if len(pack) > 1 else 0
    pieces = _pieces(chance, pack[whole:], (0, 1, 2, 3))
    if chance.random() < 0.5:
        stock = _take_stock(chance, pieces, chance.choice((0, 1, 2, 3, 4, 5)))
    else:  # the rest of one run, dealt nearly in order
        run, left = [rank + pack[-1] for rank in "KQJT98765432A"], chance.randint(0, width)
        pieces = _pieces(chance, pack[whole:-1], (1, 2)) + [[card] for card in run[:left]]
        stock = run[left:][:: chance.choice((1, -1, -1))]
    pieces += _pieces(chance, pack[:whole], (0, 0, 1))
    return _position(chance, width, pack, pieces, stock, deal, runs)


def _pieces(chance, pack, cut_counts):
    pieces = []
    for suit in pack:
        cards = [rank + suit for rank in "KQJT98765432A"]
        cuts = sorted(chance.sample(range(1, 13), chance.choice(cut_counts)))
        pieces += [cards[start:end] for start, end in pairwise([0, *cuts, 13])]
    return pieces


def _take_stock(chance, pieces, count):
    stock = []
    for _ in range(count):
        if piece := chance.choice([piece for piece in pieces if piece] or [None]):
            stock.append(piece.pop(chance.choice((0, -1, -1))))
    return stock


def _position(chance, width, pack, pieces, stock, deal, runs):
    chance.shuffle(pieces)
    piles = [[] for _ in range(width)]
    for piece in pieces:
        chance.choice(piles).extend(piece)
    columns = []
    for pile in piles:
        hidden = chance.choice((0, 0, 1, 2, 3)) if len(pile) > 3 else 0
        down, up = tuple(pile[:hidden]), tuple(pile[hidden:])
        columns.append(settle(down, up, []) if runs == "leave" else Column(down, up))
    heights = (1,) * width
    rules = Rules(
        name="cramped", heights=heights, face_down=(0,) * width, pack=pack, deal=deal, runs=runs
    )
    return Position(rules=rules, columns=tuple(columns), stock=tuple(stock))
