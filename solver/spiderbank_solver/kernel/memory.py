"""Arrays over memory that the host owns. `numba.carray` needs the reference counts that we omit."""

from typing import Any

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
