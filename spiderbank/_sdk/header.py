"""spiderbank.h, from the interface's declaration."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator

from spiderbank_solver.compiler.engine import PREFIX, passed_as
from spiderbank_solver.interface import shapes
from spiderbank_solver.interface.functions import ERROR_MESSAGES, FUNCTIONS, RESULT
from spiderbank_solver.interface.shapes import (
    Choice,
    Function,
    List,
    Member,
    Parameter,
    Scalar,
    Sentence,
    Several,
    Struct,
)
from spiderbank_solver.interface.structs import CHOICES, REPLY, REQUEST, STRUCTS, VERSION

_WIDTH = 100
_OPENING = f"""\
/* Spiderbank: deals, hints and solutions for Spider solitaire and its relatives. MIT licence.
 *
 *   1. spiderbank_default_request, and spiderbank_named_rules: fill in a request.
 *   2. spiderbank_memory_needed, and spiderbank_create: make an engine in memory of your own.
 *   3. spiderbank_nearest_weights, and spiderbank_load_weights: give it weights/<name>.bin.
 *   4. spiderbank_begin, then spiderbank_step while it returns SPIDERBANK_RESULT_PAUSED.
 *   5. spiderbank_read: copy out the reply.
 *
 * No function allocates, keeps state of its own, or traps, and a negative result is always an
 * error. One engine serves one thread at a time, and any number of engines may work at once.
 * Engines and structs must be aligned to 8 bytes, as malloc's memory is. A request takes
 * {REQUEST.size // 1000} kB and a reply {REPLY.size // 1000} kB, so keep them off a small stack.
 */
#ifndef SPIDERBANK_H
#define SPIDERBANK_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif

#define SPIDERBANK_VERSION {VERSION}

/* What an optional number holds when it has no value, and the count of a list that is absent. */
#define SPIDERBANK_NONE ({shapes.NONE})

/* A card. Its suit is a SPIDERBANK_SUIT_, and its rank is from 1 for the Ace to 13. */
#define SPIDERBANK_UNKNOWN_CARD 15
static inline uint8_t spiderbank_card(int suit, int rank) {{ return (uint8_t)(suit << 4 | rank); }}
static inline int spiderbank_card_suit(int card) {{ return card >> 4; }}
static inline int spiderbank_card_rank(int card) {{ return card & 15; }}

/* A move. Columns count from 1, and the removal of a finished run goes to column 0. */
#define SPIDERBANK_DEAL_MOVE 0
static inline uint16_t spiderbank_move(int from, int to, int count) {{
    return (uint16_t)(from | to << 4 | count << 8);
}}
static inline int spiderbank_move_from(int move) {{ return move & 15; }}
static inline int spiderbank_move_to(int move) {{ return move >> 4 & 15; }}
static inline int spiderbank_move_count(int move) {{ return move >> 8; }}"""
_CLOSING = """\
#ifdef __cplusplus
}
#endif

