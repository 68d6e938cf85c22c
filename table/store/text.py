"""Reads text files as people save them: with a BOM, in UTF-16, or with any kind of line end."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO


class UnreadableError(ValueError):
    """Stands in for a line that could not be read, so that the lines after it still are."""


def read_lines(file: BinaryIO, longest: int) -> Iterator[tuple[int, str | UnreadableError]]:
    """Each line that is not blank, with its number."""
    stream = io.BufferedReader(file)  # type: ignore[type-var]
    text = io.TextIOWrapper(stream, _encoding(stream.peek(4)), errors="replace")
    number = 0
    while line := text.readline(longest + 1):
        number += 1
        if len(line.rstrip("\n")) > longest:
            while line and not line.endswith("\n"):
                line = text.readline(longest)
            yield number, UnreadableError(f"This line is longer than {longest:,} characters.")
        # Files that were joined end to end can have a BOM on any line.
        elif line := line.strip().strip("\ufeff\x1a"):
            yield number, line


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"
