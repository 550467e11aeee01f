"""Builds the browser's engine from the kernel and its data. It needs `wasm-ld`, from lld.

scripts/python scripts/build_engine.py
"""

import os
from pathlib import Path

import click

_NUMBA_SETTINGS = {
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_OPT": "0",  # all optimising is left until the target is known
    "NUMBA_BOUNDSCHECK": "0",
    "NUMBA_DISABLE_JIT": "0",
}


@click.command(help=__doc__)
@click.option("--out", type=click.Path(path_type=Path), help="In place of the kit's own folder.")
def main(out: Path | None) -> None:
    os.environ.update(_NUMBA_SETTINGS)  # Numba reads them as it loads
    import engine_files
    import webassembly

    files = {
        name: engine_files.packed(name, data) for name, data in engine_files.contents().items()
    }
    files[engine_files.MODULE] = webassembly.compile_module(
        engine_files.ENTRIES,
        stamp=engine_files.stamp(),
        first_free=engine_files.FIRST_ADDRESS,
        most_bytes=engine_files.MOST_BYTES,
    )
    out = out or engine_files.BUILT
    out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (out / name).write_bytes(content)
        click.echo(f"{out / name}: {len(content):,} bytes")


if __name__ == "__main__":
    main()
