"""Playtests, and the levels that are drawn from them."""

import hashlib
import json
import re
import shutil
import subprocess
from dataclasses import replace
from statistics import median_low

import pytest
from in_process import exported, own_bank, say, snapshot, validated
from support import CASES, ROOT, edited, program

import spiderbank as sb
from spiderbank_bank.playtest import players
from spiderbank_bank.shipped import FIRST_SIX, shipped_banks
from spiderbank_bank.storage import bank_bytes
from spiderbank_solver.host.playing import play_varied
from spiderbank_solver.limits import never_stop

GAMES = 5


@pytest.fixture(scope="module")
def tested(bank_file, tmp_path_factory):
    path = tmp_path_factory.mktemp("tested") / bank_file.name
    shutil.copy(bank_file, path)
    assert "5 games a deal by player 'lookahead-" in say(f"playtest --games {GAMES}", path)
    return path


def test_chance_is_the_share_won_and_par_the_median_score(tested, bank_file):
    bank, plain = sb.read_bank(tested), sb.read_bank(bank_file)
    validated("bank", json.loads(tested.read_text()))
    for entry, before in zip(bank.deals, plain.deals, strict=True):
        assert replace(entry, chance=None, par=None, fair_solution=None) == before
        start, budget = bank.position(entry), bank.playtest.budget
        lines = [play_varied(start, k, budget=budget, pause=never_stop) for k in range(5)]
        scores = [900 - len(line) for line in lines if line]
        assert (entry.chance, entry.par) == (len(scores) / 5, median_low(scores or [None]))
        if scores:
            game = sb.Game(start)
            for move in entry.fair_solution.split():
                game.play(move)
            assert (game.position.is_won, game.score) == (True, entry.par)
    assert len({entry.chance for entry in bank.deals}) > 2
    assert (sb.verify(bank), list(tested.parent.iterdir())) == ([], [tested])


def test_every_way_gives_the_same_bytes(tested, tmp_path):
    say(
        f"generate --game spiderette --suits 2 --count 5 --playtest --games {GAMES} --out", tmp_path
    )
    (grown,) = sb.generate("spiderette", 2, count=12, out=tmp_path)
    assert grown.path.read_bytes() == tested.read_bytes()
    sb.playtest(grown.path, force=True, jobs=2)
    assert grown.path.read_bytes() == tested.read_bytes()


def test_a_playtest_goes_on_where_it_stopped(tested, bank_file, tmp_path, monkeypatch):
    path, play, played = shutil.copy(bank_file, tmp_path), players.play_position, []

    def counting(*arguments):
        played.append(arguments)
        if len(played) == 8:
            raise KeyboardInterrupt
        return play(*arguments)

    monkeypatch.setattr(players, "play_position", counting)
    monkeypatch.setattr("spiderbank_bank.run.tasks.TASK_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        sb.playtest(path, games=GAMES)
    assert sb.read_bank(path) == sb.read_bank(bank_file)
    sb.playtest(path, games=GAMES)
    assert (len(played), list(snapshot(tmp_path).values())) == (13, [tested.read_bytes()])


def test_min_chance_collects_only_such_deals_and_accounts_for_the_rest(tested, tmp_path):
    entries = sb.read_bank(tested).deals
    least = median_low(entry.chance for entry in entries if entry.chance)
    wanted = tuple(entry for entry in entries if entry.chance >= least)
    settings = {"count": len(wanted), "games": GAMES, "out": tmp_path}
    (made,) = sb.generate("spiderette", 2, min_chance=least, **settings)
    assert (made.bank.deals, sb.verify(made.path)) == (wanted, [])
    assert made.bank.scans[0].low_chance == entries.index(wanted[-1]) + 1 - len(wanted) > 0
    assert sb.read_bank(sb.select(tested, min_chance=least, out=tmp_path / "b")).deals == wanted
    with pytest.raises(sb.InputError, match=f"made with --min-chance {least}"):
        sb.generate("spiderette", 2, **settings)


def test_selecting_by_chance_and_par(tested, tmp_path):
    entries = sb.read_bank(tested).deals
    for key in ("chance", "par"):
        path = sb.select(tested, sort=key, max_chance=0.8, out=tmp_path, force=True)
        expected = sorted((getattr(e, key) or 0 for e in entries if e.chance <= 0.8), reverse=True)
        assert [getattr(entry, key) or 0 for entry in sb.read_bank(path).deals] == expected


def test_a_later_player_changes_nothing_stored(tested, tmp_path, monkeypatch):
    path = shutil.copy(tested, tmp_path)
    monkeypatch.setattr(players, "player_name", lambda *_: "lookahead-99")
    sb.playtest(path)
    sb.generate("spiderette", 2, count=12, out=tmp_path)
    with pytest.raises(sb.InputError, match="playtested with --games 5"):
        sb.playtest(path, games=6)
    with pytest.raises(sb.InputError, match="a worker has player lookahead-99"):
        players.check_player(sb.read_bank(path).rules, sb.read_bank(path).playtest)
    assert list(snapshot(tmp_path).values()) == [tested.read_bytes()]
    assert sb.playtest(path, force=True, games=1).playtest.player == "lookahead-99"


def first_win(data):
    return next(entry for entry in data["deals"] if entry["chance"])


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda d: first_win(d).update(fair_solution="deal"), "its fair solution: the game is not"),
        (lambda d: first_win(d).update(par=900), "short of its par of 900"),
        (lambda d: first_win(d).pop("par"), "lacks a par or a fair solution"),
        (lambda d: first_win(d).update(chance=0), "though its chance is 0"),
        (lambda d: first_win(d).pop("chance"), "it has no chance"),
        (lambda d: d["playtest"].update(min_chance=1), "its chance is below 1"),
    ],
)
def test_verify_checks_a_playtest(tested, tmp_path, change, fault):
    assert fault in sb.verify(edited(tested, tmp_path / "bank.json", change))[0]


