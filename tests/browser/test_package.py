"""The kit in real Chromium, as an installed package and as a copied folder."""

import json
import re
import shutil
import subprocess

import pytest
from kit_support import KIT
from support import CASES, ROOT, program

import spiderbank as sb

MODULES = ROOT / "node_modules"
TSC, ESBUILD = MODULES / ".bin" / "tsc", MODULES / ".bin" / "esbuild"
VITE = MODULES / "vite" / "bin" / "vite.js"
MANUAL = (ROOT / "docs" / "browser.md").read_text(encoding="utf-8")


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(scope="module")
def copied(host):
    """The address of a folder that holds the kit and the manual's first page."""
    folder = host[0] / "copied"
    shutil.copytree(KIT, folder / "kit")
    manual = (ROOT / "docs" / "hints.md").read_text(encoding="utf-8")
    (folder / "index.html").write_text(re.search(r"```html\n(.*?)```", manual, re.DOTALL)[1])
    policy = '<meta http-equiv="Content-Security-Policy" content="script-src \'self\'">'
    (folder / "strict.html").write_text(f"<!doctype html>{policy}")
    return f"{host[1]}copied/"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A fresh project that has installed the kit's tarball."""
    npm, project = program("npm"), tmp_path_factory.mktemp("project")
    shutil.copytree(CASES / "vite-project", project, dirs_exist_ok=True)
    for kind in ("seeds", "cards", "daily"):
        shutil.copy(CASES / "format-1" / f"spiderette-1suit.{kind}.json", project)
    (project / "package.json").write_text('{"private": true, "type": "module"}')
    subprocess.run([npm, "pack", "--silent", "--pack-destination", project], cwd=ROOT, check=True)
    tarball = project / f"spiderbank-{sb.__version__}.tgz"
    run_in(project, npm, "install", "--offline", "--no-audit", "--no-fund", tarball)
    return project


