import http.client
import json
import select
import signal
from collections import defaultdict
from urllib.parse import urlsplit

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import call, refused, sample_positions, serving, wait_until

import spiderbank as sb

POSITION = sb.deal("spiderette", 2, 1)
BODY = POSITION.to_dict()
ENDLESS = sb.deal("spider", 4, 14934, numbering="pysol").to_dict()


@pytest.fixture(scope="module")
def url():
    with serving("serve --cors HTTPS://game.example/ --queue 1 --max-budget 1e11") as (_, address):
        yield address


def test_routes_give_what_the_library_gives(url):
    assert call(f"{url}health")[:2] == (200, {"status": "ok", "version": sb.__version__})
    assert call(f"{url}v1/deal?game=spiderette&suits=2&seed=1")[1] == BODY
    daily = sb.pick_deal("spider", 4, tier="hard", date="2027-03-01")
    assert call(f"{url}v1/pick?suits=4&tier=hard&date=2027-03-01")[1] == daily.to_dict()
    assert call(f"{url}v1/solve", BODY | {"id": 3})[1] == {"id": 3} | sb.solve(POSITION).to_dict()
    for mode in ("fair", "peek", "solve"):
        expected = sb.hint(POSITION, mode=mode, moves="deal").to_dict()
        assert call(f"{url}v1/hint?mode={mode}", BODY | {"moves": "deal"})[1] == expected
        assert call(f"{url}v1/hint", BODY | {"moves": ["deal"], "mode": mode})[1] == expected
    reply = call(f"{url}v1/hint?budget=0", BODY | {"select": {"from": 6}})[1]
    assert reply["best"] == str(sb.best_destination(POSITION, 6)) != "None"


@pytest.mark.parametrize(
    ("query", "suits", "seed", "numbering"),
    [
        ("seed=12345678901234567891&numbering=pysol", 4, 12345678901234567891, "pysol"),
        ("seed=%23ms40000&numbering=PySol&suits=2", 2, 40000, "pysol-ms"),
        ("seed=7&numbering=kpat", 2, 7, "kpat"),
        ("seed=%2B7.0", 1, 7, "spiderbank"),
        ("seed=1_0", 1, 10, "spiderbank"),
    ],
)
def test_a_seed_is_read_exactly(url, query, suits, seed, numbering):
    expected = sb.deal("spider", suits, seed, numbering=numbering).to_dict()
    assert call(f"{url}v1/deal?{query}")[1] == expected


def test_the_openapi_page_lists_the_routes(url):
    paths = call(f"{url}openapi.json")[1]["paths"]
    assert set(paths) == {"/health", "/v1/deal", "/v1/pick", "/v1/hint", "/v1/solve", "/v1/review"}
    assert b"openapi.json" in call(f"{url}docs")[1]