def test_keys_of_these_names_that_a_user_added_are_still_theirs(bank_file, tmp_path):
    def add(data):
        data |= {"playtest": "by Friday", "selection": [1]}
        data["deals"][0] |= {"par": "3 minutes", "chance": 80}

    bank = sb.read_bank(path := edited(bank_file, tmp_path / "bank.json", add))
    assert (json.loads(bank_bytes(bank)), sb.verify(bank)) == (json.loads(path.read_text()), [])
    with pytest.raises(sb.InputError, match='a key "chance" of your own'):
        sb.playtest(path)


def test_a_playtested_selection_and_its_exports_of_format_1_open_whole(tmp_path):
    path = CASES / "format-1" / "spiderette-1suit-playtested.json"
    bank = sb.read_bank(path)
    assert (bank_bytes(bank), sb.verify(bank)) == (path.read_bytes(), [])
    assert bank.dropped and bank.playtest and bank.deals[0].par
    shutil.copy(path.with_name("levels.json"), tmp_path)
    sb.export(bank, out=tmp_path, levels=2)
    for name in ("levels.json", "spiderette-1suit.pars.json"):
        assert (tmp_path / name).read_bytes() == path.with_name(name).read_bytes()


def test_the_ready_made_banks_are_of_today_s_players_and_keep_their_deals_and_grades():
    def digest(names):
        kept = [[(e.seed, e.grade, e.tier) for e in b.deals[:1000]] for b in shipped_banks(names)]
        return hashlib.sha256(repr(kept).encode()).hexdigest()[:16]

    for bank in shipped_banks():
        assert bank.playtest == players.new_playtest(bank.rules, bank.playtest.games)
    assert digest(FIRST_SIX) == "dbea05ec2be15bb9"
    assert (
        digest(["spider-3suit", "wisp-4suit", "simple-simon-4suit", "open-spider-4suit"])
        == "00a3031573fa27ad"
    )


def test_levels_of_one_graded_bank_need_no_playtest(bank_file, tested, tmp_path, caplog):
    sb.export(bank_file, out=tmp_path, levels=12, curve="rising")
    by_grade = sorted(sb.read_bank(bank_file).deals, key=lambda entry: entry.grade)
    assert [x["seed"] for x in exported(tmp_path, "levels")["levels"]] == [e.seed for e in by_grade]
    other = sb.playtest(own_bank(tmp_path, [50]), games=1)
    later = replace(other, playtest=replace(other.playtest, player="lookahead-99"))
    for banks, count, cause in (
        ([bank_file], 13, "but there are 12"),
        ([bank_file, other], 3, "playtest spiderette-2suit first"),
    ):
        with pytest.raises(sb.InputError, match=cause):
            sb.export(banks, out=tmp_path / "more", levels=count)
    sb.export([tested, later], out=tmp_path / "mixed", levels=3)
    assert "different players" in caplog.text


