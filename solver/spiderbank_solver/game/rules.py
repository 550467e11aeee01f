"""The reference rules. They judge every win, so they share no logic with the kernel."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from spiderbank_solver.errors import IllegalMoveError, InputError
from spiderbank_solver.game.notation import (
    DEAL,
    RANKS,
    SUITS,
    Move,
    parse_move,
    parse_moves,
    removal,
)
from spiderbank_solver.game.position import Column, Position, require_position
from spiderbank_solver.game.record import Rules

_RANK_ABOVE = dict(pairwise(RANKS))
_FULL_RUNS = {tuple(rank + suit for rank in reversed(RANKS)) for suit in SUITS}
_RUNS = {run[start:end] for run in _FULL_RUNS for end in range(14) for start in range(end)}
_NUMBERED = "move {number} ({move}): {reason}"

_Cards = tuple[str, ...]


def refusal(position: Position, move: Move) -> str | None:
    """Why the move is illegal, or None if it is legal."""
    return _refusal(position.columns, position.stock, position.rules, move)


def _refusal(
    columns: Sequence[tuple[_Cards, _Cards]], stock: _Cards, rules: Rules, move: Move
) -> str | None:
    start, end, count, width = move.source, move.target, move.count, len(columns)
    if count == 0 and move.is_deal:
        return _deal_refusal(columns, stock, rules)
    if end == 0 and move.is_removal and 1 <= start <= width:
        if rules.runs == "leave":
            return 'a finished run leaves by itself, unless the rule for runs is "stay"'
        is_finished = columns[start - 1][1][-13:] in _FULL_RUNS
        return None if is_finished else f"column {start} has no finished run on top"

    if not (1 <= start <= width and 1 <= end <= width):
        number = end if 1 <= start <= width else start
        return f"there is no column {number}: they run from 1 to {width}"
    if start == end:
        return "cards must move to another column"
    source, target = columns[start - 1][1], columns[end - 1][1]
    if not source:
        return f"column {start} is empty"
    if not 1 <= count <= len(source):
        return f"column {start} has {len(source)} face up, so {count} cannot move"
    cards = source[-count:]
    if cards not in _RUNS:
        return f"{' '.join(cards)} is not a descending run of one suit"
    if target and target[-1][0] != _RANK_ABOVE.get(cards[0][0]):
        return f"{cards[0]} cannot go on {target[-1]}, which is not one rank higher"
    return None


def _deal_refusal(
    columns: Sequence[tuple[_Cards, _Cards]], stock: _Cards, rules: Rules
) -> str | None:
    if not stock:
        return "the stock is empty"
    if rules.deal == "relaxed":
        return None
    if rules.deal == "short" and sum(len(down) + len(up) for down, up in columns) < len(columns):
        return None
    for number, (_, up) in enumerate(columns, 1):
        if not up:
            return f"column {number} is empty, so the stock cannot be dealt"
    return None


def legal_moves(position: Position) -> list[Move]:
    """Every legal move, by source, count and target; then any removals; and the deal last."""
    candidates = [
        Move(source, target, count)
        for source, column in enumerate(require_position(position).columns, 1)
        for count in range(1, len(column.up) + 1)
        if column.up[-count:] in _RUNS
        for target in range(1, len(position.columns) + 1)
    ]
    candidates += map(removal, range(1, len(position.columns) + 1))
    return [move for move in [*candidates, DEAL] if refusal(position, move) is None]


def play(position: Position, move: Move | str) -> Position:
    """The position after a move. An illegal move raises `IllegalMoveError`."""
    return _after(position, [move if isinstance(move, Move) else parse_move(move)], "{reason}")


def replay(position: Position, moves: str | Iterable[Move | str]) -> Position:
    """The position after all the moves. The first illegal one is named in the error."""
    return _after(position, parse_moves(moves), _NUMBERED)


def _after(position: Position, moves: list[Move], complaint: str) -> Position:
    """Only the last position is built, because building one costs more than making a move."""
    columns: list[tuple[_Cards, _Cards]] = list(require_position(position).columns)
    stock, cleared = position.stock, list(position.cleared)
    leaving = cleared if position.rules.runs == "leave" else None
    for number, move in enumerate(moves, 1):
        try:
            reason = _refusal(columns, stock, position.rules, move)
        except TypeError:
            raise InputError("the Move or the Position is malformed: see parse_move") from None
        if reason:
            raise IllegalMoveError(complaint.format(number=number, move=move, reason=reason))
        if move.count:
            down, up = columns[move.source - 1]
            cards = up[-move.count :]
            columns[move.source - 1] = _settled(down, up[: -move.count], leaving)
            if move.target:
                down, up = columns[move.target - 1]
                columns[move.target - 1] = _settled(down, up + cards, leaving)
            else:
                cleared.append(cards[0][1])
        else:
            for index, card in enumerate(stock[: len(columns)]):
                down, up = columns[index]
                columns[index] = _settled(down, (*up, card), leaving)
            stock = stock[len(columns) :]
    return Position(
        rules=position.rules,
        columns=tuple([pair if type(pair) is Column else Column(*pair) for pair in columns]),
        stock=stock,
        cleared=tuple(sorted(cleared)),
    )


def settle(down: _Cards, up: _Cards, cleared: list[str]) -> Column:
    """Take finished runs off a column, adding their suits to `cleared`, and turn its top card."""
    return Column(*_settled(down, up, cleared))


def _settled(down: _Cards, up: _Cards, cleared: list[str] | None) -> tuple[_Cards, _Cards]:
    """`cleared` is None where runs stay."""
    while len(up) >= 13 and up[-13][0] == "K" and cleared is not None and up[-13:] in _FULL_RUNS:
        cleared.append(up[-1][1])
        up = up[:-13]
    return (down[:-1], down[-1:]) if down and not up else (down, up)


def why_no_win(position: Position, moves: str | Iterable[Move | str]) -> str | None:
    """Why the moves do not win the position, or None if they do."""
    try:
        moves = parse_moves(moves)
        end = _after(position, moves, _NUMBERED)
    except InputError as error:
        return str(error)
    return None if end.is_won else f"the game is not won after the last move, move {len(moves)}"
