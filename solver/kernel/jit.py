"""How kernel functions are compiled and cached."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

Record: TypeAlias = Any
"""One element of a structured array. Compiled code passes it as a single pointer."""
Array: TypeAlias = Any
Hash: TypeAlias = Any
"""A uint64. Never let a variable hold one on one path and an int on another: it turns float."""

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Python owns all memory, so reference counts (`_nrt`) would only cost time.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = sorted(Path(__file__).parent.rglob("*.py"))
_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()
_njit: Any = numba.njit


def inline(function: _Function) -> _Function:
    """Compile a small function into each of its callers."""
    return _internal(function, forceinline=True)


def routine(function: _Function) -> _Function:
    """Compile a function that only other kernel functions call."""
    return _internal(function, forceinline=False)


def _internal(function: _Function, *, forceinline: bool) -> _Function:
    compiled = _njit(forceinline=forceinline, no_cpython_wrapper=True, **_OPTIONS)(function)
    resolve = compiled.get_call_template

    # Numba would compile one copy for each mix of integer widths and constants that callers pass.
    def resolve_widened(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        return resolve(tuple(map(_widened, arguments)), keywords)

    compiled.get_call_template = resolve_widened
    return cast(_Function, compiled)


def _widened(kind: Any) -> Any:
    if isinstance(kind, numba.types.Boolean):
        return numba.boolean
    return numba.int64 if isinstance(kind, numba.types.Integer) and kind != numba.uint64 else kind


def entry(build: Callable[[str], _Function]) -> _Function:
    """Compile and cache a function that Python calls.

    Numba's cache misses edits to a callee in another file, but its key covers a closure's cells.
    So `build` must return a closure over its argument: a digest of all kernel sources, and of the
    bounds-checking switch, which Numba's key also leaves out.
    """
    function = build(f"{_DIGEST} {getattr(numba.config, 'BOUNDSCHECK', None)}")
    if not function.__closure__:
        raise TypeError(f"{function.__name__} must mention the digest, or its cache goes stale")
    try:
        return cast(_Function, _njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # no folder is writable
        return cast(_Function, _njit(nogil=True, **_OPTIONS)(function))


def record(**fields: Any) -> np.dtype[np.void]:
    """A structured type laid out like a C struct. A tuple gives an array's type and shape."""
    return np.dtype(list(fields.items()), align=True)
