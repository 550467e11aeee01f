import dataclasses
import io
import json

import pytest
from support import refused, run

import spiderbank as sb
from spiderbank_solver.input.text import decode_text, read_lines

POSITION = sb.deal("spiderette", 4, 1)
TEXT = json.dumps(POSITION.to_dict(), indent=1)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        ("\n\n" + TEXT + "\n\n").replace("\n", "\r\n").encode(),
        TEXT.lower().encode(),
        TEXT.replace('"T', '"10').replace('H"', 'h"').encode(),
        TEXT.replace('H"', '♥"').replace('S"', '♠\ufe0f"').encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    (tmp_path / "position.json").write_bytes(content)
    assert sb.read_position(tmp_path / "position.json") == POSITION


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data["stock"].__setitem__(0, "KC"), "extra KC; missing KS"),
        (lambda data: data["stock"].pop(), "the stock has 23 cards"),
        (lambda data: data["columns"][1]["up"].clear(), "column 2 has a face-down top card, 6C"),
        (lambda data: data["columns"][0].update(up=["1X"]), "column 1: '1X' is not a card"),
        (lambda data: data["columns"][0].update(up=["??"]), "only hidden cards can be unknown"),
        (lambda data: data["columns"].pop(), "has 7 columns, not 6"),
        (lambda data: data.update(suits=5), "suits must be 1, 2, 3 or 4"),
        (lambda data: data.update(suits=True), "suits must be 1, 2, 3 or 4"),
        (lambda data: data.update(relaxed="no"), "relaxed must be true or false"),
        (lambda data: data.update(cleared=["S"]), "extra"),
        (lambda data: data.pop("columns"), 'no "columns"'),
        (lambda data: data.pop("stock"), 'no "stock"'),
        (lambda data: data.update(deals_left=2), "2 deals are 10"),
        (lambda data: data["columns"][0].update(up=["Q"]), "Q has no suit"),
        (lambda data: data["columns"][0].update(up=[24]), "--card-codes"),
    ],
)
def test_an_impossible_position_names_its_fault(change, cause):
    data = POSITION.to_dict()
    change(data)
    with pytest.raises(sb.InputError, match=cause):
        sb.parse_position(data)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT[:200], "cut off"),
        ("", "empty"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 1_000_001, "over the limit"),
        ("9" * 5000, "too long"),
    ],
    ids=range(5),
)
def test_a_bad_file_gets_one_line(tmp_path, content, cause):
    (tmp_path / "bad.json").write_text(content)
    assert cause in refused("solve", tmp_path / "bad.json")


@pytest.mark.parametrize("use", [sb.solve, sb.hint, lambda p: sb.best_destination(p, 1)])
def test_a_position_built_by_hand_is_checked_before_compiled_code_sees_it(use):
    tall = sb.Column((), ("AS",) * 500)
    with pytest.raises(sb.InputError, match="more than any game"):
        use(dataclasses.replace(POSITION, columns=(tall,) * 7))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_filter_answers_each_line_and_survives_bad_ones(encoding):
    good = POSITION.to_dict()
    lines = [
        json.dumps(good | {"id": "a"}),
        "",
        "{nope",
        json.dumps(good | {"id": 7, "moves": "1-1"}),
        "x" * 1_000_001,
        json.dumps(sb.deal("spiderette", 4, 5).to_dict()),
    ]
    output = run("solve -", stdin="\r\n".join(lines).encode(encoding)).stdout
    won, broken, illegal, long, lost = map(json.loads, output.splitlines())
    assert (won["id"], won["verdict"]) == ("a", "won")
    assert sb.replay(POSITION, won["solution"]).is_won
    assert "not valid JSON" in broken["error"]
    assert illegal == {"id": 7, "error": "moves: move 1 (1-1): cards must move to another column"}
    assert "over the limit" in long["error"]
    assert (lost["verdict"], lost["solution"]) == ("lost", None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Café", "€5", "Größe \u2013 ½", "ÀÉ"])
def test_text_comes_through_in_every_promised_encoding(encoding, name):
    for text in (f"{name}\n{TEXT}", json.dumps({"id": name}, ensure_ascii=False) + "\n"):
        assert decode_text(text.encode(encoding)) == text
    lines = ["{}", f'{{"id": "{name}"}}']
    assert list(read_lines(io.BytesIO("\r\n".join(lines).encode(encoding)))) == lines


def test_a_line_is_given_before_the_next_has_come():
    class Pipe:
        def __init__(self):
            self.chunks = [b'{"id": "caf\xc3', b'\xa9"}\n']

        def read(self, _):
            return self.chunks.pop(0)

    assert next(read_lines(Pipe())) == '{"id": "café"}'
