"""Each binding's enums and classes, and the code that reads and writes them, from the declaration.

That code calls a `Block` of native memory, which each binding has with the same methods.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from spiderbank_solver.data_files import DATA
from spiderbank_solver.interface.functions import ERROR_MESSAGES
from spiderbank_solver.interface.shapes import (
    CARD,
    CHANCE,
    FLAG,
    LONG,
    MOVE,
    Choice,
    Field,
    List,
    Scalar,
    Sentence,
    Several,
    Shape,
    Struct,
    size_of,
)
from spiderbank_solver.interface.structs import (
    CHOICES,
    COLUMN,
    POSITION,
    REPLY,
    REQUEST,
    RULES,
    SENTENCE,
    STRUCTS,
    VERSION,
    WEIGHTS,
)

_FAILURE = Choice("Failure", tuple(ERROR_MESSAGES), "Why the engine refused a request.")
_ENUMS = [_FAILURE, *(choice for choice in CHOICES if choice not in (WEIGHTS, SENTENCE))]
_GIVEN = (RULES, COLUMN, POSITION, REQUEST)
_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_HEADER = ("size", "version")


class Property(NamedTuple):
    name: str
    type: str
    doc: str
    default: str | None


def _words(name: str) -> list[str]:
    return re.split("[-_]", _SUIT_NAMES.get(name, name))


def _pascal(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in _words(name))


def _camel(name: str) -> str:
    return _pascal(name)[0].lower() + _pascal(name)[1:]


def _fields(struct: Struct) -> Iterator[tuple[Field, int, int]]:
    """Each with the offsets of its first and last members: of a list, its count and its items."""
    for field in struct.fields:
        offsets = [member.offset for member in struct.members if member.field is field]
        if field.name not in _HEADER:
            yield field, offsets[0], offsets[-1]


class Language:
    """What the three have in common. Each entry of `forms` is a format string."""

    forms: ClassVar[Mapping[str, str]]
    scalars: ClassVar[Mapping[str, str]]

    def member(self, name: str) -> str:
        return _camel(name)

    def enum(self, choice: Choice) -> str:
        raise NotImplementedError

    def record(self, struct: Struct, properties: Sequence[Property]) -> str:
        raise NotImplementedError

    def source(self) -> str:
        functions = [self._reader(struct) for struct in STRUCTS if struct is not REQUEST]
        functions += [self._writer(struct) for struct in _GIVEN]
        english = json.loads((DATA / "sentences.json").read_text(encoding="utf-8"))
        words = {kind: self._map("texts", table) for kind, table in english["words"].items()}
        return self.forms["file"].format(
            types="\n\n".join([*map(self.enum, _ENUMS), *map(self._record, STRUCTS)]),
            functions="\n\n".join(functions),
            version=VERSION,
            request_size=REQUEST.size,
            reply_size=REPLY.size,
            rules_size=RULES.size,
            weights=", ".join(map(json.dumps, WEIGHTS.values)),
            messages=",\n    ".join(map(json.dumps, ERROR_MESSAGES.values())),
            sentences=self._map("texts", english["sentences"]),
            words=self._map("tables", words),
        )

    def _form(self, name: str, *parts: object) -> str:
        return self.forms[name].format(*parts)

    def _map(self, form: str, table: Mapping[str, str]) -> str:
        pairs = (
            self._form("pair", json.dumps(key), json.dumps(value) if form == "texts" else value)
            for key, value in table.items()
        )
        return self._form(form, "".join(f"\n    {pair}," for pair in pairs))

    def _call(self, name: str, *arguments: object) -> str:
        return f"block.{self.member(name)}({', '.join(map(str, arguments))})"

    def _name(self, struct: Struct, field: Field) -> str:
        return self.member("all" if field.name == struct.name.lower() else field.name)

    def _type(self, shape: Shape) -> str:
        if isinstance(shape, List | Several):
            return self._form(
                "list", self._type(shape.item if isinstance(shape, List) else shape.of)
            )
        if isinstance(shape, Sentence):
            return self.scalars["text"]
        if isinstance(shape, Scalar):
            return self.scalars.get(shape.name, _pascal(shape.name))
        return shape.name

    def may_be_null(self, shape: Shape) -> str:
        return f"{self._type(shape)}?"

    def _is_nullable(self, struct: Struct, field: Field) -> bool:
        """What a request leaves null keeps the engine's default."""
        return field.optional or (struct is REQUEST and field.name not in ("kind", "rules"))

    def _record(self, struct: Struct) -> str:
        properties = []
        for field, _, _ in _fields(struct):
            kind, default = self._type(field.shape), None
            if self._is_nullable(struct, field):
                kind, default = self.may_be_null(field.shape), "null"
            elif struct is RULES and isinstance(field.shape, Choice):
                default = self._form("value", kind, self.value(field.shape.values[0]))
            elif struct is RULES and field.name == "chances":
                default = self._form("empty", self.scalars["chance"])
            properties.append(Property(self._name(struct, field), kind, field.doc, default))
        return self.record(struct, properties)

    def value(self, name: str) -> str:
        return self.member(name)

    def _read(self, shape: Shape, at: str, storage: str = "int32") -> str:
        if isinstance(shape, Struct):
            return f"{self.member(f'read_{shape.name}')}(block, {at})"
        if isinstance(shape, Several):
            item = self._form("enum", shape.of.name, "item")
            return self._call("bits", at, self._form("lambda", "item", item))
        number = self._call("int64" if shape is LONG else storage, at)
        if isinstance(shape, Choice):
            return self._form("enum", shape.name, number)
        if shape in (CARD, MOVE):
            return f"{self._type(shape)}.{self.member('from_code')}({number})"
        if shape is FLAG:
            return f"{number} != 0"
        return f"{number} / 1000.0" if shape is CHANCE else number

    def _facts(self, struct: Struct) -> Iterator[str]:
        """Each name that a sentence may hold, and then its value as JSON would spell it."""
        for field, _, offset in _fields(struct):
            shape = field.shape.item if isinstance(field.shape, List) else field.shape
            if isinstance(shape, Choice):
                fact = self._call("name_at", f"at + {offset}", json.dumps(" ".join(shape.values)))
            elif shape is CARD or (isinstance(shape, Scalar) and shape.name == "integer"):
                fact = self._call(f"{'card' if shape is CARD else 'number'}_at", f"at + {offset}")
            else:
                continue
            yield f'\n        "{field.key}", {fact}'

    def _reader(self, struct: Struct) -> str:
        values = []
        for field, first, last in _fields(struct):
            shape, start, at = field.shape, f"at + {first}", f"at + {last}"
            if isinstance(shape, List):
                storage = next(m.storage for m in struct.members if m.offset == last)
                item = self._form("lambda", "item", self._read(shape.item, "item", str(storage)))
                value = self._call("list", start, at, size_of(storage), item)
            elif isinstance(shape, Sentence):
                key = self._call("name_at", at, json.dumps(" ".join(shape.of.values)))
                value = self._call("say", key, self._form("strings", ",".join(self._facts(struct))))
            else:
                value = self._read(shape, at)
            if field.optional:
                lacks = f"{self._call('int32', start)} < {int(isinstance(shape, Struct))}"
                value = self._form("unless", lacks, value, self.may_be_null(shape))
            values.append(self._form("argument", self._name(struct, field), value))
        return self._form("reader", struct.name, ",\n    ".join(values))

    def _write(self, shape: Shape, at: str, value: str, storage: str = "int32") -> str:
        if isinstance(shape, Struct):
            return f"{self.member(f'write_{shape.name}')}(block, {at}, {value})"
        if isinstance(shape, Choice):
            value = self._form("ordinal", value)
        elif shape in (CARD, MOVE):
            value = f"{value}.{self.member('code')}"
        kind = "chance" if shape is CHANCE else "int64" if shape is LONG else storage
        return self._call(f"put_{kind}", at, value)

    def _writer(self, struct: Struct) -> str:
        steps = []
        for field, first, last in _fields(struct):
            shape, source = field.shape, f"value.{self._name(struct, field)}"
            given = _camel(f"given_{field.name}") if self._is_nullable(struct, field) else source
            if isinstance(shape, List):
                storage = next(m.storage for m in struct.members if m.offset == last)
                item = self._write(shape.item, "place", "item", str(storage))
                where = f"at + {first}", f"at + {last}", size_of(storage), shape.capacity
                each = self._form("lambda", self._form("two", "place", "item"), item)
                step = self._call("put_list", f'"{field.name}"', *where, given, each)
            else:
                step = self._write(shape, f"at + {last}", given)
            is_sure = given == source
            steps.append(self._form("step" if is_sure else "if_given", step, source, given))
        return self._form("writer", struct.name, "\n    ".join(steps))


