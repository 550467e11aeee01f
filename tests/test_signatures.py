"""One number for all that each engine does on fixed deals.

A refactor keeps every one. A change to an engine or its weights updates its number, on purpose.
"""

import zlib

import pytest
from support import VARIANTS, sample_positions
from training import scorer

import spiderbank as sb


def checksum(things):
    return zlib.crc32(repr(list(things)).encode())


def samples():
    return [position for variant in VARIANTS for position in sample_positions(*variant, 1)]


def deals(count):
    return [sb.deal(*variant, seed) for variant in VARIANTS for seed in range(1, count + 1)]


def test_the_search():
    """A change here also raises the solver version that banks record."""
    assert sum(sb.solve(position, budget=300_000).nodes for position in deals(12)) == 334_129


@pytest.mark.parametrize(
    ("level", "count", "signature"), [(1, 8, 2723051339), (2, 2, 3046498230), (3, 1, 2988176625)]
)
def test_shortened_solutions(level, count, signature):
    """A change here also raises the solver version that banks record."""
    results = (sb.solve(position, budget=300_000, shorten=level) for position in deals(count))
    assert checksum(result.solution for result in results) == signature


def test_the_scorer():
    scored = (scorer.scores(p, peek=peek) for p in samples() for peek in (False, True))
    assert checksum((list(scores.values()), closing) for scores, closing in scored) == 3574274720
