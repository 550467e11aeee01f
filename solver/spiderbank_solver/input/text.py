"""Text from files and pipes, in whatever encoding people's tools saved them."""

import codecs
import io
import os
from collections.abc import Iterator
from typing import IO, TypeAlias

from spiderbank_solver.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]

MAX_LINE_CHARACTERS = 1_000_000
MAX_POSITION_BYTES = 1_000_000
_CHUNK = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Left by joining files, by old editors, and by pasting from a web page.
_STRAYS = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b\x1a")


def _windows_text(error: UnicodeError) -> tuple[str, int]:
    """Read what is not UTF-8 as Windows-1252, the usual culprit."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("spiderbank-windows", _windows_text)


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    if encoding is None and b"\0" in start[:2]:
        encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
    errors = "replace" if encoding else "spiderbank-windows"
    return codecs.getincrementaldecoder(encoding or "utf-8-sig")(errors)


def describe_os_error(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_text(path: PathLike, max_bytes: int) -> str:
    try:
        with open(path, "rb") as file:
            too_big = os.fstat(file.fileno()).st_size > max_bytes
            data = bytearray()
            while not too_big and (chunk := file.read(16 * _CHUNK)):  # a pipe has no size
                data += chunk
                too_big = len(data) > max_bytes
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)}: {describe_os_error(error)}") from None
    if too_big:
        raise InputError(f"{os.fspath(path)} is over the limit of {max_bytes:,} bytes")
    return decode_text(bytes(data))


def decode_text(data: bytes) -> str:
    return _decoder(data).decode(data, final=True)


def tidy_text(text: str) -> str:
    return text if text.isascii() and "\x1a" not in text else text.translate(_STRAYS)


def read_lines(stream: IO[bytes]) -> Iterator[str | InputError]:
    """Each line that is not blank, as soon as it arrives; an error stands in for one too long."""
    pending, skipping = "", False
    for text in _decoded_chunks(stream):
        *ended, pending = (pending + text).replace("\r", "\n").split("\n")
        for line in ended:
            if not skipping and tidy_text(line).strip():
                yield line if len(line) <= MAX_LINE_CHARACTERS else line_too_long()
            skipping = False
        if len(pending) > MAX_LINE_CHARACTERS:
            if not skipping:
                yield line_too_long()
            pending, skipping = "", True


def line_too_long() -> InputError:
    return InputError(f"the line is over the limit of {MAX_LINE_CHARACTERS:,} characters")


def _decoded_chunks(stream: IO[bytes]) -> Iterator[str]:
    read = stream.read1 if isinstance(stream, io.BufferedIOBase) else stream.read
    chunk = read(_CHUNK)
    while 0 < len(chunk) < 4 and b"\n" not in chunk and (more := read(_CHUNK)):
        chunk += more
    decoder = _decoder(chunk)
    while chunk:
        yield decoder.decode(chunk)
        chunk = read(_CHUNK)
    yield decoder.decode(b"", final=True) + "\n"