_HEADING = "// Written by `spiderbank sdk`, from the same declaration as spiderbank.h.\n"


class CSharp(Language):
    scalars: ClassVar = {
        "integer": "int", "long": "long", "flag": "bool", "chance": "double", "text": "string",
    }  # fmt: skip
    forms: ClassVar = {
        "list": "IReadOnlyList<{0}>",
        "empty": "Array.Empty<{0}>()",
        "value": "{0}.{1}",
        "enum": "({0}){1}",
        "ordinal": "(int){0}",
        "lambda": "{0} => {1}",
        "two": "({0}, {1})",
        "strings": "{0}",
        "unless": "{0} ? ({2})null : {1}",
        "argument": "{0} = {1}",
        "step": "{0};",
        "if_given": "if ({1} is {{ }} {2}) {0};",
        "pair": "[{0}] = {1}",
        "texts": "new Dictionary<string, string> {{{0}\n}}",
        "tables": "new Dictionary<string, Dictionary<string, string>> {{{0}\n}}",
        "reader": "public static {0} Read{0}(Block block, int at) => new {0} {{\n    {1}\n}};",
        "writer": "public static void Write{0}(Block block, int at, {0} value) {{\n    {1}\n}}",
        "file": _HEADING
        + """using System;
using System.Collections.Generic;

namespace Spiderbank {{

{types}

static class Layout {{

public const int Version = {version};
public const int RequestSize = {request_size}, ReplySize = {reply_size}, RulesSize = {rules_size};
public static readonly string[] WeightsNames = {{ {weights} }};
public static readonly string[] Messages = {{
    {messages}
}};
public static readonly Wording English = new Wording({sentences}, {words});

{functions}

}}

}}
""",
    }

    def member(self, name: str) -> str:
        return _pascal(name)

    def may_be_null(self, shape: Shape) -> str:
        return self._type(shape) + "?" * isinstance(shape, Scalar | Choice)

    def enum(self, choice: Choice) -> str:
        values = ", ".join(map(self.value, choice.values))
        return f"/// <summary>{choice.doc}</summary>\npublic enum {choice.name} {{ {values} }}"

    def record(self, struct: Struct, properties: Sequence[Property]) -> str:
        lines = [f"/// <summary>{struct.doc}</summary>", f"public sealed class {struct.name} {{"]
        setter = "set" if struct in _GIVEN else "internal set"
        for name, kind, doc, default in properties:
            start = "" if default in (None, "null") else f" = {default};"
            lines.append(f"    /// <summary>{doc}</summary>")
            lines.append(f"    public {kind} {name} {{ get; {setter}; }}{start}")
        return "\n".join([*lines, "}"])


