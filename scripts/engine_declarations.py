"""The engine's one declaration as JavaScript: the layout of its structs, and the replies' types."""

import json
from collections.abc import Iterator
from typing import Any

from spiderbank_solver.interface import shapes, structs
from spiderbank_solver.interface.functions import ERROR_MESSAGES, RESULT
from spiderbank_solver.interface.shapes import Choice, Field, List, Sentence, Several, Struct

_FIELD_TYPE = """
/**
 * @typedef {object} Field
 * @property {string} kind Of the value, or of each item of a list.
 * @property {string} of The name of its struct or choice, if it has one.
 * @property {number} at
 * @property {number} size Of the value, or of each item.
 * @property {boolean} [optional]
 * @property {number} [countAt] Where the length of a list is.
 * @property {boolean} [isText] Whether a list is joined by spaces.
 * @property {number} [hasAt] Where the flag of an optional struct is.
 */
"""
_SCALAR_TYPES = {shapes.FLAG: "boolean", shapes.CARD: "string", shapes.MOVE: "string"}


def table(name: str, kind: str, rows: dict[Any, Any]) -> str:
    """An exported object with one row on each line."""
    listed = "".join(f'  "{key}": {json.dumps(row)},\n' for key, row in rows.items())
    return f"\n/** @type {{Record<string, {kind}>}} */\nexport const {name} = {{\n{listed}}};\n"


def layout() -> str:
    laid_out = {struct.name: _laid_out(struct) for struct in structs.STRUCTS}
    errors = {RESULT[name]: [name, message] for name, message in ERROR_MESSAGES.items()}
    struct_type = "{size: number, omitsNone: boolean, fields: Record<string, Field>}"
    return (
        _FIELD_TYPE
        + table("STRUCTS", struct_type, laid_out)
        + table("CHOICES", "string[]", {choice.name: choice.values for choice in structs.CHOICES})
        + table("ERRORS", "[name: string, message: string]", errors)
        + f"\nexport const PAUSED = {RESULT['paused']};\n"
    )


def _laid_out(struct: Struct) -> dict[str, Any]:
    fields: dict[str, dict[str, Any]] = {}
    for name, storage, _, offset, field in struct.members:
        found = fields.setdefault(field.key, _kind(field.shape))
        if name != field.name:
            found["countAt" if isinstance(field.shape, List) else "hasAt"] = offset
            continue
        found |= {"at": offset, "size": shapes.size_of(storage)}
        found |= {"optional": True} if field.optional else {}
    return {"size": struct.size, "omitsNone": struct.omits_none, "fields": fields}


def _kind(shape: shapes.Shape) -> dict[str, Any]:
    match shape:
        case List():
            return _kind(shape.item) | ({"isText": True} if shape.is_text else {})
        case Several():
            return {"kind": "several", "of": shape.of.name}
        case Sentence():
            return _kind(shape.of)
        case Choice() | Struct():
            return {"kind": type(shape).__name__.lower(), "of": shape.name}
    return {"kind": "number" if shape in (shapes.INTEGER, shapes.LONG) else shape.name, "of": ""}


def reply_types() -> str:
    replies = structs.SOLVED, structs.HINTS, structs.REVIEW
    used = dict.fromkeys(shape for reply in replies for shape in _named_shapes(reply))
    blocks = ('\n/** @import {Position} from "../../types.js" */\n', *map(_typedef, used))
    return "".join(blocks) + "\nexport {};\n"


def _named_shapes(shape: shapes.Shape) -> Iterator[Choice | Struct]:
    if isinstance(shape, List | Several):
        yield from _named_shapes(shape.item if isinstance(shape, List) else shape.of)
    elif isinstance(shape, Choice):
        yield shape
    elif isinstance(shape, Struct) and shape is not structs.POSITION:
        for field in shape.fields:
            yield from _named_shapes(field.shape)
        yield shape


def _typedef(shape: Choice | Struct) -> str:
    if isinstance(shape, Choice):
        lines = [f"@typedef {{{' | '.join(map(json.dumps, shape.values))}}} {shape.name}"]
    else:
        lines = [f"@typedef {{object}} {shape.name}", *(_property(shape, f) for f in shape.fields)]
    return "\n/**\n" + "".join(f" * {line}\n" for line in (shape.doc, *lines)) + " */\n"


def _property(struct: Struct, field: Field) -> str:
    kind, key = _type(field.shape), field.key
    if field.optional:
        kind, key = (kind, f"[{key}]") if struct.omits_none else (f"{kind} | null", key)
    return f"@property {{{kind}}} {key} {field.doc}"


def _type(shape: shapes.Shape) -> str:
    match shape:
        case List():
            return "string" if shape.is_text else f"{_type(shape.item)}[]"
        case Several():
            return f"{shape.of.name}[]"
        case Sentence():
            return "string"
        case Choice() | Struct():
            return shape.name
    return _SCALAR_TYPES.get(shape, "number")
