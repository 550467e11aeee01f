"""The SDK's folder: which file goes where."""

import plistlib
from collections.abc import Collection
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

from spiderbank._sdk.header import header
from spiderbank._sdk.packages import ANDROID_ABIS, packages
from spiderbank_bank.files import locked, prepare_folder, refuse_to_replace, write_together
from spiderbank_solver.compiler import native
from spiderbank_solver.compiler.cache import once
from spiderbank_solver.data_files import DATA
from spiderbank_solver.host.weights import weights_blob
from spiderbank_solver.interface.structs import WEIGHTS

_FRAMEWORK = "ios/Spiderbank.xcframework"
_FRAMEWORK_PARTS = {"ios": "ios-arm64", "ios-simulator": "ios-arm64_x86_64-simulator"}
PLACES = {
    **{target: f"android/{abi}" for target, abi in ANDROID_ABIS.items()},  # as jniLibs has them
    **{target: f"{_FRAMEWORK}/{part}" for target, part in _FRAMEWORK_PARTS.items()},
    **{target: target for target in ("linux-arm64", "linux-x64", "macos", "windows-x64")},
}
_MODULE_MAP = 'module Spiderbank {\n    header "spiderbank.h"\n    export *\n}\n'
_EXAMPLE = Path(__file__).parent / "play.c"


def _framework(targets: Collection[str]) -> dict[str, bytes]:
    """What makes a folder of static libraries an XCFramework."""
    files, libraries = {}, []
    for target, part in _FRAMEWORK_PARTS.items():
        if target in targets:
            # In a folder of its own, or its module map would clash with another framework's.
            files[f"{PLACES[target]}/Headers/Spiderbank/spiderbank.h"] = header().encode()
            files[f"{PLACES[target]}/Headers/Spiderbank/module.modulemap"] = _MODULE_MAP.encode()
            triples = native.TARGETS[target].triples
            libraries.append(
                {
                    "LibraryIdentifier": part,
                    "LibraryPath": "libspiderbank.a",
                    "HeadersPath": "Headers",
                    "SupportedArchitectures": [triple.split("-")[0] for triple in triples],
                    "SupportedPlatform": "ios",
                    **({"SupportedPlatformVariant": "simulator"} if target != "ios" else {}),
                }
            )
    about = {"CFBundlePackageType": "XFWK", "XCFrameworkFormatVersion": "1.0"}
    listing = plistlib.dumps(about | {"AvailableLibraries": libraries})
    return files | {f"{_FRAMEWORK}/Info.plist": listing} if libraries else {}


def _licences(targets: Collection[str]) -> dict[str, bytes]:
    files = {"LICENSE": (distribution("spiderbank").read_text("licenses/LICENSE") or "").encode()}
    if "android-armv7" in targets:
        why = b"The library for armeabi-v7a holds a few routines of Zig's runtime.\n\n"
        files["LICENSE-zig"] = why + (native.zig_folder() / "LICENSE").read_bytes()
    return files


def sdk_files(targets: Collection[str]) -> dict[str, bytes]:
    """Each file by its path."""
    weights, licences = {game: weights_blob(game) for game in WEIGHTS.values}, _licences(targets)
    libraries = {name: once(f"for {name}")(partial(native.build, name))() for name in targets}
    files = {
        "spiderbank.h": header().encode(),
        **licences,
        "sentences.json": (DATA / "sentences.json").read_bytes(),
        "play.c": _EXAMPLE.read_bytes(),
        **{f"weights/{game}.bin": content for game, content in weights.items()},
    }
    for target, built in libraries.items():
        files |= {f"{PLACES[target]}/{name}": content for name, content in built.items()}
    return files | _framework(targets) | packages(libraries, weights, licences)


def write_sdk(out: Path, targets: Collection[str], *, force: bool) -> None:
    native.zig_folder()
    prepare_folder(out)
    with locked(out / "spiderbank.h"):
        files = {out / name: content for name, content in sdk_files(targets).items()}
        if not force:
            for path, content in files.items():
                refuse_to_replace(path, content)
        write_together(files)
