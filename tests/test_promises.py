"""What programs and stored files rely on. Add to these lists and files; never change them."""

import inspect
import json
import shutil

import pytest
from support import CASES

import spiderbank as sb
from spiderbank._cli.main import cli
from spiderbank_bank.run import tasks
from spiderbank_bank.storage import bank_bytes
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.host.playing import grade_position

FORMAT_1 = CASES / "format-1"


def parameters(function):
    """Each as it would be declared, with a star before those that must be named."""
    return [
        "*" * (p.kind == p.KEYWORD_ONLY) + p.name + (f"={p.default!r}" * (p.default != p.empty))
        for p in inspect.signature(function).parameters.values()
        if p.name[0] != "_" and p.name != "self"
    ]


def public_surface():
    calls, members, flags = {}, {}, {}
    for name in sb.__all__:
        thing = getattr(sb, name)
        if not (inspect.isclass(thing) and issubclass(thing, Exception)):
            calls[name] = parameters(thing)
        if inspect.isclass(thing):
            own = sorted(m for m in {*vars(thing), *inspect.get_annotations(thing)} if m[0] != "_")
            members[name] = own + [f"is {base.__name__}" for base in thing.__mro__[1:-1]]
            methods = (m for m in own if inspect.isfunction(vars(thing).get(m)))
            calls |= {f"{name}.{method}": parameters(vars(thing)[method]) for method in methods}
    for name, command in cli.commands.items():
        described = (parameter.to_info_dict() for parameter in command.params)
        flags[name] = [
            f"{flag}={about['default']}" if about["default"] else flag
            for about in described
            for flag in about["opts"] + about["secondary_opts"]
            if flag[0] == "-"
        ]
    return {"calls": calls, "members": members, "flags": flags}


PROMISED = json.loads((CASES / "public.json").read_text())


@pytest.mark.parametrize("kind", ["members", "flags"])
def test_no_public_member_or_flag_goes_away_or_changes_its_default(kind):
    present = public_surface()[kind]
    for name, promised in PROMISED[kind].items():
        assert set(promised) <= set(present[name]), name


def test_public_classes_show_the_public_module():
    classes = [thing for name in sb.__all__ if inspect.isclass(thing := getattr(sb, name))]
    assert {thing.__module__ for thing in classes} == {"spiderbank"}


def test_arguments_keep_their_order_and_defaults_and_new_ones_are_optional():
    calls = public_surface()["calls"]
    for name, promised in PROMISED["calls"].items():
        by_place = [parameter for parameter in promised if parameter[0] != "*"]
        assert calls[name][: len(by_place)] == by_place, name
        assert set(promised) <= set(calls[name]), name
        assert all("=" in added for added in set(calls[name]) - set(promised)), name


@pytest.mark.parametrize("name", ["spiderette-1suit.json", "spiderette-4suit-explicit.json"])
def test_a_bank_of_format_1_opens_whole(name):
    bank = sb.read_bank(FORMAT_1 / name)
    assert sb.verify(bank) == []
    assert json.loads(bank_bytes(bank)) == json.loads((FORMAT_1 / name).read_text())


def test_a_bank_of_format_2_opens_whole_and_its_game_keeps_its_deals_and_grades():
    """A game of one's own borrows the grader's weights, so a new lender must not change them."""
    path = CASES / "format-2" / "web-2suit-short-stay.json"
    bank = sb.read_bank(path)
    assert (sb.verify(bank), bank_bytes(bank)) == ([], path.read_bytes())
    assert all(grade_position(bank.position(entry)) == entry.grade for entry in bank.deals)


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


@pytest.mark.parametrize("name", READY)
def test_the_grader_still_gives_the_grades_that_were_stored(name):
    bank = sb.read_bank(name)
    assert all(grade_position(bank.position(entry)) == entry.grade for entry in bank.deals[:8])
