"""Kernel functions typed by Numba, as LLVM bitcode that is not yet optimised and suits any target.

In a module of ours, only what it exports has external linkage. Its kernel functions are
`linkonce_odr`, under names that are the same in every process, so linking two keeps one of each.
"""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import CodeLibrary, JITCodeLibrary, JITCPUCodegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.cpu import CPUContext
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from spiderbank_solver.compiler import backend
from spiderbank_solver.compiler.cache import Bundle, cached
from spiderbank_solver.compiler.sources import PACKAGE, digest, source_digest

_NEUTRAL_LAYOUT = "e-p:32:32-i64:64"
"""LLVM gives each load the alignment of its type, so pointers claim the least of any target."""
_PYTHONS_OWN = ("numba", ".numba", "_numba", "NRT_", "Py", "_Py")
_BYTE, _STATUS, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_RETURNED, _RETURNED_NONE = 0, -2
"""The statuses of a Numba function that did not raise."""

_JIT_ENABLED = numba.config, "DISABLE_JIT", False
"""The kernel cannot run as plain Python, so NUMBA_DISABLE_JIT holds only for others' code."""

_RESULTS: dict[str, tuple[Any, Any]] = {
    "int64": (types.int64, ctypes.c_int64),
    "uint64": (types.uint64, ctypes.c_uint64),
    "bool": (types.boolean, ctypes.c_bool),
    "float64": (types.float64, ctypes.c_double),
    "none": (types.none, ctypes.c_void_p),
}
_parts: dict[str, Bundle] = {}
"""By its symbol, the modules that each entry typed or loaded so far needs."""


@contextmanager
def _replaced(*changes: tuple[Any, str, Any]) -> Iterator[None]:
    """Change some of Numba's attributes, while no other thread can compile."""
    with global_compiler_lock, ExitStack() as stack:
        for owner, name, ours in changes:
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, ours)
        yield