class Dart(Language):
    scalars: ClassVar = {
        "integer": "int", "long": "int", "flag": "bool", "chance": "double", "text": "String",
    }  # fmt: skip
    forms: ClassVar = {
        "list": "List<{0}>",
        "empty": "const []",
        "value": "{0}.{1}",
        "enum": "{0}.values[{1}]",
        "ordinal": "{0}.index",
        "lambda": "({0}) => {1}",
        "two": "{0}, {1}",
        "strings": "[{0}]",
        "unless": "{0} ? null : {1}",
        "argument": "{0}: {1}",
        "step": "{0};",
        "if_given": "if ({1} case final {2}?) {0};",
        "pair": "{0}: {1}",
        "texts": "{{{0}\n}}",
        "tables": "{{{0}\n}}",
        "reader": "static {0} read{0}(_Block block, int at) => {0}(\n    {1});",
        "writer": "static void write{0}(_Block block, int at, {0} value) {{\n    {1}\n}}",
        "file": _HEADING
        + """part of '../spiderbank.dart';

{types}

abstract final class _Layout {{

static const version = {version};
static const requestSize = {request_size}, replySize = {reply_size}, rulesSize = {rules_size};
static const weightsNames = [{weights}];
static const messages = [
    {messages}
];
static const english = Wording({sentences}, {words});

{functions}

}}
""",
    }

    def enum(self, choice: Choice) -> str:
        values = ", ".join(map(self.value, choice.values))
        return f"/// {choice.doc}\nenum {choice.name} {{ {values} }}"

    def record(self, struct: Struct, properties: Sequence[Property]) -> str:
        lines, given = [f"/// {struct.doc}", f"final class {struct.name} {{"], []
        for name, kind, doc, default in properties:
            lines += [f"  /// {doc}", f"  final {kind} {name};"]
            start = "" if default in (None, "null") else f" = {default}"
            given.append(f"{'required ' * (default is None)}this.{name}{start}")
        return "\n".join([*lines, f"  const {struct.name}({{{', '.join(given)}}});", "}"])