def closed(schema):
    """The published schemas leave room for later keys. These allow only what is declared."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    shut = {"additionalProperties": False} if "properties" in schema else {}
    return {key: closed(part) for key, part in schema.items()} | shut


@pytest.fixture(scope="module")
def contract(url):
    return closed(call(f"{url}openapi.json")[1])


def hold_to(contract, described, data):
    """Checks the data, and gives the name of the schema that it was held to."""
    schema = described["content"]["application/json"]["schema"]
    jsonschema.Draft202012Validator(schema | {"components": contract["components"]}).validate(data)
    return schema["$ref"].rpartition("/")[2]


def operation(contract, route):
    (described,) = contract["paths"]["/" + route.partition("?")[0]].values()
    return described


def exchanges():
    """Requests that between them use every key, and draw every key of every reply."""
    line = sb.solve(POSITION).solution
    lost = BODY | {"moves": ["deal"] * 4, "mode": "solve", "budget": 10**5}
    ending = BODY | {"moves": line.split()[:-1], "line": line.split()[-1:], "relaxed": False}
    seen = [{"down": len(down), "up": list(up)} for down, up in POSITION.columns]
    finished = {"columns": [{"up": [f"{rank}C" for rank in "KQJT98765432A"]}] + [{"up": []}] * 6}
    return [
        ("health", None),
        ("v1/deal?seed=1&relaxed=true", None),
        ("v1/deal?seed=1&runs=stay", None),
        ("v1/hint?budget=0", BODY | {"rules": {"deal": "short", "runs": "leave"}}),
        ("v1/solve?budget=1", BODY | {"rules": {"deal": "short", "runs": "leave"}}),
        ("v1/deal", None),
        ("v1/pick", None),
        ("v1/hint", BODY | {"id": "a", "select": {"from": 6, "count": 1}, "cleared": []}),
        ("v1/hint?mode=peek&budget=0", BODY | {"select": {"from": 1}}),
        ("v1/hint?mode=solve", ending),
        ("v1/hint?mode=solve", BODY | {"moves": line}),
        ("v1/hint?mode=solve&budget=1", BODY),
        ("v1/hint", lost | {"solution": line}),
        ("v1/hint", BODY | {"id": 1, "moves": "1-1"}),
        ("v1/solve", ending | {"id": 1.5, "shorten": 1, "cleared": []}),
        ("v1/solve", BODY | {"budget": 1}),
        ("v1/hint", {"columns": seen, "deals_left": 4}),
        ("v1/hint", finished | {"deals_left": 0}),
        ("v1/solve", finished | {"deals_left": 0}),
        ("v1/review", BODY | {"moves": line, "id": 2, "relaxed": False, "cleared": []}),
        ("v1/review", BODY | {"moves": "deal " * 4, "solution": line, "budget": 10**5}),
        ("v1/review", BODY | {"moves": "deal", "rules": {"deal": "short", "runs": "leave"}}),
        ("v1/review", finished | {"deals_left": 0, "moves": [], "first_column": 0}),
    ]


def test_real_requests_and_replies_have_the_declared_keys_and_no_others(url, contract):
    seen = defaultdict(set)
    for route, body in exchanges():
        status, reply, _ = call(url + route, body)
        described = operation(contract, route)
        seen[hold_to(contract, described["responses"][str(status)], reply)] |= set(reply)
        seen["Hint"].update(*reply.get("hints", ()))
        seen["Mistake"].update(*reply.get("mistakes", ()))
        seen["BadLuck"].update(*reply.get("bad_luck", ()))
        seen["TurningPoint"].update(reply.get("turning_point") or ())
        seen["Win"].update(reply.get("win") or ())
        if body:
            seen[hold_to(contract, described["requestBody"], body)] |= set(body)
    seen["Position"].add("cleared")  # only a position with ?? cards is written with it
    schemas = contract["components"]["schemas"]
    assert seen == {name: set(schema["properties"]) for name, schema in schemas.items()}


@pytest.mark.parametrize("mode", ["fair", "solve"])
def test_every_hint_of_a_game_fits_the_contract(contract, mode):
    described = operation(contract, "v1/hint")["responses"]["200"]
    for position in sample_positions("spiderette", 2, games=2, every=3):
        reply = sb.hint(position, mode=mode, budget=2000).to_dict()
        hold_to(contract, described, reply)
    reply["hints"][0]["undeclared"] = 1
    with pytest.raises(jsonschema.ValidationError, match="undeclared"):
        hold_to(contract, described, reply)


def test_every_choice_is_listed_and_accepted(url, contract):
    listed = set()
    for route in ("v1/deal?seed=1&suits=4", "v1/pick?", "v1/hint?budget=9", "v1/solve?budget=9"):
        described = operation(contract, route)
        for parameter in described["parameters"]:
            for choice in parameter["schema"].get("enum", ()):
                listed.add(parameter["name"])
                body = BODY if "requestBody" in described else None
                assert call(f"{url}{route}&{parameter['name']}={choice}", body)[0] == 200
    assert listed == {"game", "suits", "numbering", "deal", "runs", "tier", "mode", "shorten"}


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("v1/hint", b" " * 256_001, 413, "over the limit"),
        ("v1/hint", b"{nope", 422, "not valid JSON"),
        ("v1/hint", b"\xff\xfe\x00", 422, "JSON"),
        ("v1/hint", BODY | {"stock": []}, 422, "missing"),
        ("v1/hint?mode=cheat", BODY, 422, "mode must be"),
        ("v1/hint?budget=x", BODY, 422, "budget"),
        ("v1/solve?budget=100000000001", BODY, 422, "to 100000000000"),
        ("v1/solve", BODY | {"moves": "deal " * 10_001}, 422, "over the limit"),
        ("v1/deal?seed=-1", None, 422, "seed must be"),
        ("v1/deal", None, 422, "seed"),
        ("v1/pick?date=2027-02-30", None, 422, "not a date"),
        ("v1/nothing", None, 404, "Not Found"),
        ("v1/hint", None, 405, "Not Allowed"),
    ],
    ids=range(13),
)
def test_refusals_say_why(url, route, body, status, cause):
    code, reply, _ = call(url + route, body)
    assert code == status
    assert cause in reply["error"]


@pytest.mark.parametrize(
    ("longest", "too_long"),
    [
        *((letter * 1000, letter * 1001) for letter in 'a\u00e9\U0001f0a1"'),
        (["\u00e9" * 994, 1], ["\u00e9" * 995, 1]),
    ],
    ids=range(5),
)
def test_an_id_may_have_1000_characters_of_any_kind(url, longest, too_long):
    assert call(f"{url}v1/hint?budget=0", BODY | {"id": longest})[1]["id"] == longest
    assert "1000 characters" in call(f"{url}v1/hint", BODY | {"id": too_long})[1]["error"]


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters())
    | st.just("\ud800"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["from", "count", "up", "down"]), inner)
    ),
    max_leaves=6,
)
KEYS = [*BODY, "relaxed", "cleared", "id", "moves", "line", "select", "mode", "budget", "shorten"]


@settings(max_examples=400)
@given(st.sampled_from(["hint", "hint?mode=solve", "solve"]), st.sampled_from(KEYS), JUNK)
def test_no_request_causes_a_500(url, route, key, value):
    assert call(f"{url}v1/{route}", BODY | {"budget": 100} | {key: value})[0] in (200, 422)


def test_only_named_origins_are_allowed(url):
    for origin, allowed in (("https://game.example", True), ("https://other.example", False)):
        headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        before = call(f"{url}v1/hint", None, headers, "OPTIONS")[2]
        after = call(f"{url}v1/hint", b"{}", {"Origin": origin})[2]
        for reply in (before, after):
            assert (reply["Access-Control-Allow-Origin"] == origin) == allowed


def test_a_preflight_may_ask_for_any_header_and_is_refused_in_json(url):
    def preflight(origin, method):
        asked = {"Origin": origin, "Access-Control-Request-Method": method}
        asked["Access-Control-Request-Headers"] = "authorization,content-type,x-api-key"
        return call(f"{url}v1/hint", None, asked, "OPTIONS")

    status, _, headers = preflight("https://game.example", "POST")
    assert status == 200
    assert headers["Access-Control-Allow-Headers"] == "authorization,content-type,x-api-key"
    status, reply, _ = preflight("https://other.example", "POST")
    assert status == 400
    assert "other.example" in reply["error"] and "--cors" in reply["error"]
    assert "method" in preflight("https://game.example", "PUT")[1]["error"]


def start_endless_search(url):
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request("POST", "/v1/solve?budget=100000000000", json.dumps(ENDLESS))
    return connection


def test_a_full_lane_answers_503_holds_up_no_hint_and_frees_when_callers_hang_up(url):
    connections = [start_endless_search(url) for _ in range(3)]
    (turned_away,), _, _ = select.select([c.sock for c in connections], [], [], 60)
    assert b" 503 " in turned_away.recv(20)
    status, reply, headers = call(f"{url}v1/hint?mode=solve", BODY | {"id": "x"})
    assert (status, reply["id"], headers["Retry-After"]) == (503, "x", "1")
    assert call(f"{url}v1/hint", BODY)[0] == 200
    for connection in connections:
        connection.close()
    wait_until(lambda: call(f"{url}v1/solve", BODY)[0] == 200)


def test_a_port_in_use_is_bad_input(url):
    assert "cannot listen" in refused(f"serve --port {urlsplit(url).port}")


def test_ctrl_c_stops_a_busy_server():
    with serving("serve --max-budget 1e11") as (process, address):
        connection = start_endless_search(address)
        assert call(f"{address}health")[0] == 200
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        connection.close()


@pytest.mark.parametrize("route", ["solve?runs=stay", "hint?relaxed=1", "review?first_column=0"])
def test_a_rule_in_the_query_of_a_search_is_refused_and_not_dropped(url, route):
    status, answer = call(f"{url}v1/{route}", BODY | {"moves": []})[:2]
    assert (status, "in the body" in answer["error"]) == (422, True)
