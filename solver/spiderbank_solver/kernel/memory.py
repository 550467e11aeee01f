"""Arrays over memory that the host owns. `numba.carray` needs the reference counts that we omit."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array


@intrinsic
def array_at(typing: Any, place: Any, shape: Any, number: Any) -> Any:
    """An array of that tuple's shape and NumPy number type, at an address or over a record."""
    kind, is_record = types.Array(number.dtype, len(shape), "C"), isinstance(place, types.Record)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array, sizes = (
            context.make_array(kind)(context, builder),
            cgutils.unpack_tuple(builder, values[1]),
        )
        strides = [context.get_constant(types.intp, kind.dtype.bitwidth // 8)]
        for size in sizes[:0:-1]:
            strides.insert(0, builder.mul(size, strides[0]))
        data = (builder.bitcast if is_record else builder.inttoptr)(values[0], array.data.type)
        populate_array(array, data, sizes, strides, itemsize=strides[-1], meminfo=None)
        return array._getvalue()

    sizes = types.UniTuple(types.intp, len(shape))
    return kind(place if is_record else types.int64, sizes, number), build


@intrinsic
def record_at(typing: Any, address: Any, kind: Any) -> Any:
    """The record of that structured type at an address."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(kind.dtype))

    return kind.dtype(types.int64, kind), build


@intrinsic
def copy_record(typing: Any, target: Any, source: Any) -> Any:
    """Numba's own assignment of a record goes byte by byte."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        size = context.get_constant(types.intp, target.size)
        cgutils.raw_memcpy(builder, values[0], values[1], size, 1)

    return types.void(target, target), build


@intrinsic
def prefetch(typing: Any, record: Any) -> Any:
    """Say that a record will soon be read. Its address need not be a real one."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        number = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = builder.bitcast(values[0], cgutils.voidptr_t)
        builder.call(function, [address, number(0), number(3), number(1)])

    return types.void(record), build
