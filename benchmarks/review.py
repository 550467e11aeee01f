"""Whether a review names a planted bad move first, how often it blames a clean game, and its time.

The fair player plays each deal twice. In the second game one move is replaced, at a random point
where its chance is from 20 to 90%. No network chooses the bad move. It takes three kinds in turn:

\b
  deal    dealing where the player went on to turn two cards or more before it dealt
  stray   a random other move that shows no card and cannot be taken back, which may be harmless
  block   such a move, which leaves no card to turn where there was one

scripts/python benchmarks/review.py --games 200
"""

import random
import statistics
import time
from itertools import accumulate

import click

import spiderbank as sb

_GAMES = [("spider", 2), ("spiderette", 1), ("spider", 4), ("spiderette", 2), ("spider", 1)]
_MOST_TIMED = 30


def play_on(start: sb.Position, moves: list[sb.Move], budget: int) -> list[float]:
    """Follow the top hint to the end, adding to `moves`. Returns the chance before each."""
    position, chances = sb.replay(start, moves), list[float]()
    while True:
        reply = sb.hint(position, budget=budget)
        if reply.status != "playing" or reply.hints[0].reason == "no_progress":
            return chances
        chances.append(reply.chance or 0)
        moves.append(reply.hints[0].move)
        position = sb.play(position, moves[-1])


def hasty_deal(positions: list[sb.Position], advised: sb.Move) -> list[sb.Move]:
    stage = [position for position in positions if position.stock == positions[0].stock]
    first, last = (sum(len(down) for down, _ in stage[end].columns) for end in (0, -1))
    return [move for move in sb.legal_moves(stage[0]) if move.is_deal and first - last >= 2]


def stray_move(positions: list[sb.Position], advised: sb.Move) -> list[sb.Move]:
    return [
        move
        for hint in sb.hint(positions[0], budget=0).hints
        if (move := hint.move) != advised
        and not (move.is_deal or hint.effects)
        and sb.Move(move.target, move.source, move.count)
        not in sb.legal_moves(sb.play(positions[0], move))
    ]


def blocking_move(positions: list[sb.Position], advised: sb.Move) -> list[sb.Move]:
    def can_turn(position: sb.Position) -> bool:
        return any("turns_card" in hint.effects for hint in sb.hint(position, budget=0).hints)

    strays = stray_move(positions, advised) if can_turn(positions[0]) else []
    return [move for move in strays if not can_turn(sb.play(positions[0], move))]


_KINDS = {"deal": hasty_deal, "block": blocking_move, "stray": stray_move}


def planted_in(
    start: sb.Position, moves: list[sb.Move], chances: list[float], kind: str, seed: int
) -> list[sb.Move] | None:
    """The game as far as its bad move."""
    chance, positions = random.Random(seed), list(accumulate(moves, sb.play, initial=start))
    points = [point for point, value in enumerate(chances) if 0.2 <= value <= 0.9]
    for point in chance.sample(points, len(points)):
        if bad := _KINDS[kind](positions[point:], moves[point]):
            return [*moves[:point], chance.choice(bad)]
    return None


def fair_half(start: sb.Position, moves: list[sb.Move]) -> sb.Review:
    return sb.review(start, moves, budget=0)


def timed_review(start: sb.Position, moves: list[sb.Move]) -> tuple[sb.Review, float]:
    """And its time in fair hints, from ten positions of the same game."""
    positions = [sb.replay(start, moves[: len(moves) * tenth // 10]) for tenth in range(10)]
    began = time.process_time()
    for position in positions:
        sb.hint(position)
    hinted = time.process_time()
    review = sb.review(start, moves)
    return review, (time.process_time() - hinted) / (hinted - began) * len(positions)


@click.command(help=__doc__)
@click.option("--games", default=200, help="Planted games, from five kinds of game in turn.")
@click.option("--start-seed", default=1)
@click.option("--budget", default=2_000, help="The player's, so that it is not the reviewer.")
def main(games: int, start_seed: int, budget: int) -> None:
    blamed, times, seed = [], list[float](), start_seed - 1
    planted: list[tuple[str, bool, bool]] = []
    while len(planted) < games:
        seed += 1
        start, moves = sb.deal(*_GAMES[seed % len(_GAMES)], seed), list[sb.Move]()
        chances, kind = play_on(start, moves, budget), [*_KINDS][seed % len(_KINDS)]
        is_timed = 120 <= len(moves) <= 180 and len(times) < _MOST_TIMED
        clean, hints = timed_review(start, moves) if is_timed else (fair_half(start, moves), 0)
        times += [hints] * is_timed
        blamed.append(bool(clean.mistakes))
        if spoiled := planted_in(start, moves, chances, kind, seed):
            number = len(spoiled)
            play_on(start, spoiled, budget)
            review = fair_half(start, spoiled)
            is_first = [mistake.number for mistake in review.mistakes[:1]] == [number]
            planted.append((kind, is_first, clean.status == "won" != review.status))
    for kind in _KINDS:
        found = [is_first for which, is_first, _ in planted if which == kind]
        fatal = [is_first for which, is_first, lost in planted if which == kind and lost]
        click.echo(
            f"planted {kind} named first: {sum(found)} of {len(found)}; "
            f"where it turned a win into a loss, {sum(fatal)} of {len(fatal)}"
        )
    click.echo(f"clean games with a move blamed: {sum(blamed)} of {len(blamed)}")
    click.echo(
        f"{len(times)} games of 120 to 180 moves took {statistics.median(times):.0f} fair hints "
        f"at the median, and {max(times):.0f} at most"
    )


if __name__ == "__main__":
    main()
