"""Text from files and pipes, in whatever encoding people's tools saved them."""

import codecs
import io
import json
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeAlias

from spiderbank_solver.errors import InputError, naming, quote

PathLike: TypeAlias = str | os.PathLike[str]

MAX_LINE_CHARACTERS = 1_000_000
MAX_POSITION_BYTES = 1_000_000
_CHUNK = 1 << 16
_BUFFER = 1 << 20
_SAMPLE = 64
_ENCODING_CURE = "save it as UTF-8, or for a table give --encoding"
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Left by joining files, by old editors, and by pasting from a web page.
_STRAYS = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b\x1a")


def describe_os_error(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def _opened(path: PathLike) -> Iterator[io.BufferedReader]:
    try:
        with open(path, "rb", buffering=_BUFFER) as file:
            assert isinstance(file, io.BufferedReader)
            if file.peek().startswith(b"PK\3\4"):
                cause = "it is a workbook or an archive, not text: save it as CSV UTF-8"
                raise InputError(f"{os.fspath(path)}: {cause}")
            yield file
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)}: {describe_os_error(error)}") from None


def read_bytes(path: PathLike, max_bytes: int) -> bytes:
    with _opened(path) as file:
        too_big = os.fstat(file.fileno()).st_size > max_bytes
        data = bytearray()
        while not too_big and (chunk := file.read(_BUFFER)):  # a pipe has no size
            data += chunk
            too_big = len(data) > max_bytes
    if too_big:
        raise InputError(f"{os.fspath(path)} is over the limit of {max_bytes:,} bytes")
    return bytes(data)


def read_text(path: PathLike, max_bytes: int, encoding: str | None = None) -> str:
    data = read_bytes(path, max_bytes)
    with naming(os.fspath(path)):
        return decode_text(data, encoding)


def file_lines(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file of any size. Its first megabyte tells an encoding that is not given."""
    with _opened(path) as file, naming(os.fspath(path)):
        start = file.peek()
        whole_lines = start if b"\0" in start else start[: start.rfind(b"\n") + 1] or start
        encoding = check_encoding(encoding) or encoding_of(whole_lines)
        with _decoding(encoding), io.TextIOWrapper(file, encoding) as text:
            while line := text.readline(MAX_LINE_CHARACTERS + 1):
                if len(line := line.removesuffix("\n")) > MAX_LINE_CHARACTERS:
                    raise line_too_long()
                yield line


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes  # only now, to keep start-up quick

    # Only wide text has NULs. Cards look like noise to it, so no text is ruled out as too messy.
    tried = _ENCODINGS if b"\0" in data else _ENCODINGS[:2]
    matches = from_bytes(data, 1, _SAMPLE, math.inf, cp_isolation=tried, preemptive_behaviour=False)
    if not matches:
        raise InputError(f"it is not text in UTF-8, UTF-16 or Windows-1252: {_ENCODING_CURE}")
    # It can rank Windows-1252 above sound UTF-8, which would garble an id.
    return min(matches, key=lambda match: b"\0" in data or tried.index(match.encoding)).encoding


def decode_text(data: bytes, encoding: str | None = None) -> str:
    encoding = check_encoding(encoding) or encoding_of(data)
    with _decoding(encoding):
        return data.decode(encoding).removeprefix("\ufeff")


@contextmanager
def _decoding(encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise InputError(f"it is not text in {encoding}: {_ENCODING_CURE}") from None


def check_encoding(encoding: Any) -> str | None:
    try:
        return None if encoding is None else io.TextIOWrapper(io.BytesIO(), encoding).encoding
    except (LookupError, TypeError, ValueError):
        raise InputError(f"{quote(encoding)} is not an encoding, such as cp1250") from None


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def tidy_text(text: str) -> str:
    return text if text.isascii() and "\x1a" not in text else text.translate(_STRAYS)


def read_lines(stream: IO[bytes]) -> Iterator[str | InputError]:
    """Each line that is not blank, as soon as it arrives; an error stands in for one too long."""
    pending, skipping = "", False
    for text in _decoded_chunks(stream):
        *ended, pending = (pending + text).replace("\r", "\n").split("\n")
        for line in ended[skipping:]:
            if tidy_text(line).strip():
                yield _line_of_text(line) if len(line) <= MAX_LINE_CHARACTERS else line_too_long()
        skipping &= not ended
        if len(pending) > MAX_LINE_CHARACTERS:
            yield from () if skipping else [line_too_long()]
            pending, skipping = "", True


def _line_of_text(line: str) -> str | InputError:
    """A stream cannot be judged as a whole, so each line that is not ASCII is judged alone."""
    try:
        return line if line.isascii() else decode_text(line.encode(errors="surrogateescape"))
    except InputError as error:
        return error


def line_too_long() -> InputError:
    return InputError(f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters")


def _decoded_chunks(stream: IO[bytes]) -> Iterator[str]:
    read = stream.read1 if isinstance(stream, io.BufferedIOBase) else stream.read
    chunk = read(_CHUNK)
    while 0 < len(chunk) < 4 and b"\n" not in chunk and (more := read(_CHUNK)):
        chunk += more
    encoding = json.detect_encoding(chunk)  # whether a line feed is one byte, two or four
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    while chunk:
        yield decoder.decode(chunk)
        chunk = read(_CHUNK)
    yield decoder.decode(b"", final=True) + "\n"
