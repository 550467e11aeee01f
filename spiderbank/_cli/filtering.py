"""The long-lived filters: one JSON request a line in, one JSON reply a line out."""

import json
import sys
from collections.abc import Callable
from typing import Any

import click

from solver.errors import InputError
from solver.reading import parse_json, read_lines
from solver.requests import echoed_id


def run_filter(answer: Callable[[Any], dict[str, Any]]) -> None:
    for line in read_lines(sys.stdin.buffer):
        reply: dict[str, Any] = {}
        try:
            if isinstance(line, InputError):
                raise line
            request = parse_json(line)
            reply = echoed_id(request)
            reply |= answer(request)
        except InputError as error:
            reply["error"] = str(error)
        click.echo(json.dumps(reply))
