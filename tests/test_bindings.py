"""C#, Dart and Kotlin, each through its own classes: Python's replies, failures, and its example.

Each has a program in tests/native that prints a line of JSON for each request, then for a few
calls of its own, and then plays its example.
"""

import json
import os
import platform
import re
import sys
from pathlib import Path

import pytest
from sdk_support import NATIVE, exchanges, run_in, write_sdk
from support import ROOT, program

import spiderbank as sb
from spiderbank_solver.game.notation import SUITS
from spiderbank_solver.host.engine import ask
from spiderbank_solver.host.marshalling import to_json
from spiderbank_solver.interface.shapes import Choice, List, Several, Struct
from spiderbank_solver.interface.structs import (
    DEAL_RULE,
    KIND,
    MODE,
    POSITION,
    REPLY,
    RUNS_RULE,
    SUIT,
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="host"),
]
JNA = Path("/usr/share/java/jna.jar")


def spaced(items):
    return " ".join(map(str, items or ()))


def request_line(kind, position, options):
    rules = position.rules
    fields = [KIND[kind], MODE[options["mode"]] if "mode" in options else ""]
    fields += [
        options.get(key, "") for key in ["budget", "seed", "tries", "shorten", "column", "player"]
    ]
    fields += map(spaced, (rules.heights, rules.face_down, map(SUITS.index, rules.pack)))
    fields += [DEAL_RULE[rules.deal], RUNS_RULE[rules.runs], spaced(rules.chances)]
    fields.append(";".join(f"{len(down)}:{spaced(down + up)}" for down, up in position.columns))
    fields += map(spaced, (position.stock, options.get("moves"), options.get("solution")))
    return "|".join(map(str, fields)) + "\n"


@pytest.fixture
def sdk(tmp_path):
    lines = (request_line(each.kind, each.position, each.options) for each in exchanges())
    (tmp_path / "requests.txt").write_text("".join(lines))
    return write_sdk(tmp_path, "linux-x64")


def bare(name):
    return name.lower().replace("_", "")


def as_python(value, shape):
    """A binding's objects, as Python's JSON has them."""
    if value is None:
        return None
    if isinstance(shape, List | Several):
        items = [as_python(item, getattr(shape, "item", None) or shape.of) for item in value]
        return " ".join(items) if getattr(shape, "is_text", False) else items
    if isinstance(shape, Choice):
        names = ["spades", "hearts", "diamonds", "clubs"] if shape is SUIT else shape.values
        return shape.values[[*map(bare, names)].index(bare(value))]
    if not isinstance(shape, Struct):
        return value
    given = {bare(name).replace("all", bare(shape.name)): item for name, item in value.items()}
    fields = [field for field in shape.fields if field.name not in ("size", "version")]
    data = {field.key: as_python(given.pop(bare(field.name)), field.shape) for field in fields}
    assert not given
    if shape is POSITION:
        cuts = [(column["cards"], column["face_down"]) for column in data["columns"]]
        data["columns"] = [{"down": cards[:cut], "up": cards[cut:]} for cards, cut in cuts]
    return {key: item for key, item in data.items() if item is not None or not shape.omits_none}


def check(printed):
    position = sb.deal("spiderette", 2, 7)
    expected = [each.reply_json for each in exchanges()]
    for kind, options in (
        ("solve", {}),
        ("winnable_deal", {"seed": 5}),
        ("hint", {"mode": "peek"}),
    ):
        expected.append(to_json(ask(kind, position, **options), REPLY))
    (deal,) = (hint for hint in expected[-1]["hints"]["hints"] if hint["move"] == "deal")
    deal["text"] = "sept/7/{odd}"
    lines = iter(printed.splitlines())
    for number, reply in enumerate(expected):
        wanted = {key: value for key, value in reply.items() if key not in ("size", "version")}
        assert as_python(json.loads(next(lines)), REPLY) == wanted, f"request {number}"
    failures = [bare(json.loads(next(lines))) for _ in range(3)]
    assert failures == ["illegalmove", "moves may have 10000 items at most", "cancelled"]
    *hints, end = lines
    opening = sb.deal("spider", 2, ask("winnable_deal", sb.deal("spider", 2, 1), seed=1).seed)
    assert bare(end) == "won"
    assert sb.replay(opening, [hint.partition(":")[0] for hint in hints]).is_won


def run_with_library(sdk, folder, *words):
    # .NET would want ICU, which nothing here uses.
    settings = {
        "LD_LIBRARY_PATH": str(sdk / "linux-x64"),
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    }
    return run_in(folder, *words, env=os.environ | settings, timeout=600)


def test_c_sharp(sdk):
    dotnet = Path(program("dotnet")).resolve()
    compiler = max(dotnet.parent.glob("sdk/*/Roslyn/bincore/csc.dll"))

    def compile_(*words):
        run_with_library(sdk, sdk, dotnet, compiler, "-nologo", "-warnaserror", *words)

    # With no more of the language, or of its library, than Unity 2021 has.
    sources = [*(sdk / "unity").rglob("*.cs"), NATIVE / "UnityEngine.cs", "Hinter.cs"]
    (manual,) = re.findall(r"(?s)```csharp\n(.*?)```", (ROOT / "docs" / "native.md").read_text())
    (sdk / "Hinter.cs").write_text(manual)
    standard = compiler.parents[2] / "ref" / "netstandard.dll"
    options = ["-langversion:9", "-define:UNITY_5_3_OR_NEWER", f"-r:{standard}"]
    compile_("-target:library", "-out:Package.dll", *options, *sources)
    runtime = max(dotnet.parent.glob("shared/Microsoft.NETCore.App/*")).name
    references = max(dotnet.parent.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*")).glob("*.dll")
    compile_(
        "-r:Package.dll",
        *(f"-r:{path}" for path in references),
        NATIVE / "Replay.cs",
        "-out:Replay.dll",
    )
    framework = {"name": "Microsoft.NETCore.App", "version": runtime}
    (sdk / "Replay.runtimeconfig.json").write_text(
        json.dumps({"runtimeOptions": {"framework": framework}})
    )
    check(run_with_library(sdk, sdk, dotnet, "Replay.dll"))


def test_dart(sdk):
    dart, package = program("dart"), sdk / "dart"
    (package / "replay.dart").write_bytes((NATIVE / "replay.dart").read_bytes())
    run_in(package, dart, "--suppress-analytics", "pub", "get", "--offline")
    check(run_with_library(sdk, package, dart, "--suppress-analytics", "run", "replay.dart"))


def test_kotlin(sdk):
    compiler = Path(program("kotlinc")).resolve()
    jars = [
        compiler.parents[1] / "lib" / f"{name}.jar"
        for name in ("kotlin-stdlib", "kotlinx-coroutines-core-jvm")
    ]
    path = os.pathsep.join(map(str, [*jars, JNA, "classes", "kotlin/src/main/resources"]))
    (sdk / "classes").mkdir()
    sources = [*(sdk / "kotlin").rglob("*.kt"), NATIVE / "Replay.kt"]
    run_in(
        sdk,
        compiler,
        "-J-XX:TieredStopAtLevel=1",
        "-Werror",
        "-cp",
        path,
        "-d",
        "classes",
        *sources,
    )
    check(run_with_library(sdk, sdk, program("java"), "-cp", path, "Replay"))
