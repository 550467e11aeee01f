"""A short load test of a server that it starts itself on loopback. Linux only.

scripts/python benchmarks/load.py
"""

import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import click
from timing import peak_megabytes, spread_in_ms

import spiderbank as sb


def keep_asking(
    address: str, route: str, bodies: list[str], seconds: float
) -> list[tuple[int, float]]:
    connection, end = HTTPConnection(address), time.monotonic() + seconds
    replies: list[tuple[int, float]] = []
    while (start := time.monotonic()) < end:
        connection.request("POST", route, bodies[len(replies) % len(bodies)])
        response = connection.getresponse()
        response.read()
        replies.append((response.status, time.monotonic() - start))
    connection.close()
    return replies


def game_positions() -> list[str]:
    bank = sb.shipped_bank("spider", 4)
    return [
        json.dumps(sb.replay(bank.position(entry), entry.solution.split()[: index % 120]).to_dict())
        for index, entry in enumerate(bank.deals)
    ]


@click.command(help=__doc__)
@click.option("--seconds", default=5, type=click.IntRange(1, 60), help="For each of four phases.")
def main(seconds: int) -> None:
    bodies = game_positions()
    hard = [json.dumps(sb.deal("spider", 4, 14934, numbering="pysol").to_dict())]
    words = [sys.executable, "-m", "spiderbank", "serve", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = urlsplit(server.stdout.readline().split()[2]).netloc
            for callers, solvers in ((1, 0), (1, 1), (8, 1), (40, 1)):
                with ThreadPoolExecutor(callers + solvers) as pool:
                    for _ in range(solvers):
                        pool.submit(keep_asking, address, "/v1/solve", hard, seconds)
                    runs = [
                        pool.submit(keep_asking, address, "/v1/hint", bodies[n::callers], seconds)
                        for n in range(callers)
                    ]
                replies = [reply for run in runs for reply in run.result()]
                served = [took for status, took in replies if status == 200]
                click.echo(
                    f"{callers} asking for fair hints, {solvers} for a long solve: "
                    f"{len(served) / seconds:.0f} hints a second, {spread_in_ms(served)}, "
                    f"statuses {dict(Counter(status for status, _ in replies))}, "
                    f"peak {peak_megabytes(server.pid)} MB"
                )
        finally:
            server.kill()


if __name__ == "__main__":
    main()