def run_in(folder, tool, *words):
    done = subprocess.run([program(tool), *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-2000:]
    return done.stdout.strip()


def files_for(tool):
    """The manual's `files` option, as JavaScript."""
    return re.search(rf"^\| {tool} \| `(.*?)`", MANUAL, re.MULTILINE)[1]


def test_the_manuals_typescript_compiles_and_runs_with_only_nodes_types(project):
    sample = re.search(r"```ts\n(.*?)```", MANUAL, re.DOTALL)[1].replace(
        "export/spider", "spiderette"
    )
    rules = 'import { isWon } from "spiderbank/rules";\nconsole.log(isWon(position));'
    (project / "sample.ts").write_text(sample + rules)
    options = "--strict --module nodenext --target es2022 --lib es2022 --types node --outDir node"
    run_in(project, TSC, *options.split(), "--typeRoots", MODULES / "@types", "sample.ts")
    assert run_in(project, "node", "node/sample.js") == "false"


@pytest.mark.parametrize("kind", ["cjs", "esm"])
def test_an_esbuild_bundle_for_node_is_told_of_the_files_or_given_them(project, kind):
    (project / "bundled.js").write_text(f"""
        import {{ deal, loadEngine }} from "spiderbank";
        import module from "spiderbank/built/kernel.wasm";
        import data from "spiderbank/built/spider-1suit.bin";
        const given = (name) => (name === "kernel.wasm" ? module : data);
        const outcomes = [undefined, {files_for("esbuild, for Node")}, given].map((files) =>
            loadEngine({{ files }})
                .then(async (engine) => (await engine.solve(deal("spider", 1, 1))).verdict)
                .catch((error) => error.message));
        Promise.all(outcomes).then((all) => console.log(all.join("\\n")));""")
    bundle = f"out/bundle.{'mjs' if kind == 'esm' else kind}"
    options = f"--bundle --platform=node --target=node20 --format={kind}"
    options += " --loader:.wasm=binary --loader:.bin=binary"
    run_in(project, ESBUILD, "bundled.js", *options.split(), f"--outfile={bundle}")
    untold, *told = run_in(project, "node", bundle).splitlines()
    assert (untold.endswith("where its `files` are"), told) == (True, ["won", "won"])


def test_the_rules_subpath_needs_no_import_meta_and_nothing_of_a_browser(project):
    (project / "rules.js").write_text("""
        import { findDeal, hint } from "spiderbank/rules";
        import bank from "./spiderette-1suit.seeds.json";
        print(hint(findDeal(bank, 1).position).hints[0].text);""")
    options = "--bundle --format=esm --tree-shaking=false --minify-whitespace"
    bundle = run_in(project, ESBUILD, "rules.js", *options.split())
    assert "import.meta" not in bundle
    (project / "bare.js").write_text(bundle)
    bare = 'vm.runInNewContext(fs.readFileSync("bare.js", "utf8"), { print: console.log })'
    expected = sb.hint(sb.deal("spiderette", 1, 1), budget=0).hints[0].text
    assert run_in(project, "node", "-e", bare) == expected


@pytest.mark.parametrize("vite", ["vite", "vite7"])
def test_vites_dev_server(page, project, vite):
    files = files_for("Vite 7's dev server") if vite == "vite7" else "undefined"
    (project / "dev.html").write_text(f"""<!doctype html><output></output><script type="module">
        import {{ deal, loadEngine }} from "spiderbank";
        document.querySelector("output").textContent = await loadEngine({{ files: {files} }})
            .then(async (engine) => (await engine.solve(deal("spider", 1, 1))).verdict, String);
        </script>""")
    start = f"""import {{ createServer }} from "{(MODULES / vite).as_uri()}/dist/node/index.js";
        const options = {{ server: {{ host: "127.0.0.1", port: 0 }}, logLevel: "silent" }};
        console.log((await (await createServer(options)).listen()).resolvedUrls.local[0]);"""
    words = [program("node"), "--input-type=module", "-e", start]
    with subprocess.Popen(words, cwd=project, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(f"{server.stdout.readline().strip()}dev.html")
            assert (page.inner_text("output:not(:empty)"), len(page.workers)) == ("won", 1)
        finally:
            server.kill()


def test_the_tarball_works_in_a_fresh_vite_and_typescript_project(page, host, project):
    run_in(project, TSC)
    run_in(project, VITE, "build", "--base", "./", "--outDir", host[0] / "vite")
    page.goto(f"{host[1]}vite/")
    position = sb.deal("spiderette", 1, 1)
    assert json.loads(page.inner_text("output:not(:empty)")) == {
        "keys": [2, 2],
        "moves": list(map(str, sb.legal_moves(position))),
        "fair": sb.hint(position).to_dict(),
        "solve": sb.hint(position, mode="solve").to_dict(),
    }


def test_the_manuals_first_button_works_from_a_copied_folder(page, copied):
    page.goto(copied)
    page.click("#hint")
    top = sb.hint(sb.deal("spider", 2, 1)).hints[0]
    assert page.inner_text("#advice:not(:empty)") == f"{top.move}: {top.text}"
    assert (len(page.workers), page.evaluate("crossOriginIsolated")) == (1, False)


def test_a_search_in_the_worker_can_be_aborted_and_the_worker_closed(page, copied):
    page.goto(f"{copied}strict.html")
    with page.expect_worker() as started:
        outcomes = page.evaluate("""async () => {
            const { deal, loadEngine } = await import("./kit/index.js");
            window.engine = await loadEngine();
            const limits = { budget: 1e12, signal: AbortSignal.timeout(200) };
            const stopped = await engine.solve(deal("spiderette", 4, 101), limits).catch((e) => e);
            return [stopped.name, (await engine.solve(deal("spiderette", 1, 1))).verdict];
        }""")
    assert outcomes == ["TimeoutError", "won"]
    with started.value.expect_event("close"):
        page.evaluate("engine.close()")


def test_a_page_that_forbids_webassembly_says_so_and_keeps_simple_hints(page, copied):
    page.goto(f"{copied}strict.html")
    code, message, status = page.evaluate("""async () => {
        const { deal, hint, loadEngine } = await import("./kit/index.js");
        const { code, message } = await loadEngine({ worker: false }).catch((error) => error);
        return [code, message, hint(deal("spider", 1, 1)).status];
    }""")
    assert (code, status) == ("unsupported", "playing")
    assert "WebAssembly was refused" in message


def test_a_worker_that_never_arrives_ends_at_the_deadline(page, copied):
    page.context.route("**/worker.js", lambda route: None)
    page.goto(f"{copied}strict.html")
    message = page.evaluate("""async () => {
        const { loadEngine } = await import("./kit/index.js");
        return loadEngine({ files: "kit", timeout: 200 }).catch((e) => `${e.code}: ${e.message}`);
    }""")
    assert message == "download: the engine's script did not load: it took over 200 ms"
