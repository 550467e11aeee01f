"""The examples of docs/input.md are read as it says."""

import re
import shlex

import pytest
from reading_support import THREE, invoke
from support import ROOT

import spiderbank as sb
from spiderbank_solver.host.hints import as_seen

PAGE = (ROOT / "docs" / "input.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"(?ms)^```\w+ (\w+)([^\n]*)\n(.*?)^```", PAGE)
DEAL = THREE[0]


def test_the_page_has_its_examples():
    assert {kind for kind, _, _ in EXAMPLES} == {"deals", "layout", "board", "seen"}


@pytest.mark.parametrize(("kind", "flags", "text"), EXAMPLES, ids=range(len(EXAMPLES)))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_example_is_the_deal_that_the_page_names(tmp_path, kind, flags, text, encoding):
    path = tmp_path / "example"
    path.write_text(text, encoding, newline="\n" if encoding == "utf-8" else "\r\n")
    if kind == "deals":
        words = shlex.split(flags)
        names = [flag[2:].replace("-", "_") for flag in words[::2]]
        found = sb.read_deals(path, **dict(zip(names, words[1::2], strict=True)))
        assert (found.first[1], found.faults) == (DEAL, ())
    elif kind == "layout":
        (line,) = [text for _, flags, text in EXAMPLES if "--opening" in flags]
        (tmp_path / "deals").write_text(line)
        assert sb.read_deals(tmp_path / "deals", layout=path).first[1] == DEAL
    else:
        assert sb.read_position(path) == (DEAL if kind == "board" else as_seen(DEAL, "fair"))


def test_the_moves_of_the_example_are_legal():
    (words,) = re.findall(r"(?m)^spiderbank (replay --game.*)", PAGE)
    assert "Legal" in invoke("", *shlex.split(words)).stdout
