"""Whether a review names a planted bad move first, how often it blames a clean game, and its time.

The fair player plays each deal twice. In the second game one move is replaced, at a random point
where its chance is from 20 to 90%, by a blunder: the move that the one-move scorer ranks last among
those that show no card and cannot be taken back, if the scorer is against it.

scripts/python benchmarks/review.py --games 200
"""

import random
import statistics
import time

import click

import spiderbank as sb

_GAMES = [("spider", 2), ("spiderette", 1), ("spider", 4), ("spiderette", 2), ("spider", 1)]


def play_on(start: sb.Position, moves: list[sb.Move], budget: int) -> list[float]:
    """Follow the top hint to the end, adding to `moves`. Returns the chance before each."""
    position, chances = sb.replay(start, moves), []
    while True:
        reply = sb.hint(position, budget=budget)
        if reply.status != "playing" or reply.hints[0].reason == "no_progress":
            return chances
        chances.append(reply.chance or 0)
        moves.append(reply.hints[0].move)
        position = sb.play(position, moves[-1])


def blunder(position: sb.Position, advised: sb.Move) -> sb.Move | None:
    for hint in reversed(sb.hint(position, budget=0).hints):
        move, after = hint.move, sb.play(position, hint.move)
        if hint.score < 0 and move != advised and "turns_card" not in hint.effects:
            back = sb.Move(move.target, move.source, move.count)
            if back not in sb.legal_moves(after):
                return move
    return None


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
@click.option("--budget", default=20_000, help="The player's, so that it is not the reviewer.")
def main(games: int, start_seed: int, budget: int) -> None:
    blamed, planted, times, seed = [], [], [], start_seed - 1
    while len(planted) < games:
        seed += 1
        start, moves = sb.deal(*_GAMES[seed % len(_GAMES)], seed), list[sb.Move]()
        chances = play_on(start, moves, budget)
        clean, hints = timed_review(start, moves)
        blamed.append(bool(clean.mistakes))
        if 120 <= len(moves) <= 180:
            times.append(hints)
        points = [point for point, chance in enumerate(chances) if 0.2 <= chance <= 0.9]
        for point in random.Random(seed).sample(points, len(points)):
            if move := blunder(sb.replay(start, moves[:point]), moves[point]):
                spoiled = [*moves[:point], move]
                play_on(start, spoiled, budget)
                review = sb.review(start, spoiled)
                is_first = [mistake.number for mistake in review.mistakes[:1]] == [point + 1]
                planted.append((is_first, clean.status == "won" != review.status))
                break
    fatal = [is_first for is_first, lost_a_win in planted if lost_a_win]
    click.echo(f"planted move named first: {sum(f for f, _ in planted)} of {len(planted)}")
    click.echo(f"  where it turned a win into a loss: {sum(fatal)} of {len(fatal)}")
    click.echo(f"clean games with a move blamed: {sum(blamed)} of {len(blamed)}")
    median, most = statistics.median(times), max(times)
    click.echo(
        f"{len(times)} games of 120 to 180 moves: {median:.0f} fair hints, at most {most:.0f}"
    )


if __name__ == "__main__":
    main()
