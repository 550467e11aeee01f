"""Wins on seeds 1 to 1000 at 10^7 nodes. Exits with 1 if any falls below its floor.

scripts/python benchmarks/reach.py
"""

import sys

import spiderbank as sb

FLOORS = {"spider": {1: 1000, 2: 999, 4: 985}, "spiderette": {1: 980, 2: 955, 4: 900}}


def main() -> int:
    short = False
    for game, floors in FLOORS.items():
        for rate in sb.rates(game, floors, deals=1000, budget=10**7, jobs=None, progress=True):
            short |= rate.won < floors[rate.suits]
            print(
                f"{game}, {rate.suits} suits: {rate.won} won (floor {floors[rate.suits]}), "
                f"{rate.lost} lost, {rate.unknown} unknown"
            )
    return int(short)


if __name__ == "__main__":
    sys.exit(main())
