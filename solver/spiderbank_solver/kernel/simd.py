"""A row of integers as one SIMD value. Numba's own loops over such rows are several times slower.

Sums and products wrap around, so they are the same on every machine.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

_INT = ir.IntType(32)


class _Vector(types.Type):
    def __init__(self, width: int, bits: int) -> None:
        self.width, self.vector = width, ir.VectorType(ir.IntType(bits), width)
        super().__init__(f"Vector({width}, {bits})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, kind.vector)


def _vector_of(place: Any) -> _Vector:
    if isinstance(place, types.Record):
        return _Vector(place.size // 8, 64)
    return _Vector(place.shape[-1], place.dtype.bitwidth)


def _address(context: Any, builder: Any, kind: Any, place: Any) -> Any:
    if not isinstance(kind, types.Record):
        place = context.make_array(kind)(context, builder, place).data
    return builder.bitcast(place, _vector_of(kind).vector.as_pointer())


def _spread(builder: Any, value: Any, like: Any) -> Any:
    one = builder.insert_element(like.type(None), builder.trunc(value, like.type.element), _INT(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INT, like.type.count)(None))


@intrinsic
def load(typing: Any, place: Any) -> Any:
    """A record's field of one dimension, or a record of 64-bit numbers."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, place, values[0]), align=1)

    return _vector_of(place)(place), build


@intrinsic
def store(typing: Any, place: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[1], _address(context, builder, place, values[0]), align=1)

    return types.none(place, _vector_of(place)), build


@intrinsic
def row(typing: Any, matrix: Any, number: Any) -> Any:
    """One row of a record's field of two dimensions."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(matrix)(context, builder, values[0])
        index = [values[1], context.get_constant(types.intp, 0)]
        first = cgutils.get_item_pointer(
            context, builder, matrix, array, index, boundscheck=context.enable_boundscheck
        )
        return builder.load(builder.bitcast(first, _vector_of(matrix).vector.as_pointer()), align=1)

    return _vector_of(matrix)(matrix, types.intp), build


@intrinsic
def widened(typing: Any, vector: Any) -> Any:
    """From 16 bits a number to 32, which products need."""
    wide = _Vector(vector.width, 32)
    return wide(vector), lambda context, builder, _, values: builder.sext(values[0], wide.vector)


@intrinsic
def narrowed(typing: Any, vector: Any) -> Any:
    slim = _Vector(vector.width, 16)
    return slim(vector), lambda context, builder, _, values: builder.trunc(values[0], slim.vector)


@intrinsic
def add(typing: Any, first: Any, second: Any) -> Any:
    return first(first, first), lambda context, builder, signature, values: builder.add(*values)


@intrinsic
def union(typing: Any, first: Any, second: Any) -> Any:
    return first(first, first), lambda context, builder, signature, values: builder.or_(*values)


@intrinsic
def times(typing: Any, vector: Any, factor: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.mul(values[0], _spread(builder, values[1], values[0]))

    return vector(vector, types.int64), build


@intrinsic
def shifted(typing: Any, vector: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ashr(values[0], _spread(builder, values[1], values[0]))

    return vector(vector, types.int64), build


@intrinsic
def rectified(typing: Any, vector: Any) -> Any:
    """Each number, or 0 if it is negative."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zero = values[0].type(None)
        return builder.select(builder.icmp_signed(">", values[0], zero), values[0], zero)

    return vector(vector), build


@intrinsic
def dot(typing: Any, first: Any, second: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        products = builder.mul(*values)
        kind = ir.FunctionType(_INT, [products.type])
        name = f"llvm.vector.reduce.add.v{first.width}i32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [products])

    return types.int32(first, first), build


def _places_where(comparison: str) -> Any:
    def places(typing: Any, vector: Any, number: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            spread = _spread(builder, values[1], values[0])
            found = builder.icmp_signed(comparison, values[0], spread)
            return builder.zext(builder.bitcast(found, ir.IntType(vector.width)), ir.IntType(64))

        return types.int64(vector, types.int64), build

    return intrinsic(places)


equal_to, above = _places_where("=="), _places_where(">")
"""A bit for each place in a vector that so compares with a number."""
