"""The table reader that files of deals, lists of ids and results share."""

import itertools

import pytest

import spiderbank as sb
from spiderbank_solver.input.tables import flag_of, read_table, spoiled
from spiderbank_solver.input.text import file_lines

ROWS = [["7", "Łódź; 1,2"], ["8", "b"]]


def has_seed(cells):
    return "seed" in cells


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('seed,name\n7,"Łódź; 1,2"\n8,b', "utf-8"),
        ('sep=;\r\nMay, 2027\r\nseed;name\r\n7;"Łódź; 1,2"\r\n;\r\n8;b\r\n', "utf-8-sig"),
        ("seed\tname\r7\tŁódź; 1,2\r8\tb", "utf-16"),
        ('"seed" , "name"\n"7" , "Łódź; 1,2" \n8,b', "utf-8"),
        ('"seed" "name"\n"1" 7 "Łódź; 1,2"\n"2" 8 "b"', "utf-8"),
        ("seed|name\n7|Łódź; 1,2\n8|b", "cp1250"),
    ],
    ids=itertools.count(),
)
def test_every_way_of_saving_gives_the_same_cells(tmp_path, text, encoding):
    (tmp_path / "t").write_bytes(text.encode(encoding))
    stated = encoding if encoding == "cp1250" else None
    table = read_table(file_lines(tmp_path / "t", stated), has_seed)
    first = table.header.index("seed")
    assert [row.cells[first:] for row in table.rows] == ROWS


def test_rows_come_before_the_end_is_read():
    table = read_table(itertools.chain(["seed", '"a', 'b"'], itertools.repeat("1")), has_seed)
    assert [row[:2] for row in itertools.islice(table.rows, 2)] == [(2, ["a\nb"]), (4, ["1"])]


def test_with_no_header_every_line_is_a_row():
    table = read_table(["sep=;", "1;2", "3;4"], has_seed)
    assert (table.header, [row.cells for row in table.rows]) == ([], [["1", "2"], ["3", "4"]])


@pytest.mark.parametrize(("encoding", "cause"), [("utf-8", "--encoding"), ("rot13", "not an enc")])
def test_a_wrong_encoding_is_named(tmp_path, encoding, cause):
    (tmp_path / "t").write_bytes(b"caf\xe9\n")
    with pytest.raises(sb.InputError, match=cause):
        list(file_lines(tmp_path / "t", encoding))


def test_what_spreadsheets_make_of_cells():
    assert list(map(flag_of, ["WAHR", "1.0", "N", "0,0", "2"])) == [True, True, False, False, None]
    keys = ["1.23457E+11", "1,2E+11", "07-Mar", "Mar-07", "3/7/2027", "101.0", "#NAME?", "'007"]
    assert all(map(spoiled, keys))
    assert not any(map(spoiled, ["007", "2027-03-07", "1e5", "1.10", "level-1", "1,001"]))