class Kotlin(Language):
    scalars: ClassVar = {
        "integer": "Int", "long": "Long", "flag": "Boolean", "chance": "Double", "text": "String",
    }  # fmt: skip
    forms: ClassVar = {
        "list": "List<{0}>",
        "empty": "emptyList()",
        "value": "{0}.{1}",
        "enum": "{0}.entries[{1}]",
        "ordinal": "{0}.ordinal",
        "lambda": "{{ {0} -> {1} }}",
        "two": "{0}, {1}",
        "strings": "{0}",
        "unless": "if ({0}) null else {1}",
        "argument": "{0} = {1}",
        "step": "{0}",
        "if_given": "{1}?.let {{ {2} -> {0} }}",
        "pair": "{0} to {1}",
        "texts": "mapOf<String, String>({0}\n)",
        "tables": "mapOf({0}\n)",
        "reader": "fun read{0}(block: Block, at: Int): {0} = {0}(\n    {1})",
        "writer": "fun write{0}(block: Block, at: Int, value: {0}) {{\n    {1}\n}}",
        "file": _HEADING
        + """package spiderbank

{types}

internal object Layout {{

const val VERSION = {version}
const val REQUEST_SIZE = {request_size}
const val REPLY_SIZE = {reply_size}
const val RULES_SIZE = {rules_size}
val weightsNames = listOf({weights})
val messages = listOf(
    {messages}
)
val english = Wording({sentences}, {words})

{functions}

}}
""",
    }

    def value(self, name: str) -> str:
        return "_".join(_words(name)).upper()

    def enum(self, choice: Choice) -> str:
        values = ", ".join(map(self.value, choice.values))
        return f"/** {choice.doc} */\nenum class {choice.name} {{ {values} }}"

    def record(self, struct: Struct, properties: Sequence[Property]) -> str:
        lines = [f"/** {struct.doc} */", f"data class {struct.name}("]
        for name, kind, doc, default in properties:
            start = f" = {default}" if default else ""
            lines += [f"    /** {doc} */", f"    val {name}: {kind}{start},"]
        return "\n".join([*lines, ")"])
