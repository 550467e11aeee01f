"""How kernel functions are compiled."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from spiderbank_solver.compiler.frontend import Entry, kernel_function

Record: TypeAlias = Any
"""One element of a structured array. Compiled code passes it as a single pointer."""
Array: TypeAlias = Any
Hash: TypeAlias = Any
"""A uint64. Never let a variable hold one on one path and an int on another: it turns float."""

_Function = TypeVar("_Function", bound=Callable[..., Any])


def inline(function: _Function) -> _Function:
    """Compile a small function into each of its callers."""
    return cast(_Function, kernel_function(function, inline=True))


def routine(function: _Function) -> _Function:
    """Compile a function that only other kernel functions call."""
    return cast(_Function, kernel_function(function, inline=False))


def entry(function: _Function) -> _Function:
    """Compile and cache a function on its own, for Python or other kernel code to call.

    It takes records and whole numbers, and returns a number or nothing.
    """
    compiled = Entry(function)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return compiled.call(*arguments)

    compiled.teach_numba(call)
    return cast(_Function, call)


def allocate(kind: np.dtype[np.void]) -> Record:
    """A workspace for entry points. Its pages cost nothing until they are used."""
    return np.zeros(1, kind)[0]


def record(**fields: Any) -> np.dtype[np.void]:
    """A structured type laid out like a C struct. A tuple gives an array's type and shape."""
    return np.dtype(list(fields.items()), align=True)
