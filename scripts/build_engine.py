"""Builds the browser's engine from the kernel and its data. It needs `wasm-ld`, from lld.

scripts/python scripts/build_engine.py
"""

from pathlib import Path

import click
import engine_files

from spiderbank_solver.compiler.webassembly import compile_module


@click.command(help=__doc__)
@click.option("--out", type=click.Path(path_type=Path), help="In place of the kit's own folder.")
def main(out: Path | None) -> None:
    contents = engine_files.contents()
    files = {name: engine_files.packed(name, data) for name, data in contents.items()}
    files[engine_files.MODULE] = compile_module()
    out = out or engine_files.BUILT
    out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (out / name).write_bytes(content)
        click.echo(f"{out / name}: {len(content):,} bytes")


if __name__ == "__main__":
    main()
