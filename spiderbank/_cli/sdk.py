"""The command that builds the native libraries."""

from pathlib import Path

import click

from spiderbank_solver.checks import check_path
from spiderbank_solver.errors import InputError, quote


def _chosen(words: tuple[str, ...], targets: list[str]) -> list[str]:
    """A platform's name stands for all of its targets."""
    names = [name.strip().lower() for word in words for name in word.split(",") if name.strip()]
    for name in names:
        if not any(name in (target, target.split("-")[0]) for target in targets):
            raise InputError(f"there is no target {quote(name)}: choose from {', '.join(targets)}")
    return [each for each in targets if not words or {each, each.split("-")[0]} & set(names)]


@click.command()
@click.option("--out", required=True, metavar="FOLDER", help="Where to write it.")
@click.option(
    "--target",
    "targets",
    multiple=True,
    metavar="NAME,...",
    help="android, ios, linux, macos or windows, or one processor's, such as android-arm64. "
    "All of them by default.",
)
@click.option("--force", is_flag=True, help="Replace files that differ.")
def sdk(out: str, targets: tuple[str, ...], force: bool) -> None:
    """Build the engine as a library for Unity, Flutter, Android, iOS and desktops."""
    from spiderbank._sdk.folder import PLACES, write_sdk  # only now, because it loads LLVM

    folder, chosen = Path(check_path("out", out)), _chosen(targets, list(PLACES))
    if not chosen:
        raise InputError("--target names no target")
    write_sdk(folder, chosen, force=force)
    click.echo(f"Wrote {folder}, for {', '.join(chosen)}")
