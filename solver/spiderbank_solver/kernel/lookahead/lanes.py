"""A row of integers as one SIMD value. Numba's own loops over such rows are several times slower.

Sums and products wrap around, so they are the same on every machine.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

_INT = ir.IntType(32)


class _Lanes(types.Type):
    def __init__(self, width: int, bits: int) -> None:
        self.width, self.vector = width, ir.VectorType(ir.IntType(bits), width)
        super().__init__(f"Lanes({width}, {bits})")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, kind.vector)


def _row_of(matrix: Any) -> _Lanes:
    return _Lanes(matrix.shape[1], matrix.dtype.bitwidth)


def _address(context: Any, builder: Any, kind: Any, matrix: Any, row: Any) -> Any:
    array = context.make_array(kind)(context, builder, matrix)
    index = [row, context.get_constant(types.intp, 0)]
    first = cgutils.get_item_pointer(
        context, builder, kind, array, index, boundscheck=context.enable_boundscheck
    )
    return builder.bitcast(first, _row_of(kind).vector.as_pointer())


def _spread(builder: Any, value: Any, like: Any) -> Any:
    one = builder.insert_element(like.type(None), builder.trunc(value, like.type.element), _INT(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INT, like.type.count)(None))


@intrinsic
def load(typing: Any, matrix: Any, row: Any) -> Any:
    """One row of a two-dimensional field of a record."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *values), align=2)

    return _row_of(matrix)(matrix, types.intp), build


@intrinsic
def store(typing: Any, matrix: Any, row: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, matrix, *values[:2]), align=2)

    return types.none(matrix, types.intp, _row_of(matrix)), build


@intrinsic
def widened(typing: Any, lanes: Any) -> Any:
    """From 16 bits a lane to 32, which products need."""
    wide = _Lanes(lanes.width, 32)
    return wide(lanes), lambda context, builder, _, values: builder.sext(values[0], wide.vector)


@intrinsic
def narrowed(typing: Any, lanes: Any) -> Any:
    slim = _Lanes(lanes.width, 16)
    return slim(lanes), lambda context, builder, _, values: builder.trunc(values[0], slim.vector)


@intrinsic
def add(typing: Any, first: Any, second: Any) -> Any:
    return first(first, first), lambda context, builder, signature, values: builder.add(*values)


@intrinsic
def times(typing: Any, lanes: Any, factor: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.mul(values[0], _spread(builder, values[1], values[0]))

    return lanes(lanes, types.int64), build


@intrinsic
def shifted(typing: Any, lanes: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ashr(values[0], _spread(builder, values[1], values[0]))

    return lanes(lanes, types.int64), build


@intrinsic
def rectified(typing: Any, lanes: Any) -> Any:
    """Each lane, or 0 if it is negative."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zero = values[0].type(None)
        return builder.select(builder.icmp_signed(">", values[0], zero), values[0], zero)

    return lanes(lanes), build


@intrinsic
def dot(typing: Any, first: Any, second: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        products = builder.mul(*values)
        kind = ir.FunctionType(_INT, [products.type])
        name = f"llvm.vector.reduce.add.v{first.width}i32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [products])

    return types.int32(first, first), build
