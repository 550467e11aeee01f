"""The long-lived filters: one JSON request a line in, one JSON reply a line out."""

import json
import sys
from collections.abc import Callable
from typing import Any

import click

from spiderbank._cli.deal import asked_by
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.boards import shows_suits
from spiderbank_solver.input.door import under
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.requests import echoed_id
from spiderbank_solver.input.text import read_lines

_NOT_JSON = "not valid JSON: - takes one JSON position a line, so give a typed board as FILE"


def run_filter(answer: Callable[[Any], dict[str, Any]], seed_options: dict[str, Any]) -> None:
    asked = asked_by(seed_options)
    for line in read_lines(sys.stdin.buffer):
        reply: dict[str, Any] = {}
        try:
            if isinstance(line, InputError):
                raise line
            if "{" not in line and shows_suits(line[:200]):
                raise InputError(_NOT_JSON)
            request = parse_json(line)
            reply = echoed_id(request)
            reply |= answer(under(request, asked))
        except InputError as error:
            reply["error"] = str(error)
        click.echo(json.dumps(reply))
