"""Rebuild the six shipped banks.

    scripts/python scripts/build_banks.py

Daily deals are picked by their place in a bank. A stronger solver would add seeds and so move
them, and therefore the seeds that are there stay: this only finds their solutions again, and keeps
whichever is shorter. A bank is playtested again if the player has changed. Delete a bank to have it
made anew.
"""

from dataclasses import replace

import spiderbank as sb
from spiderbank_bank.playtest.players import new_playtest
from spiderbank_bank.shipped import BANK_SIZE, FOLDER
from spiderbank_bank.storage import write_bank
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.game.catalog import GAMES, SUIT_COUNTS

_SHORTEN = 2
_GAMES_A_DEAL = {"spider": 20, "spiderette": 50}


def with_shorter_solution(bank: sb.Bank, entry: sb.Entry) -> sb.Entry:
    found = sb.solve(bank.position(entry), budget=bank.scans[-1].budget, shorten=_SHORTEN).solution
    is_shorter = found is not None and len(found.split()) < len(entry.solution.split())
    return replace(entry, solution=found) if found and is_shorter else entry


def main() -> None:
    for game in GAMES:
        for suits in SUIT_COUNTS:
            path = FOLDER / f"{game}-{suits}suit.json"
            if path.exists():
                bank = sb.read_bank(path)
                bank = replace(
                    bank, deals=tuple(with_shorter_solution(bank, e) for e in bank.deals)
                )
                require_sound(bank, path)
                write_bank(path, bank)
            else:
                sb.generate(
                    game,
                    suits,
                    count=BANK_SIZE,
                    out=FOLDER,
                    shorten=_SHORTEN,
                    jobs=None,
                    progress=True,
                )
            played, games = sb.read_bank(path).playtest, _GAMES_A_DEAL[game]
            is_stale = played is not None and played != new_playtest(
                sb.read_bank(path).rules, games
            )
            sb.playtest(path, games=games, force=is_stale, jobs=None, progress=True)
            print(path.name)


if __name__ == "__main__":
    main()
