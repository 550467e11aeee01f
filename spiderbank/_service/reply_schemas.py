"""JSON Schemas of the engine's replies, from their one declaration."""

from typing import Any

from spiderbank_solver.interface import shapes
from spiderbank_solver.interface.shapes import Choice, Field, List, Sentence, Several, Shape, Struct
from spiderbank_solver.interface.structs import POSITION

Schema = dict[str, Any]

_SCALARS: dict[Shape, Schema] = {
    shapes.INTEGER: {"type": "integer"},
    shapes.LONG: {"type": "integer"},
    shapes.FLAG: {"type": "boolean"},
    shapes.CHANCE: {"type": "number", "minimum": 0, "maximum": 1},
    shapes.CARD: {"type": "string"},
    shapes.MOVE: {"type": "string"},
}


def named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def schemas(name: str, struct: Struct, added: Schema | None = None) -> dict[str, Schema]:
    """The struct's, with the optional keys that a host adds, and those of the structs inside it."""
    always = [field.key for field in struct.fields if not (field.optional and struct.omits_none)]
    properties = {field.key: _field(field, struct) for field in struct.fields} | (added or {})
    found = {name: {"type": "object", "required": always, "properties": properties}}
    for field in struct.fields:
        inner = field.shape.item if isinstance(field.shape, List) else field.shape
        if isinstance(inner, Struct) and inner is not POSITION:  # which has a file of its own
            found |= schemas(inner.name, inner)
    return found


def _field(field: Field, struct: Struct) -> Schema:
    schema = _shape(field.shape)
    if field.optional and not struct.omits_none:
        schema = {"anyOf": [schema, {"type": "null"}]}
    return schema | {"description": field.doc}


def _shape(shape: Shape) -> Schema:
    match shape:
        case Choice():
            return {"type": "string", "enum": list(shape.values)}
        case Sentence() | List(is_text=True):
            return {"type": "string"}
        case Several():
            return {"type": "array", "items": _shape(shape.of)}
        case List():
            return {"type": "array", "items": _shape(shape.item)}
        case Struct():
            return named(shape.name)
    return _SCALARS[shape]