def kernel_function(function: Callable[..., Any], *, inline: bool) -> Any:
    # The host owns all memory, so reference counts (`_nrt`) would only cost time.
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    with _replaced(_JIT_ENABLED):
        compiled = numba.njit(forceinline=inline, error_model="numpy", **options)(function)
    resolve = compiled.get_call_template

    # Numba would compile one copy for each mix of integer widths and constants that callers pass.
    def resolve_widened(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        return resolve(tuple(map(_widened, arguments)), keywords)

    compiled.get_call_template = resolve_widened
    return compiled


def _widened(kind: Any) -> Any:
    if isinstance(kind, types.Boolean):
        return types.boolean
    return types.int64 if isinstance(kind, types.Integer) and kind != types.uint64 else kind


class _TextLibrary(JITCodeLibrary):
    """Only keeps a function's IR. Numba's own optimises it for this machine, in every caller."""

    def __init__(self, codegen: Any, name: str) -> None:
        CodeLibrary.__init__(self, codegen, name)
        self._linking_libraries: list[Any] = []
        self.texts: list[str] = []
        self.lasting_names: dict[str, str] = {}

    def add_ir_module(self, module: Any) -> None:
        module.triple, module.data_layout = "", _NEUTRAL_LAYOUT
        for function in module.functions:
            if function.blocks and [given.name for given in function.args[1:2]] == ["excinfo"]:
                _simplify_failures(function, self.name)
        self.texts.append(cgutils.normalize_ir_text(str(module)))

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """For Numba code that is not ours, since Numba shares its small helpers."""
        module = _joined(_modules(_reachable([self])))
        module.triple, module.data_layout = llvm.get_process_triple(), self.codegen._data_layout
        for function in module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr"
        return module


def _simplify_failures(function: Any, name: str) -> None:
    """Keep only the status of a `raise`. With bounds checks, name each function that it leaves."""
    for block in function.blocks:
        block.instructions = [
            step
            for step in block.instructions
            if not (isinstance(step, ir.StoreInstr) and step.operands[1] is function.args[1])
        ]
        if backend.checks_bounds() and isinstance(last := block.terminator, ir.Ret):
            if getattr(last.return_value, "constant", None) in (_RETURNED, _RETURNED_NONE):
                continue
            builder, text = ir.IRBuilder(block), _BYTE.as_pointer()
            builder.position_before(last)
            line = cgutils.make_bytearray(f"  failed in {name}\0".encode())
            said = builder.bitcast(cgutils.global_constant(builder, "failure", line), text)
            for callee, argument in (("puts", said), ("fflush", text(None))):
                kind = ir.FunctionType(_STATUS, [text])
                builder.call(
                    cgutils.get_or_insert_function(builder.module, kind, callee), [argument]
                )


def _in_place_of_machine_code(context: Any, library: Any, function: Any, environment: Any) -> Any:
    if function.modname.startswith(PACKAGE.name) and "<locals>" not in function.qualname:
        lasting = digest(function.modname, *map(str, function.argtypes))
        library.lasting_names[function.llvm_func_name] = f"{function.qualname}.{lasting}"
    return [None].clear  # callers find the function by this, which must be a built-in of its own


def _in_place_of_address(context: Any, builder: Any, address: int, info: str) -> Any:
    """Numba notes the address of each Python function that is called, and never uses it."""
    if "ndarray" in info:
        raise TypeError("a table of constants must be contiguous, and under 1 MB")
    return _BYTE.as_pointer()(None)


@contextmanager
def _typing_only() -> Iterator[None]:
    with _replaced(_JIT_ENABLED):
        cpu_target.target_context.refresh()
        with _replaced(
            (JITCPUCodegen, "_library_class", _TextLibrary),
            (CPUContext, "get_executable", _in_place_of_machine_code),
            (CPUContext, "add_dynamic_addr", _in_place_of_address),
        ):
            yield


def _reachable(libraries: list[Any]) -> list[Any]:
    found = list(dict.fromkeys(libraries))
    for library in found:
        if isinstance(library, _TextLibrary):
            found += [
                other for other in dict.fromkeys(library._linking_libraries) if other not in found
            ]
    return found


def _modules(libraries: list[Any]) -> list[Any]:
    modules: list[Any] = []
    for library in libraries:
        if isinstance(library, _TextLibrary):
            modules += map(llvm.parse_assembly, library.texts)
        else:  # a helper that other Numba code in this process compiled first
            modules.append(library._get_module_for_linking().clone())
            modules[-1].triple, modules[-1].data_layout = "", _NEUTRAL_LAYOUT
    return modules


def _joined(modules: list[Any]) -> Any:
    """In halves, because each link takes time by the size of both."""
    if len(modules) == 1:
        return modules[0]
    first = _joined(modules[: len(modules) // 2])
    first.link_in(_joined(modules[len(modules) // 2 :]))
    return first


def _bundle(name: str, doors: Any, typed: list[Any]) -> Bundle:
    """One module that exports the functions in `doors`, and those of the entries that it calls."""
    libraries = _reachable([result.library for result in typed])
    exports = {function.name for function in doors.functions if function.blocks}
    doors.triple, doors.data_layout = "", _NEUTRAL_LAYOUT
    module = _joined([llvm.parse_assembly(str(doors)), *_modules(libraries)])
    lasting = {k: v for each in libraries for k, v in getattr(each, "lasting_names", {}).items()}
    for symbol in [*module.functions, *module.global_variables]:
        if symbol.name in lasting:
            symbol.name, symbol.linkage = lasting[symbol.name], "linkonce_odr"
        elif not symbol.is_declaration and symbol.name not in exports:
            symbol.linkage = "internal"
    backend.drop_unused(module)
    module.verify()
    bundle = {name: module.as_bitcode()}
    for symbol in [*module.functions, *module.global_variables]:
        if symbol.is_declaration and symbol.name.startswith(_PYTHONS_OWN):
            raise TypeError(f"{name} needs {symbol.name}, which only Python and Numba have")
        if symbol.is_declaration:
            bundle |= _parts.get(symbol.name, {})
    return bundle


def _typed(function: Any, kinds: Sequence[Any]) -> Any:
    function.compile(tuple(kinds))
    return function.overloads[tuple(kinds)]


def _call(builder: Any, typed: Any, arguments: Sequence[Any], wanted: Any) -> tuple[Any, Any]:
    """Whether the call failed, and its result as that type."""
    context, signature = typed.target_context, typed.signature
    callee = context.declare_function(builder.module, typed.fndesc)
    status, result = context.call_conv.call_function(
        builder, callee, signature.return_type, signature.args, arguments
    )
    return status.is_error, context.cast(builder, result, signature.return_type, wanted)


def type_exports(name: str, exports: Sequence[tuple[backend.Export, Any]]) -> Bundle:
    """C functions, each of which calls a kernel function with all its arguments as int64."""
    doors, results = ir.Module(), []
    kinds = {"int32": _STATUS, "int64": _WORD, "pointer": _BYTE.as_pointer()}
    with _typing_only():
        for export, function in exports:
            results.append(_typed(function, [types.int64] * len(export.parameters)))
            returns = kinds[export.returns]
            kind = ir.FunctionType(returns, [kinds[each] for each in export.parameters])
            door = ir.Function(doors, kind, export.name)
            builder = ir.IRBuilder(door.append_basic_block())
            numbers = [
                (builder.ptrtoint if each == "pointer" else builder.sext)(given, _WORD)
                for each, given in zip(export.parameters, door.args, strict=True)
            ]
            failed, result = _call(builder, results[-1], numbers, types.int64)
            fault = returns(backend.FAULTS[export.returns])
            builder.ret(builder.select(failed, fault, builder.trunc(result, returns)))
        return _bundle(name, doors, results)


class _Part(NamedTuple):
    symbol: str
    returns: str


def _door_type(context: Any, kinds: Sequence[Any]) -> Any:
    """An entry takes the address for its result, then its arguments, and returns 1 if it failed."""
    return ir.FunctionType(_STATUS, [_BYTE.as_pointer(), *map(context.get_value_type, kinds)])


class Entry:
    """A function that is typed, compiled and cached apart from the code that calls it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name, self._function = function.__name__, kernel_function(function, inline=True)
        # Now, because the files may be edited while this process still holds their old code.
        self._sources = source_digest(Path(function.__code__.co_filename))
        self._parts: dict[tuple[Any, ...], _Part] = {}
        self._loaded: dict[tuple[Any, ...], tuple[Any, Any]] = {}

    def call(self, *arguments: Any) -> Any:
        """From Python, with whole numbers and with records that `allocate` made."""
        records = [getattr(given, "dtype", None) for given in arguments]
        layouts = tuple(kind if kind is not None and kind.names else None for kind in records)
        function, result_type = self._loaded.get(layouts) or self._load(layouts)
        result = result_type()
        numbers = [
            int(given) if layout is None else _address(given)
            for given, layout in zip(arguments, layouts, strict=True)
        ]
        if function(ctypes.byref(result), *numbers):
            raise IndexError(f"{self._name} failed a bounds check, or raised an error")
        return result.value

    def _load(self, layouts: tuple[Any, ...]) -> tuple[Any, Any]:
        kinds = tuple(types.int64 if each is None else numba.from_dtype(each) for each in layouts)
        with global_compiler_lock:
            symbol, returns = self._part(kinds)
            (address,) = backend.load(backend.objects_for_here(_parts[symbol]), [symbol])
        parameters = [ctypes.c_int64 if each is None else ctypes.c_void_p for each in layouts]
        function = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, *parameters)(address)
        return self._loaded.setdefault(layouts, (function, _RESULTS[returns][1]))

    def _part(self, kinds: tuple[Any, ...]) -> _Part:
        if kinds not in self._parts:
            tools = f"{numba.__version__} {llvmlite.__version__} {backend.checks_bounds()}"
            key = digest(self._name, self._sources, tools, *map(str, kinds))
            symbol = f"entry_{self._name}_{key}"
            _parts[symbol] = bundle = cached(key, lambda: self._type(symbol, kinds))
            self._parts[kinds] = _Part(symbol, bundle.pop("returns").decode())
        return self._parts[kinds]

    def _type(self, symbol: str, kinds: tuple[Any, ...]) -> Bundle:
        with _typing_only():
            typed, doors = _typed(self._function, kinds), ir.Module()
            returns = str(_widened(typed.signature.return_type))
            if returns not in _RESULTS:
                raise TypeError(f"{self._name} must return a number or nothing, not {returns}")
            context, kind = typed.target_context, _RESULTS[returns][0]
            door = ir.Function(doors, _door_type(context, kinds), symbol)
            builder = ir.IRBuilder(door.append_basic_block())
            failed, result = _call(builder, typed, door.args[1:], kind)
            if kind != types.none:
                place = builder.bitcast(door.args[0], context.get_data_type(kind).as_pointer())
                context.pack_value(builder, kind, result, place)
            builder.ret(builder.zext(failed, _STATUS))
            return _bundle(symbol, doors, [typed]) | {"returns": returns.encode()}

    def teach_numba(self, stand_in: Callable[..., Any]) -> None:
        """Make kernel code that calls `stand_in` call this entry's symbol."""
        find_part = self._part

        class Typing(AbstractTemplate):
            key = stand_in

            def generic(self, given: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
                if keywords:
                    raise TypeError("an entry takes no keywords")
                kinds = tuple(k if isinstance(k, types.Record) else types.int64 for k in given)
                return _RESULTS[find_part(kinds).returns][0](*kinds)

        infer_global(stand_in, types.Function(Typing))

        @lower_builtin(stand_in, types.VarArg(types.Any))
        def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            symbol, kind = find_part(signature.args).symbol, signature.return_type
            door_type = _door_type(context, signature.args)
            door = cgutils.get_or_insert_function(builder.module, door_type, symbol)
            place = cgutils.alloca_once(builder, context.get_data_type(kind))
            failed = builder.call(door, [builder.bitcast(place, _BYTE.as_pointer()), *arguments])
            with cgutils.if_unlikely(builder, cgutils.is_true(builder, failed)):
                context.call_conv.return_user_exc(builder, IndexError)
            return context.unpack_value(builder, kind, place)


def _address(space: Any) -> int:
    # NumPy takes milliseconds to describe a bare record, but no time for the array that holds it.
    if space.base.size != 1:
        raise TypeError("an entry takes a record that `allocate` made")
    return int(space.base.ctypes.data)
