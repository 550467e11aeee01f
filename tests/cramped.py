"""Games on two to five columns: small enough to exhaust, yet full of twins, gaps and clears."""

import random
from dataclasses import replace
from itertools import pairwise, product

from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES, Rules
from spiderbank_solver.game.rules import settle

RULE_PAIRS = list(product(DEAL_RULES, RUNS_RULES))


def under(position, **rules):
    position = replace(position, rules=replace(position.rules, **rules))
    if position.rules.runs == "stay":
        return position
    return replace(position, columns=tuple(settle(*column, []) for column in position.columns))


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


def unplayed(seed):
    """A game with no stock, played backwards from its win: so each position is winnable.

    Most moves only shuffle cards among the next rank and the gaps, and the rest make misfits. It
    ends tangled in several suits, often with one narrow way out.
    """
    chance = random.Random(seed)
    width, pack = (
        chance.choice((4, 5, 5, 6, 7)),
        chance.choice(("SH", "SHD", "SSH", "SHDC", "SHDC")),
    )
    rules = Rules(
        name="cramped", heights=(1,) * width, face_down=(0,) * width, pack=pack, runs="stay"
    )
    piles, suits, patience = [[] for _ in range(width)], list(pack), chance.choice((4, 12, 30))
    for _ in range(40 * patience):
        if (suits and chance.random() < 0.4 / patience) or not any(piles):
            suit = suits.pop()
            chance.choice(piles).extend((rank, suit) for rank in range(13, 0, -1))
        moves = list(_last_moves(piles))
        fitting = [(s, start, t) for s, start, t in moves if _fits(t, s[start])]
        if not moves:
            return
        is_misfit = not fitting or chance.random() < 1 / patience
        source, start, target = chance.choice(moves if is_misfit else fitting)
        target += source[start:]
        del source[start:]
        if is_misfit:
            cards = (tuple("A23456789TJQK"[rank - 1] + suit for rank, suit in p) for p in piles)
            yield Position(rules=rules, columns=tuple(Column((), up) for up in cards), stock=())


def _fits(pile, card):
    return not pile or pile[-1][0] == card[0] + 1


def _last_moves(piles):
    """Cards that could just have been moved to where they are, and each pile they might be from."""
    for source in piles:
        for start in range(len(source) - 1, -1, -1):
            rank, suit = source[start]
            if start == 0 or source[start - 1][0] == rank + 1:
                yield from ((source, start, target) for target in piles if target is not source)
            if start and source[start - 1] != (rank + 1, suit):
                break
