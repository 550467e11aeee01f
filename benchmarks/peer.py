"""Running the Rust solver of coolo/spider, the search that KPat uses, on our deals."""

import re
import resource
import subprocess
import tempfile
from pathlib import Path

import spiderbank as sb


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _peer_text(position: sb.Position) -> str:
    lines = [
        f"Play{index}: {' '.join([*(f'|{card}' for card in down), *up])}"
        for index, (down, up) in enumerate(position.columns)
    ]
    lines += [f"Deal{n}: {' '.join(position.stock[10 * n : 10 * n + 10])}" for n in range(5)]
    return "\n".join([*lines, "Off:", ""])


def peer_moves(position: sb.Position, output: str) -> list[sb.Move]:
    """Its moves name the first card moved by its height, and list the clearing of a run too."""
    moves = []
    for entry in output.split("- from: ")[1:]:
        fields = dict(re.findall(r"(?m)^    (\w+): (\w+)$", f"    from: {entry}"))
        if "off" not in fields:
            if "talon" in fields:
                move = sb.parse_move("deal")
            else:
                down, up = position.columns[int(fields["from"])]
                count = len(down) + len(up) - int(fields["index"])
                move = sb.Move(int(fields["from"]) + 1, int(fields["to"]) + 1, count)
            position = sb.play(position, move)
            moves.append(move)
    return moves


def solve_with_peer(binary: Path, position: sb.Position) -> tuple[int | None, float]:
    """The length of its win, if it has one that our rules accept, and its CPU seconds."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "deal.txt"
        path.write_text(_peer_text(position))
        arguments = ["--suits", str(position.suits), "--cap", "200", "--yaml", str(path)]
        before = _children_seconds()
        done = subprocess.run(
            [binary.resolve(), *arguments], capture_output=True, text=True, check=True
        )
        seconds = _children_seconds() - before
    try:
        moves = peer_moves(position, done.stdout)
    except sb.IllegalMoveError as error:
        print(f"the peer's win does not replay: {error}")
        return None, seconds
    return len(moves) if sb.replay(position, moves).is_won else None, seconds
