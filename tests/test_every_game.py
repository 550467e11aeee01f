"""Every named game, and one of a studio's own, through every command and route."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from in_process import exported, say, validated
from support import call, serving

import spiderbank as sb
from spiderbank._cli.main import cli
from spiderbank_bank.calibrating import quartiles
from spiderbank_solver.game.catalog import NAMED_GAMES, READY

OWN = {
    "name": "web",
    "heights": [4, 4, 3, 0, 3, 4],
    "face_down": [2, 1, 0, 0, 1, 2],
    "pack": "SSH",
    "deal": "short",
    "runs": "stay",
}
GAMES = {
    "spider-3suit": "--game spider --suits 3",
    "spiderette-1suit-short-stay": "--game spiderette --suits 1 --deal short --runs stay",
    "wisp-4suit": "--game wisp",
    "simple-simon-4suit": "--game simple-simon",
    "open-spider-4suit": "--game open-spider",
    "web-2suit-short-stay": "--rules web.json",
}


@pytest.fixture(autouse=True)
def _in_a_folder_with_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("web.json").write_text(json.dumps(OWN))


def test_no_named_game_is_left_out():
    assert {words.split()[1] for words in GAMES.values()} == {*NAMED_GAMES, "web.json"}


@pytest.mark.parametrize(("name", "game"), GAMES.items(), ids=GAMES)
def test_a_game_goes_through_every_command(name, game):
    used, is_own = set(), name.startswith("web")

    def run(words):
        used.add(words.split()[0])
        return say(words)

    def reply(words):
        return json.loads(run(f"{words} --json"))

    run(f"generate {game} --count 2 --no-grade --budget 2e5 --out banks")
    run(f"generate {game} --count 1 --start-seed 500 --no-grade --budget 2e5 --out later")
    run(f"merge banks/{name}.json later/{name}.json --out all")
    path = Path("all", f"{name}.json")
    run(f"grade {path}")
    run(f"playtest {path} --games 2")
    assert "ok, 3 deals" in run(f"verify {path}")
    validated("bank", json.loads(path.read_text()))
    bank = sb.read_bank(path)
    entry, rules = bank.deals[0], bank.rules
    assert all(each.grade is not None and (each.tier is None) == is_own for each in bank.deals)

    dealt = validated("position", reply(f"deal {game} --seed {entry.seed}"))
    position = sb.parse_position(dealt)
    assert (position, position.rules) == (bank.position(entry), rules)
    Path("deal.json").write_text(json.dumps(dealt))
    Path("board.txt").write_text(run(f"deal {game} --seed {entry.seed}"))
    for source in (f"{game} --seed {entry.seed}", "deal.json", f"board.txt {game}"):
        solution = reply(f"solve {source}")["solution"]
        assert solution.count("-out") == len(rules.pack) * (rules.runs == "stay")
        assert sb.replay(position, solution).is_won
        assert "Won in" in run(f"replay {source} --moves '{solution}'")
    review = reply(f"review deal.json --budget 2e5 --moves '{solution}'")
    assert (review["status"], review["chances"] is None) == ("won", is_own)
    for mode in ("fair", "peek", "solve"):
        hinted = reply(
            f"hint deal.json --mode {mode} --budget {2e5 if mode == 'solve' else 500:.0f}"
        )
        assert {hint["move"] for hint in hinted["hints"]} == set(map(str, sb.legal_moves(position)))
        assert ("chance" in hinted) == (mode == "fair" and not is_own)

    run(f"generate --from deal.json {game} --out own")
    (own,) = map(sb.read_bank, Path("own").glob("*.json"))
    assert (own.rules, own.deals[0].position, sb.verify(own)) == (rules, position, [])
    (rate,) = reply(
        f"rates {game} --deals 1 --start-seed {entry.seed} --player fair --hint-budget 50"
    )
    assert (rate["won"], rate.get("rules")) == (1, dealt.get("rules"))
    if is_own:
        with pytest.raises(sb.InputError, match="web-2suit has no ready-made bank"):
            run(f"pick {game}")
    else:
        picked = reply(f"pick {game} --tier hard")
        start = sb.parse_position(picked["position"])
        assert (start.rules, sb.replay(start, picked["solution"]).is_won) == (rules, True)

    Path("web.json").unlink()  # a bank needs no rules file
    assert reply(f"info {path}")[0].get("rules") == dealt.get("rules")
    assert f"3 deals of {rules.suits}-suit" in run(f"info {path}")
    assert len(run(f"table {path}").splitlines()) == 4
    run(f"select {path} --sort chance --count 2 --out chosen")
    assert sb.read_bank(f"chosen/{name}.json").rules == rules
    run(f"export {path} --out assets --levels 2 --daily 2099-01-01")
    run(f"export {path} --out cards --cards")
    files = [exported(Path("assets"), kind) for kind in ("seeds", "solutions", "pars", "daily")]
    files += [exported(Path("assets"), "levels")["levels"][0], exported(Path("cards"), "cards")]
    assert [file.get("rules") for file in files] == [dealt.get("rules")] * 6
    assert files[-1]["deals"][0]["position"] == dealt
    Path("plays.csv").write_text(
        "seed,plays,wins\n" + "".join(f"{e.seed},9,4\n" for e in bank.deals)
    )
    run(f"results {path} plays.csv")
    assert (sb.read_bank(path).rules, sb.read_bank(path).deals[0].plays) == (rules, 9)
    run(f"export {path} --site site")
    # The first three have the tests below, and the last takes no game.
    assert set(cli.commands) - used == {"calibrate", "serve", "play", "sdk"}


@pytest.mark.slow
def test_every_game_goes_through_every_route():
    queries = [f"game={rules.name}&suits={rules.suits}" for rules in READY.values()]
    queries += ["game=wisp&deal=short&runs=stay", f"rules={quote(json.dumps(OWN))}"]
    (made,) = sb.generate(None, None, rules=OWN, count=1, out="banks")
    with serving(f"play {made.path} --no-open") as (_, url):
        assert call(f"{url}banks/{made.bank.name}.seeds.json")[1]["rules"]["pack"] == "SSH"
        for query in queries:
            status, picked, _ = call(f"{url}v1/pick?{query}&date=2027-01-01")
            assert status == (422 if "rules" in query else 200)
            seed = picked.get("seed", made.bank.deals[0].seed)
            dealt = call(f"{url}v1/deal?{query}&seed={seed}")[1]
            position = sb.parse_position(dealt)
            played = dealt | {"moves": str(sb.legal_moves(position)[0])}
            assert call(f"{url}v1/review?budget=99", played)[1]["length"] == 1
            assert dealt == picked.get("position", sb.deal(None, None, seed, rules=OWN).to_dict())
            assert sb.replay(position, call(f"{url}v1/solve", dealt)[1]["solution"]).is_won
            assert (
                call(f"{url}v1/hint?budget=99", dealt)[1] == sb.hint(position, budget=99).to_dict()
            )


def test_calibrating_gives_tiers_and_a_chance_to_new_banks_and_old():
    with pytest.raises(sb.InputError, match="no tiers yet"):
        say("generate --rules web.json --tier easy")
    for folder in ("grown", "graded"):
        assert "until the game is calibrated" in say(
            f"generate --rules web.json --count 4 --out {folder}"
        )
    say("calibrate --rules web.json --deals 12 --games 3")
    rules = json.loads(Path("web.json").read_text())
    assert (rules.items() > OWN.items(), list(Path().glob("*.progress"))) == (True, [])
    (sample,) = sb.generate(None, None, rules=rules, count=12, start_seed=100_000, out="sample")
    assert list(sb.info(sample.bank)["tiers"].values()) == [3, 3, 3, 3]
    assert sb.hint(sb.deal("web", 2, 1, rules=rules), budget=500).chance is not None

    for folder in ("grown", "fresh"):
        say(f"generate --rules web.json --count 4 --out {folder}")
    say("grade graded/web-2suit-short-stay.json --rules web.json")
    banks = {Path(each, sample.path.name).read_bytes() for each in ("grown", "graded", "fresh")}
    assert len(banks) == 1
    assert sb.generate(None, None, rules=OWN, count=5, out="grown")[0].bank.deals[-1].tier

    say("calibrate --rules web.json --deals 4 --games 0")
    assert json.loads(Path("web.json").read_text()) == rules
    say("calibrate --rules web.json --deals 4 --games 0 --force")
    with pytest.raises(sb.InputError, match="another calibration"):
        say("generate --rules web.json --count 6 --out grown")


def test_calibrating_replaces_no_other_file_and_no_ready_game_s_tiers():
    with pytest.raises(sb.InputError, match=r"web\.json is not this game's"):
        say("calibrate --game wisp --suits 1 --out web.json")
    with pytest.raises(sb.InputError, match="wisp-4suit comes calibrated"):
        say("calibrate --game wisp --out wisp.json")
    assert json.loads(Path("web.json").read_text()) == OWN


def test_equal_grades_go_to_the_easier_tier():
    assert quartiles([4, 1, 3, 2]) == (2, 3, 4)
    assert quartiles([0, 0, 0, 5]) == (5, 5, 5)
    assert min(quartiles([0] * 8)) > 100


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (OWN | {"wraps": True}, "", "'wraps' is not a rule that we know"),
        (OWN | {"heights": [1] * 11, "face_down": [0] * 11}, "", "the limits are 2 and 10"),
        (OWN | {"pack": "S" * 9}, "", "over the limit of 104"),
        (OWN | {"name": "spider"}, "", 'a "name" of its own'),
        ([OWN], "", "must be a JSON object"),
        (OWN, "--runs leave", "stated both as 'stay' and as 'leave'"),
        (OWN, "--game wisp", "the game is wisp, but the rules are those of web"),
        (OWN, "--suits 4", "has 2 suits, not 4"),
        (OWN, "--numbering pysol", "the pysol numbering has only"),
    ],
)
def test_rules_that_cannot_be_followed_are_refused(content, options, cause):
    Path("web.json").write_text(json.dumps(content))
    with pytest.raises(sb.InputError, match=cause):
        say(f"deal --seed 1 --rules web.json {options}")


def test_options_give_a_position_the_rules_that_it_leaves_unsaid():
    dealt = sb.deal("spiderette", 1, 1).to_dict()
    lines = [dealt, dealt | {"rules": {"deal": "short"}}, dealt | {"rules": {"runs": "leave"}}]
    text = "\n".join(json.dumps(line | {"solution": "deal"}) for line in lines)
    output = CliRunner().invoke(cli, "replay - --runs stay", input=text).stdout
    plain, short, leaving = map(json.loads, output.splitlines())
    assert plain["position"]["rules"] == {"deal": "strict", "runs": "stay"}
    assert short["position"]["rules"] == {"deal": "short", "runs": "stay"}
    assert leaving == {"error": "\"runs\" is 'leave' in the position, and 'stay' in the options"}
