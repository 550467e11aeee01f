import http.client
import json
import select
import signal
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import call, refused, serving, wait_until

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


def test_the_openapi_page_lists_the_routes(url):
    paths = call(f"{url}openapi.json")[1]["paths"]
    assert set(paths) == {"/health", "/v1/deal", "/v1/pick", "/v1/hint", "/v1/solve"}
    assert b"openapi.json" in call(f"{url}docs")[1]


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
    ],
    ids=range(12),
)
def test_refusals_say_why(url, route, body, status, cause):
    code, reply, _ = call(url + route, body)
    assert code == status
    assert cause in reply["error"]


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