def test_levels_keep_their_deals_unless_forced(tmp_path):
    out = tmp_path / "out"
    sb.export(own_bank(tmp_path, [50, 51, 52]), out=out, levels=3)
    before, grown = exported(out, "levels"), own_bank(tmp_path, [50, 51, 52, 53, 54])
    sb.export(grown, out=out, levels=3)
    assert exported(out, "levels") == before
    with pytest.raises(sb.InputError, match="it has 3 levels, more than 2; use --force"):
        sb.export(grown, out=out, levels=2)
    with pytest.raises(sb.InputError, match=r"the deal of level \d has other cards"):
        sb.export(own_bank(tmp_path, [51, 50, 52, 53]), out=out)
    sb.export(grown, out=out, levels=2, force=True)
    assert len(exported(out, "levels")["levels"]) == 2


def test_a_game_s_own_levels_file_is_left_alone(bank_file, tmp_path):
    (tmp_path / "levels.json").write_text("[1]")
    sb.export(bank_file, out=tmp_path)
    with pytest.raises(sb.InputError, match="wrong kind of file"):
        sb.export(bank_file, out=tmp_path, levels=3)
    assert (tmp_path / "levels.json").read_text() == "[1]"


@pytest.mark.slow
def test_the_walk_through_runs_at_a_small_size(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / "walk-through.md").read_text().replace("\\\n", "")
    commands = re.findall(r"^scripts/run (.*)", text, re.MULTILINE)
    for words in commands:
        small = words.replace("--count 700", "--count 40 --games 3")
        say(small.replace("--levels 500", "--levels 20").replace("--levels 520", "--levels 25"))
    levels = exported(tmp_path / "assets" / "levels", "levels")["levels"]
    dates = exported(tmp_path / "assets" / "daily", "daily")["dates"]
    assert (len(levels), len(dates) >= 7) == (25, True)
    assert not {level["seed"] for level in levels if level["suits"] == 2} & {*dates.values()}


READERS = """
const kit = await import(process.argv[1]);
const attempt = ([name, ...values]) => {
  try { return kit[name](...values); } catch (error) { return error.message; }
};
let input = "";
for await (const chunk of process.stdin) input += chunk;
console.log(JSON.stringify(JSON.parse(input).map(attempt)));
"""


def kit(*calls):
    module = (ROOT / "spiderbank" / "web" / "kit" / "banks.js").as_uri()
    words = [program("node"), "--input-type=module", "--eval", READERS, module]
    return json.loads(subprocess.check_output(words, input=json.dumps(calls), text=True))


def test_the_kit_reads_levels_pars_weeks_and_ids(tested, tmp_path):
    seeded = sb.read_bank(tested)
    week = sorted(entry.tier for entry in seeded.deals[:7])
    sb.export(seeded, out=tmp_path / "a", levels=5, daily="2099-01-01", week=week)
    own = own_bank(tmp_path, [50, 51], ids=["a", "b"])
    sb.export(own, out=tmp_path / "cards", levels=2)
    sb.export(own, out=tmp_path / "ids", levels=2, ids=True)
    levels, pars, calendar = (exported(tmp_path / "a", k) for k in ("levels", "pars", "daily"))
    ids, entries = exported(tmp_path / "ids", "ids"), {entry.seed: entry for entry in seeded.deals}
    listed, last, missing, par, no_par, key, tier, keys, no_deal, own_level, no_level = kit(
        ["listLevels", levels],
        ["levelDeal", levels, 5],
        ["levelDeal", levels, 6],
        ["findPar", pars, seeded.deals[0].seed],
        ["findPar", pars, "constructor"],
        ["dailyKey", calendar, "2027-01-03"],
        ["weekdayTier", calendar, "2027-01-03"],
        ["listDeals", ids],
        ["findDeal", ids, "a"],
        ["levelDeal", exported(tmp_path / "cards", "levels"), 1],
        ["levelDeal", exported(tmp_path / "ids", "levels"), 1],
    )
    assert [level["key"] for level in listed] == [level["seed"] for level in levels["levels"]]
    assert last == listed[4] | {"position": sb.deal("spiderette", 2, last["key"]).to_dict()}
    assert (last["number"], last["par"]) == (5, entries[last["key"]].par)
    assert missing == "there is no level 6: they run from 1 to 5"
    assert par == {"par": seeded.deals[0].par, "chance": seeded.deals[0].chance}
    assert no_par == {"par": None, "chance": None}
    assert entries[key].tier == tier == week[6] != week[0]  # that date is a Sunday
    assert [deal["key"] for deal in keys] == ["a", "b"]
    seed = {"a": 50, "b": 51}[own_level["key"]]
    assert own_level["position"] == sb.deal("spiderette", 1, seed).to_dict()
    assert "holds no cards" in no_deal == no_level
