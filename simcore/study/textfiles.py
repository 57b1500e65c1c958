"""Reads the files that people type and save, in whatever encoding their editor chose."""

import codecs
import os
import re
import tomllib
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import InputError, quoted
from .limits import MAX_FILE_BYTES
from .toml import PastLimitError, parse_toml

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BYTES_FOR_A_STRAY_NUL = 20
"""With fewer NULs than one in this many bytes, they are padding and not the halves of UTF-16."""
_PLAIN_PUNCTUATION = str.maketrans("“”„‘’−–", '"""\'\'--', "\u200b\ufeff\x1a")
# Windows' Western text can also decode as Shift-JIS, but then gives only kanji, alone or inside words.
_JAPANESE = re.compile(
    "[\u2010-\u30ff\uff01-\uff5e×]|(?<![A-Za-z\u4e00-\u9fff])[\u4e00-\u9fff]{2,}(?![A-Za-z\u4e00-\u9fff])"
)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_CONTROL_CODE = re.compile("[\x01-\x08]")
_CAPITALISED_BOOLEAN = re.compile(r"(?<==)(\s*)(true|false)\b", re.IGNORECASE)


def plain(text: str) -> str:
    """Text without what word processors and input methods put in: curly quotes, full-width digits."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION)


def _decode(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return raw.decode(encoding)
    if 0 < raw.count(0) * _BYTES_FOR_A_STRAY_NUL < len(raw):
        with suppress(UnicodeDecodeError):
            return raw.decode("utf-8-sig").replace("\0", "")
    if b"\0" in raw:
        return raw.decode("utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        japanese = raw.decode("cp932", errors="replace")
        return japanese if _JAPANESE.search(japanese) and "\ufffd" not in japanese else raw.decode("cp1252")


def typed_path(source: str, folder: Path) -> Path:
    """A file's name as a user gave it, which may start with `~`, seen from a folder."""
    try:
        return folder / Path(source).expanduser()
    except (RuntimeError, ValueError):  # no such user
        return folder / source


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (never raises, even for a name too long for the file system)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    return raw


def text_of(raw: bytes, path: Path) -> str:
    """The text in a file's bytes, with one kind of line end."""
    with suppress(UnicodeDecodeError):
        if not _CONTROL_CODE.search(text := _decode(raw)):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{path} is not a text file. Save it as plain text in UTF-8.")


def read_text(path: Path) -> str:
    return text_of(read_bytes(path), path)


def _parse_leniently(text: str) -> dict[str, Any]:
    try:
        return parse_toml(text)
    except tomllib.TOMLDecodeError:
        return parse_toml(_CAPITALISED_BOOLEAN.sub(lambda match: match[0].lower(), _CODE_FENCE.sub("", plain(text))))


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return _parse_leniently(text)
    except PastLimitError as error:
        raise InputError(f"{path} {error}.") from None
    except ValueError as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"line (\d+)", str(error))
        line = lines[min(int(place[1]), len(lines)) - 1 if place else -1]
        raise InputError(
            f"{path} is not valid TOML: {error}, in {quoted(line.strip())}. "
            'Write each setting once, as key = 3, key = true or key = "text".'
        ) from None