#endif
"""


def header() -> str:
    parts = [_OPENING, *map(_choice, (RESULT, *CHOICES)), *map(_struct, STRUCTS)]
    parts += [*map(_function, FUNCTIONS), _for_swift(), _CLOSING]
    return "\n\n".join(parts)


def _snake(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|-", "_", name).lower()


def _constant(choice: Choice, value: str = "") -> str:
    return f"{PREFIX}{_snake(choice.name)}_{_snake(value)}".upper()


def _type(storage: str | Struct) -> str:
    return f"Spiderbank{storage.name}" if isinstance(storage, Struct) else f"{storage}_t"


def _comment(text: str, indent: str = "") -> str:
    return textwrap.fill(
        f"{text} */", _WIDTH, initial_indent=f"{indent}/* ", subsequent_indent=f"{indent} * "
    )


def _strings(name: str, values: Iterable[str]) -> str:
    words = ", ".join(json.dumps(value).replace(" ", "\0") for value in values)
    lines = textwrap.wrap(
        f"#define {name} {{{words}}}", _WIDTH - 2, subsequent_indent="    ", break_on_hyphens=False
    )
    return " \\\n".join(lines).replace("\0", " ")


def _choice(choice: Choice) -> str:
    lines = [_comment(choice.doc), "enum {"]
    for value in choice.values:
        if choice is RESULT and value in ERROR_MESSAGES:
            lines.append(_comment(f"{ERROR_MESSAGES[value].capitalize()}.", "    "))
        lines.append(f"    {_constant(choice, value)} = {choice[value]},")
    lines.append("};")
    if choice is RESULT:
        lines.append(_comment("For `const char *messages[]`. An error's is at -1 - result."))
        lines.append(_strings("SPIDERBANK_ERROR_MESSAGES", ERROR_MESSAGES.values()))
    else:
        lines.append(_strings(_constant(choice, "names"), choice.values))
    return "\n".join(lines)


def _meaning(shape: object) -> str:
    """What a number of this shape stands for."""
    if isinstance(shape, List):
        return _meaning(shape.item)
    if isinstance(shape, Several):
        return f"Bit 1 << {_constant(shape.of)}* for each."
    if isinstance(shape, Choice | Sentence):
        return f"See {_constant(shape if isinstance(shape, Choice) else shape.of)}*."
    units = {"chance": "In thousandths.", "flag": "0 or 1.", "card": "See spiderbank_card."}
    units["move"] = "See spiderbank_move."
    return units.get(shape.name, "") if isinstance(shape, Scalar) else ""


def _member(member: Member, is_first: bool) -> Iterator[str]:
    field = member.field
    if is_first:
        absent = "Its count may be" if isinstance(field.shape, List) else "It may be"
        is_numbered = field.optional and not isinstance(field.shape, Struct)
        notes = field.doc, _meaning(field.shape), f"{absent} SPIDERBANK_NONE." * is_numbered
        yield _comment(" ".join(filter(None, notes)), "    ")
    length = f"[{member.length}]" if member.length else ""
    yield f"    {_type(member.storage)} {member.name}{length};"


def _struct(struct: Struct) -> str:
    name, before = _type(struct), None
    lines = [_comment(struct.doc), f"typedef struct {name} {{"]
    for member in struct.members:
        lines += _member(member, member.field is not before)
        before = member.field
    lines.append(f"}} {name};")
    lines.append(f"typedef char {name}IsNotPacked[sizeof({name}) == {struct.size} ? 1 : -1];")
    return "\n".join(lines)


def _parameter(parameter: Parameter) -> str:
    if (kind := passed_as(parameter.shape)) != "pointer":
        return f"{kind}_t {parameter.name}"
    target = _type(parameter.shape) if isinstance(parameter.shape, Struct) else "void"
    return f"{'' if parameter.is_written else 'const '}{target} *{parameter.name}"


def _function(function: Function) -> str:
    parameters = ", ".join(map(_parameter, function.parameters)) or "void"
    returns = passed_as(function.returns)
    return f"{_comment(function.doc)}\n{returns}_t {PREFIX}{function.name}({parameters});"


def _lists_in(struct: Struct, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    for name, storage, length, _, _ in struct.members:
        if length:
            yield (*path, name), _type(storage)
        elif isinstance(storage, Struct):
            yield from _lists_in(storage, (*path, name))


def _for_swift() -> str:
    lines = [_comment("Swift sees a short array as a tuple, and a long one not at all.")]
    lines.append("#ifdef __swift__")
    items = [m.storage for s in STRUCTS for m in s.members if m.length and m.storage in STRUCTS]
    for root in (struct for struct in STRUCTS if struct in (*items, REQUEST, REPLY)):
        for path, item in _lists_in(root):
            name = "_".join([PREFIX + _snake(root.name), *path])
            lines.append(f"static inline {item} *{name}({_type(root)} *it) {{")
            lines.append(f"    return it->{'.'.join(path)};\n}}")
    return "\n".join([*lines, "#endif"])
