"""Endgames on three to five columns: small enough to exhaust, yet full of twins, gaps and clears.

No game has so few columns, but neither the rules nor the kernel depends on their number.
"""

import random
from itertools import pairwise

from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import settle


def cramped_endgame(seed, relaxed):
    chance = random.Random(seed)
    width = chance.choice((3, 3, 4, 4, 5))
    pieces = []
    for suit in chance.choice(("S", "SS", "SS", "SS", "SH", "SH", "SSH", "SSS")):
        cards = [rank + suit for rank in "KQJT98765432A"]
        cuts = sorted(chance.sample(range(1, 13), chance.choice((0, 1, 2, 3, 3, 4, 5))))
        pieces += [cards[start:end] for start, end in pairwise([0, *cuts, 13])]
    stock = []
    short = chance.randint(1, width - 1)
    for _ in range(chance.choice((0, 0, short, short, width, width + short, 2 * width + short))):
        piece = chance.choice([piece for piece in pieces if piece] or [None])
        if piece:
            stock.append(piece.pop(chance.choice((0, -1, -1))))
    chance.shuffle(pieces)
    piles = [[] for _ in range(width)]
    for piece in pieces:
        chance.choice(piles).extend(piece)
    columns = []
    for pile in piles:
        hidden = chance.choice((0, 0, 1, 2, 3)) if len(pile) > 3 else 0
        columns.append(settle(tuple(pile[:hidden]), tuple(pile[hidden:]), []))
    return Position(
        game="spiderette", suits=2, columns=tuple(columns), stock=tuple(stock), relaxed=relaxed
    )
