"""Turns the kernel into machine code: for this process, for browsers and for native games.

Numba types the kernel into LLVM IR that suits any target (`frontend`), and LLVM makes machine code
of that (`backend`). Both results are cached. Only `frontend` imports Numba.
"""

from types import SimpleNamespace

from spiderbank_solver.compiler.cache import once


@once("the engine")
def load() -> SimpleNamespace:
    """The functions of the interface, each by its name without the prefix.

    A call releases the GIL. A pointer may be an address, `bytes`, None, or any pointer of ctypes.
    """
    from spiderbank_solver.compiler import engine  # only now, because it loads LLVM

    return engine.load_functions()
