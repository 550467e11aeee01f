"""The three bindings, each as a package that holds its own weights and libraries."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from spiderbank._sdk.layouts import CSharp, Dart, Kotlin
from spiderbank._version import VERSION
from spiderbank_solver.compiler.cache import Bundle

_HERE = Path(__file__).parent
ANDROID_ABIS = {
    "android-arm64": "arm64-v8a",
    "android-armv7": "armeabi-v7a",
    "android-x64": "x86_64",
}
_UNITY_PLATFORMS = {
    "android-arm64": ("Android: Android", "ARM64", None),
    "android-armv7": ("Android: Android", "ARMv7", None),
    "android-x64": ("Android: Android", "X86_64", None),
    "ios": ("iPhone: iOS", "AnyCPU", None),
    "linux-x64": ("Standalone: Linux64", "x86_64", "Linux"),
    "macos": ("Standalone: OSXUniversal", "AnyCPU", "OSX"),
    "windows-x64": ("Standalone: Win64", "x86_64", "Windows"),
}
"""The player's platform, its processor, and the system on which the editor loads it too."""


def _import_settings(target: str) -> bytes:
    """Without them, Unity would try each library on every platform."""
    platform, processor, editor = _UNITY_PLATFORMS[target]
    in_editor = f"CPU: {processor}, DefaultValueInitialized: true, OS: {editor or 'AnyOS'}"
    text = (
        f"fileFormatVersion: 2\nguid: {sha256(f'spiderbank {target}'.encode()).hexdigest()[:32]}\n"
    )
    text += "PluginImporter:\n  serializedVersion: 2\n  platformData:\n"
    for name, is_enabled, settings in (
        ("Any: ", False, ""),
        ("Editor: Editor", bool(editor), in_editor),
        (platform, True, f"CPU: {processor}"),
    ):
        lines = "".join(f"\n        {line}" for line in settings.split(", ")) if settings else " {}"
        text += f"  - first:\n      {name}\n    second:\n      enabled: {is_enabled:d}\n"
        text += f"      settings:{lines}\n"
    return text.encode()


def packages(libraries: Mapping[str, Bundle], weights: Bundle, licences: Bundle) -> Bundle:
    """Each file by its path. `libraries` are by target, and `weights` by game."""
    files = {
        "unity/Runtime/Layout.cs": CSharp().source().encode(),
        "dart/lib/src/layout.dart": Dart().source().encode(),
        "kotlin/src/main/kotlin/spiderbank/Layout.kt": Kotlin().source().encode(),
    }
    for package in ("unity", "dart", "kotlin"):
        sources = (path for path in sorted((_HERE / package).rglob("*")) if path.is_file())
        files |= {path.relative_to(_HERE).as_posix(): path.read_bytes() for path in sources}
        files |= {f"{package}/{name}": text for name, text in licences.items()}
    for name in ("unity/package.json", "dart/pubspec.yaml"):
        files[name] = files[name].replace(b"0.0.0", VERSION.encode())
    for game, content in weights.items():
        files[f"unity/Runtime/Resources/Spiderbank/{game}.bytes"] = content
        files[f"dart/weights/{game}.bin"] = content
        files[f"kotlin/src/main/resources/spiderbank/{game}.bin"] = content
    for target, built in libraries.items():
        name, library = next(iter(built.items()))
        if target in ANDROID_ABIS:
            files[f"kotlin/src/main/jniLibs/{ANDROID_ABIS[target]}/{name}"] = library
        if target in _UNITY_PLATFORMS:
            files[f"unity/Plugins/{target}/{name}"] = library
            files[f"unity/Plugins/{target}/{name}.meta"] = _import_settings(target)
    return files
