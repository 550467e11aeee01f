"""How kernel functions are compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock

from spiderbank_solver.kernel.cache import EntryCache

Record: TypeAlias = Any
"""One element of a structured array. Compiled code passes it as a single pointer."""
Array: TypeAlias = Any
Hash: TypeAlias = Any
"""A uint64. Never let a variable hold one on one path and an int on another: it turns float."""

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Python owns all memory, so reference counts (`_nrt`) would only cost time.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@contextmanager
def _jit_enabled() -> Iterator[None]:
    """The kernel cannot run as plain Python, so NUMBA_DISABLE_JIT holds only for others' code."""
    with global_compiler_lock:
        disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, False
        try:
            yield
        finally:
            numba.config.DISABLE_JIT = disabled


def _njit(function: Callable[..., Any], **options: Any) -> Any:
    with _jit_enabled():
        compiled = numba.njit(**options, **_OPTIONS)(function)
    compiled.compile = _jit_enabled()(compiled.compile)
    return compiled


def inline(function: _Function) -> _Function:
    """Compile a small function into each of its callers."""
    return _internal(function, forceinline=True)


def routine(function: _Function) -> _Function:
    """Compile a function that only other kernel functions call."""
    return _internal(function, forceinline=False)


class _LinkOnlyLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        return None

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _LinkOnlyCompiler(Compiler):
    """Leaves optimising and machine code to the entry point: Numba redoes both in each caller."""

    def define_pipelines(self) -> Any:
        state = self.state
        # Callers find the function by this stand-in, which must be a built-in of its own.
        state.targetctx = state.targetctx.subtarget(get_executable=lambda *_: [None].clear)
        state.library = _LinkOnlyLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        return super().define_pipelines()


def _internal(function: _Function, *, forceinline: bool) -> _Function:
    compiled = _njit(
        function, forceinline=forceinline, no_cpython_wrapper=True, pipeline_class=_LinkOnlyCompiler
    )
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


def entry(function: _Function) -> _Function:
    """Compile and cache a function that a host calls, with its workspace and whole numbers."""
    inner: Any = inline(function)

    # NumPy takes milliseconds to hand over a bare record, but no time for the array that holds it.
    def from_array(spaces: Array, *numbers: int) -> Any:
        return inner(spaces[0], *numbers)

    from_array.__qualname__ = f"{function.__name__}_entry"
    compiled = _njit(from_array, nogil=True)
    compiled._cache = EntryCache(function)

    @wraps(function)
    def call(space: Record, *numbers: int) -> Any:
        return compiled(space.base, *numbers)

    return cast(_Function, call)


def allocate(kind: np.dtype[np.void]) -> Record:
    """A workspace for entry points. Its pages cost nothing until they are used."""
    return np.zeros(1, kind)[0]


def record(**fields: Any) -> np.dtype[np.void]:
    """A structured type laid out like a C struct. A tuple gives an array's type and shape."""
    return np.dtype(list(fields.items()), align=True)
