"""What programs and stored files rely on. Add to these lists and files; never change them."""

import inspect
import json
import shutil

import pytest
from support import CASES

import spiderbank as sb
from bank import tasks
from bank.grading import grade_position
from bank.storage import bank_bytes
from spiderbank._cli.main import cli

FORMAT_1 = CASES / "format-1"


def public_surface():
    surface = {}
    for name in sb.__all__:
        thing = getattr(sb, name)
        if inspect.isclass(thing):
            members = {*vars(thing), *inspect.get_annotations(thing)}
            surface[name] = sorted(member for member in members if member[0] != "_")
        else:
            surface[name] = list(inspect.signature(thing).parameters)
    for name, command in cli.commands.items():
        surface[f"spiderbank {name}"] = [
            flag for p in command.params for flag in p.opts + p.secondary_opts if flag[0] == "-"
        ]
    return surface


def test_no_public_name_argument_or_flag_goes_away():
    surface = public_surface()
    for name, promised in json.loads((CASES / "public.json").read_text()).items():
        assert set(promised) <= set(surface[name]), name


@pytest.mark.parametrize("name", ["spiderette-1suit.json", "spiderette-4suit-explicit.json"])
def test_a_bank_of_format_1_opens_whole(name):
    bank = sb.read_bank(FORMAT_1 / name)
    assert sb.verify(bank) == []
    assert json.loads(bank_bytes(bank)) == json.loads((FORMAT_1 / name).read_text())


def test_a_progress_file_of_format_1_is_taken_up(tmp_path, monkeypatch):
    (journal,) = FORMAT_1.glob("*.progress")
    shutil.copy(journal, tmp_path)
    monkeypatch.setattr(tasks, "solve_checked", lambda *_, **__: pytest.fail("solved again"))
    (result,) = sb.generate("spiderette", 1, count=3, out=tmp_path)
    assert result.bank == sb.read_bank(FORMAT_1 / "spiderette-1suit.json")


def test_a_calendar_of_format_1_keeps_its_dates(tmp_path):
    name = "spiderette-1suit.daily.json"
    shutil.copy(FORMAT_1 / name, tmp_path)
    sb.export(sb.shipped_bank("spiderette", 1), out=tmp_path, daily="2027-01-01")
    old, new = (json.loads((folder / name).read_text())["dates"] for folder in (FORMAT_1, tmp_path))
    assert old.items() < new.items()


@pytest.mark.parametrize("game", ["spider", "spiderette"])
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_grader_still_gives_the_grades_that_were_stored(game, suits):
    bank = sb.shipped_bank(game, suits)
    assert all(grade_position(bank.position(entry)) == entry.grade for entry in bank.deals[:8])
