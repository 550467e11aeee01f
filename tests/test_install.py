"""The package as users get it, away from the checkout, and the examples in its manual."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest
from support import ROOT, program

MAIN_JOB = "generate --game spiderette --suits 1,2,4 --count 100 --out banks"
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def files_in(*folders):
    return {
        path.relative_to(folder): path.read_bytes()
        for folder in folders
        for path in folder.glob("spiderbank*/**/*")
        if path.is_file() and not re.search("__pycache__|dist-info", str(path))
    }


@pytest.mark.slow
def test_a_wheel_and_a_git_install_run_the_main_job(tmp_path):
    git, source = program("git"), tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "node_modules", "__pycache__")
    )
    commit = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=",
        "-c",
        "commit.gpgsign=false",
        "commit",
        "-qm",
        "test",
    ]
    for words in (["init", "-q"], ["add", "."], commit):
        subprocess.run([git, *words], cwd=source, check=True)
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, source], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    for name, origin in (("wheel", wheel), ("git", f"git+{source.as_uri()}")):
        subprocess.run(
            [*PIP, "install", "--no-deps", "--target", tmp_path / name, origin], check=True
        )
        assert files_in(tmp_path / name) == files_in(ROOT, ROOT / "bank", ROOT / "solver")
        assert {path.name[:10] for path in (tmp_path / name).iterdir()} == {"bin", "spiderbank"}
    for name in ("solver.py", "bank.py"):
        (tmp_path / name).write_text("raise SystemExit('the user\\'s own file was imported')")

    # The two are the same files, so one run covers both. -S keeps the checkout off the path.
    paths = os.pathsep.join([str(tmp_path), str(tmp_path / "wheel"), sysconfig.get_path("purelib")])
    script = [sys.executable, "-S", tmp_path / "wheel" / "bin" / "spiderbank"]
    banks = [f"banks/spiderette-{suits}suit.json" for suits in (1, 2, 4)]
    for words in (MAIN_JOB.split(), ["verify", *banks]):
        output = subprocess.check_output(
            [*script, *words], cwd=tmp_path, env=os.environ | {"PYTHONPATH": paths}, text=True
        )
    assert output.count("ok, 100 deals") == 3


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.slow
def test_the_readme_s_commands_work(tmp_path):
    lines = re.findall(r"(?m)^scripts/run (?!play|serve)(.*)", (ROOT / "README.md").read_text())
    assert MAIN_JOB in lines
    for line in lines:
        subprocess.run(
            f'"{sys.executable}" -m spiderbank {line}', shell=True, cwd=tmp_path, check=True
        )


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(re.findall(r"(?s)```pycon\n(.*?)```", (ROOT / page).read_text()))
    failed, attempted = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert (failed, attempted > 0) == (0, True)
