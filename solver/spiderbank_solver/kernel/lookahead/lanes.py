"""A row of int32 as one SIMD value. Numba's own loops over such rows ran several times slower.

Sums and products wrap around, so they are the same on every machine.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

_INT = ir.IntType(32)


class _Lanes(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes({width})")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, ir.VectorType(_INT, kind.width))


def _address(context: Any, builder: Any, kind: Any, matrix: Any, row: Any) -> Any:
    array = context.make_array(kind)(context, builder, matrix)
    index = [row, context.get_constant(types.intp, 0)]
    first = cgutils.get_item_pointer(
        context, builder, kind, array, index, boundscheck=context.enable_boundscheck
    )
    return builder.bitcast(first, ir.VectorType(_INT, kind.shape[1]).as_pointer())


def _spread(builder: Any, value: Any, like: Any) -> Any:
    one = builder.insert_element(like.type(None), builder.trunc(value, _INT), _INT(0))
    return builder.shuffle_vector(one, one, like.type(None))


@intrinsic
def load(typing: Any, matrix: Any, row: Any) -> Any:
    """One row of a two-dimensional int32 field of a record."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *values), align=4)

    return _Lanes(matrix.shape[1])(matrix, types.intp), build


@intrinsic
def store(typing: Any, matrix: Any, row: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, matrix, *values[:2]), align=4)

    return types.none(matrix, types.intp, _Lanes(matrix.shape[1])), build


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
