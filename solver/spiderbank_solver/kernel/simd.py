"""A row of numbers as one SIMD value. Numba's own loops over such rows are several times slower.

Whole sums and products wrap around, so they are the same on every machine. Floats are for training.
"""

from functools import reduce
from math import prod
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

PART = 64
_INT, _FLOAT = ir.IntType(32), ir.FloatType()


class _Vector(types.Type):
    def __init__(self, width: int, number: Any) -> None:
        self.width, self.number = width, number
        element = _FLOAT if number == types.float32 else ir.IntType(number.bitwidth)
        self.vector = ir.VectorType(element, width)
        super().__init__(f"Vector({width}, {element})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, kind.vector)


def _vector_of(place: Any) -> _Vector:
    if isinstance(place, types.Record):
        return _Vector(place.size // 8, types.int64)
    return _Vector(prod(place.shape), place.dtype)


def _row_of(matrix: Any) -> _Vector:
    return _Vector(matrix.shape[-1], matrix.dtype)


def _address(context: Any, builder: Any, kind: Any, place: Any) -> Any:
    if not isinstance(kind, types.Record):
        place = context.make_array(kind)(context, builder, place).data
    return builder.bitcast(place, _vector_of(kind).vector.as_pointer())


def _row_address(context: Any, builder: Any, kind: Any, matrix: Any, number: Any) -> Any:
    array, zero = context.make_array(kind)(context, builder, matrix), number.type(0)
    first = cgutils.get_item_pointer(
        context, builder, kind, array, [number, zero], boundscheck=context.enable_boundscheck
    )
    return builder.bitcast(first, _row_of(kind).vector.as_pointer())


def _is_float(vector: Any) -> bool:
    return bool(vector.type.element == _FLOAT)


def _sum(builder: Any, first: Any, second: Any) -> Any:
    return (builder.fadd if _is_float(first) else builder.add)(first, second)


def _product(builder: Any, first: Any, second: Any) -> Any:
    return (builder.fmul if _is_float(first) else builder.mul)(first, second)


def _spread(builder: Any, value: Any, like: Any) -> Any:
    value = value if _is_float(like) else builder.trunc(value, like.type.element)
    one = builder.insert_element(like.type(None), value, _INT(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INT, like.type.count)(None))


@intrinsic
def load(typing: Any, place: Any) -> Any:
    """The whole of a record's field, or a record of 64-bit numbers."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, place, values[0]), align=1)

    return _vector_of(place)(place), build


@intrinsic
def store(typing: Any, place: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[1], _address(context, builder, place, values[0]), align=1)

    return types.none(place, _vector_of(place)), build


@intrinsic
def zeros(typing: Any, place: Any) -> Any:
    """As many as a field holds."""
    return _vector_of(place)(place), lambda *_: _vector_of(place).vector(None)


@intrinsic
def row(typing: Any, matrix: Any, number: Any) -> Any:
    """One row of a record's field of two dimensions."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row_address(context, builder, matrix, *values), align=1)

    return _row_of(matrix)(matrix, types.intp), build


@intrinsic
def part(typing: Any, place: Any, number: Any) -> Any:
    """One PART of a larger field. In a loop, a width that is no power of two is very slow."""
    kind = _Vector(PART, place.dtype)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = _address(context, builder, place, values[0])
        parts = builder.bitcast(first, kind.vector.as_pointer())
        return builder.load(builder.gep(parts, values[1:]), align=1)

    return kind(place, types.intp), build


@intrinsic
def add_to_row(typing: Any, matrix: Any, number: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _row_address(context, builder, matrix, *values[:2])
        builder.store(_sum(builder, builder.load(address, align=1), values[2]), address, align=1)

    return types.none(matrix, types.intp, _row_of(matrix)), build


@intrinsic
def fold_into(typing: Any, place: Any, vector: Any) -> Any:
    """Cut a vector into pieces of a field's size, and store their sum there."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        width = _vector_of(place).width
        spans = (list(range(first, first + width)) for first in range(0, vector.width, width))
        pieces = [
            builder.shuffle_vector(values[1], values[1], ir.VectorType(_INT, width)(span))
            for span in spans
        ]
        total = reduce(lambda first, second: _sum(builder, first, second), pieces)
        builder.store(total, _address(context, builder, place, values[0]), align=1)

    return types.none(place, vector), build


@intrinsic
def widened(typing: Any, vector: Any) -> Any:
    """From 16 bits a number to 32, which products need."""
    wide = _Vector(vector.width, types.int32)
    return wide(vector), lambda context, builder, _, values: builder.sext(values[0], wide.vector)


@intrinsic
def narrowed(typing: Any, vector: Any) -> Any:
    slim = _Vector(vector.width, types.int16)
    return slim(vector), lambda context, builder, _, values: builder.trunc(values[0], slim.vector)


@intrinsic
def add(typing: Any, first: Any, second: Any) -> Any:
    return first(first, first), lambda context, builder, signature, values: _sum(builder, *values)


@intrinsic
def union(typing: Any, first: Any, second: Any) -> Any:
    return first(first, first), lambda context, builder, signature, values: builder.or_(*values)


@intrinsic
def times(typing: Any, vector: Any, factor: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _product(builder, values[0], _spread(builder, values[1], values[0]))

    return vector(vector, types.float32 if vector.number == types.float32 else types.int64), build


@intrinsic
def shifted(typing: Any, vector: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ashr(values[0], _spread(builder, values[1], values[0]))

    return vector(vector, types.int64), build


def _where_positive(builder: Any, gate: Any, vector: Any) -> Any:
    compare, zero = (
        builder.fcmp_ordered if _is_float(gate) else builder.icmp_signed,
        gate.type(None),
    )
    return builder.select(compare(">", gate, zero), vector, zero)


@intrinsic
def where_positive(typing: Any, gate: Any, vector: Any) -> Any:
    """Each number of a vector, or 0 where the gate's is not above 0."""
    return gate(gate, gate), lambda context, builder, _, values: _where_positive(builder, *values)


@intrinsic
def rectified(typing: Any, vector: Any) -> Any:
    """Each number, or 0 if it is negative."""
    return vector(vector), lambda context, builder, _, values: _where_positive(builder, *values * 2)


@intrinsic
def dot(typing: Any, first: Any, second: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        products, width = _product(builder, *values), first.width
        while width > 1:
            width //= 2
            halves = (ir.VectorType(_INT, width)([*range(at, at + width)]) for at in (0, width))
            products = _sum(
                builder, *(builder.shuffle_vector(products, products, h) for h in halves)
            )
        return builder.extract_element(products, _INT(0))

    return first.number(first, first), build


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
