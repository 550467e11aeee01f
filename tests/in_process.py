"""Helpers for tests of banks that need no process of their own."""

import json
import shlex
from dataclasses import replace

import jsonschema
from click.testing import CliRunner
from support import ROOT

import spiderbank as sb
from spiderbank._cli.main import cli


def say(words, *more):
    """What the command prints. A refusal comes as its InputError."""
    arguments = [*shlex.split(words), *map(str, more)]
    if any(parameter.name == "jobs" for parameter in cli.commands[arguments[0]].params):
        arguments[1:1] = ["--jobs", "1"]
    done = CliRunner().invoke(cli, arguments, standalone_mode=False, catch_exceptions=False)
    assert not done.return_value, done.output
    return done.stdout


def validated(kind, data):
    schema = json.loads((ROOT / "spiderbank" / "schemas" / f"{kind}.schema.json").read_text())
    jsonschema.validate(data, schema)
    return data


def exported(folder, kind):
    (path,) = folder.glob(f"*{kind}.json")
    return validated(kind, json.loads(path.read_text()))


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def first_deals(game, suits, count):
    """The start of a ready-made bank, as a bank."""
    bank = sb.shipped_bank(game, suits)
    return replace(bank, deals=bank.deals[:count], dropped=len(bank.deals) - count)


def own_bank(folder, seeds, ids=None, **settings):
    """An explicit bank of these one-suit Spiderette deals. Seeds 50 to 54 can be won."""
    lines = [
        json.dumps(sb.deal("spiderette", 1, seed).to_dict() | ({"id": ids[place]} if ids else {}))
        for place, seed in enumerate(seeds)
    ]
    folder.mkdir(exist_ok=True)
    (folder / "deals.jsonl").write_text("\n".join(lines))
    deals = sb.read_deals(folder / "deals.jsonl")
    return sb.generate_from(deals, out=folder, force=True, shorten=0, **settings)[0].path
