import json

import pytest
from reading_support import by_rows
from support import refused, run

import spiderbank as sb

SEEDS = (1, 5, 7)  # 5 is lost
POSITIONS = [sb.deal("spiderette", 4, seed) for seed in SEEDS]
NAMES = ["first", "second", "third"]


def lines(template, separator=" "):
    cards = (separator.join(by_rows(position)) for position in POSITIONS)
    return "\n".join(template.format(*pair) for pair in zip(NAMES, cards, strict=True))


def read(tmp_path, content, **options):
    path = tmp_path / "deals.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    found = sb.read_deals(path, **options)
    return [tuple(deal) for group in found._groups for deal in group.deals], found.faults


NAMED = list(zip(NAMES, POSITIONS, strict=True))
OBJECTS = [{"id": name, "cards": by_rows(position)} for name, position in NAMED]


@pytest.mark.parametrize(
    "content",
    [
        lines("{}: {}"),
        lines("{},{}", ","),
        lines('"{}";"{}";;', '";"'),
        lines("{}\t{}", "\t").replace("\n", "\r\n\r\n").encode("utf-16"),
        lines("{} | {}", ", ").replace("T", "10").lower().encode("utf-8-sig"),
        lines("{} {}", "").replace("H", "♥"),
        lines("{1} {0}"),
        lines("{}: {} # as seen in level 3") + "\n" + lines("# {}x: {}"),
        lines("{},2027-01-01 10:00,{}", ","),
        ",".join(["id", *(f"c{n}" for n in range(52))]) + "\n" + lines("{},{}", ","),
        "\n".join(f"// {line}\n{line}" for line in map(json.dumps, OBJECTS)),
        lines("{},{},checked twice", ","),
        lines("{}: {}."),
        f"```json\n{json.dumps(OBJECTS)}\n```\n",
        "Our deals as of May\nid,cards\n\n" + lines("{},{}") + "\n,,,\n# the end\n",
        "\n".join(map(json.dumps, OBJECTS)),
        json.dumps(OBJECTS, indent=2),
        "Our deals\n" + json.dumps({"deals": OBJECTS}, indent=2),
        "\n".join(json.dumps(position.to_dict() | {"id": name}) for name, position in NAMED),
        json.dumps([{"ID": name, "position": position.to_dict()} for name, position in NAMED]),
    ],
    ids=range(20),
)
def test_every_way_of_saving_gives_the_same_deals(tmp_path, content):
    assert read(tmp_path, content) == (NAMED, ())


@pytest.mark.parametrize(
    "content",
    ["Title\n\n" + lines("{1}"), json.dumps([by_rows(p) for p in POSITIONS])],
    ids=range(2),
)
def test_deals_without_ids_are_numbered_in_order(tmp_path, content):
    assert read(tmp_path, content) == (list(enumerate(POSITIONS, 1)), ())


def test_a_first_deal_in_another_notation_is_no_title(tmp_path):
    foreign = " ".join(by_rows(POSITIONS[0])).translate(str.maketrans("SHDC", "PEOB"))
    deals, (fault,) = read(tmp_path, f"{foreign}\n{lines('{}: {}')}")
    assert (deals, fault[:7]) == (NAMED, "line 1:")


def test_cards_must_fit_the_game_that_their_record_names(tmp_path):
    with pytest.raises(sb.InputError, match="extra"):
        read(tmp_path, json.dumps(OBJECTS[0] | {"suits": 1}))


def test_layout_options(tmp_path):
    position = POSITIONS[0]
    table, stock = [card for down, up in position.columns for card in down + up], [*position.stock]
    hidden = [down[row] for row in range(6) for down, _ in position.columns if row < len(down)]
    mirrored = [card for down, up in position.columns[::-1] for card in down + up]
    for cards, options in (
        (table + stock, {"deal_by": "columns"}),
        (hidden + [up[0] for _, up in position.columns] + stock, {"deal_by": "hidden-first"}),
        (by_rows(position)[::-1], {"deal_from": "back"}),
        (table + stock[::-1], {"deal_by": "columns", "stock_order": "backward"}),
    ):
        assert read(tmp_path, " ".join(cards), **options) == ([(1, position)], ())
    heights = [7, 6, 5, 4, 3, 2, 1]
    ((_, found),), _ = read(
        tmp_path, " ".join(mirrored + stock), deal_by="columns", heights=heights
    )
    assert found.columns == position.columns[::-1]


def test_bad_lines_are_reported_by_number_and_the_rest_are_banked(tmp_path):
    first, second, third = lines("{}: {}").splitlines()
    bad = [first[:-3].replace("first", "short"), first.replace("KC", "KX"), first, "{broken"]
    (tmp_path / "deals.txt").write_text("\n".join([first, *bad, second, third]))
    done = run("generate --from", tmp_path / "deals.txt", "--out", tmp_path, code=1)
    for fault in (
        "line 2: it has 51 cards, but spiderette has 52",
        "line 3: 'KX' is not a card",
        "line 4: the id 'first' was already used by line 1",
        "line 5: not valid JSON",
    ):
        assert fault in done.stderr
    bank = sb.read_bank(tmp_path / "spiderette-4suit-explicit.json")
    assert [(entry.id, entry.position) for entry in bank.deals] == [NAMED[0], NAMED[2]]
    assert (bank.numbering, bank.scans[0].lost, sb.verify(bank)) == ("explicit", 1, [])


def test_a_longer_file_extends_the_bank_and_another_file_does_not(tmp_path):
    source, all_lines = tmp_path / "deals.txt", lines("{}: {}").splitlines()
    for folder, count in (("grown", 1), ("grown", 3), ("whole", 3)):
        source.write_text("\n".join(all_lines[:count]))
        (result,) = sb.generate_from(sb.read_deals(source), out=tmp_path / folder)
    assert (tmp_path / "grown" / result.path.name).read_bytes() == result.path.read_bytes()
    source.write_text("\n".join(all_lines[::-1]))
    assert "other deals" in refused("generate --from", source, "--out", tmp_path / "grown")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no line of cards"),
        (json.dumps(OBJECTS, indent=1)[:900], "cut off"),
        ("AS 2S 3S 4S", "4 cards"),
    ],
    ids=range(3),
)
def test_a_file_with_no_deal_is_refused(tmp_path, content, cause):
    (tmp_path / "deals.txt").write_text(content)
    assert cause in refused("generate --from", tmp_path / "deals.txt", "--out", tmp_path / "out")
