"""Reads the files that people type and save, in whatever encoding their editor chose."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Any

import chardet

from ..errors import InputError, quoted
from .atomic_write import os_errors
from .confinement import confined
from .limits import MAX_FILE_BYTES
from .notices import tell
from .toml import PastLimitError, parse_toml

_ENCODINGS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
"""Those that editors and spreadsheets still save."""
_PLAIN_PUNCTUATION = str.maketrans("“”„‘’−–", '"""\'\'--', "\u200b\ufeff\x1a")


def plain(text: str) -> str:
    """Text without what word processors and input methods put in: curly quotes, full-width digits."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION)


def typed_path(source: str, folder: Path) -> Path:
    """A file's name as a user gave it, which may start with `~`, seen from a folder."""
    try:
        return confined(folder / Path(source).expanduser())
    except (RuntimeError, ValueError):  # no such user
        return confined(folder / source)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (never raises, even for a name too long for the file system)


def read_bytes(path: Path) -> bytes:
    with os_errors(f"read {path}", kind=InputError), confined(path).open("rb") as file:
        raw = file.read(MAX_FILE_BYTES + 1)
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    return raw


def text_of(raw: bytes, path: Path) -> str:
    """The text in a file's bytes, with one kind of line end. An encoding that is only a guess is named."""
    encoding = chardet.detect(raw, encoding_era=_ENCODINGS, max_bytes=MAX_FILE_BYTES)["encoding"] or ""
    try:
        text = raw.decode(encoding)
    except (LookupError, UnicodeError):
        raise InputError(f"{path} is not a text file. Save it as plain text in UTF-8.") from None
    if not text.isascii() and not encoding.lower().startswith("utf"):
        tell(path, f"{path} is not Unicode, and was read as {encoding}. If its letters look wrong, save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return text_of(read_bytes(path), path)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return parse_toml(text)
    except PastLimitError as error:
        raise InputError(f"{path} {error}.") from None
    except ValueError as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"line (\d+)", str(error))
        line = lines[min(int(place[1]), len(lines)) - 1 if place else -1]
        raise InputError(
            f"{path} is not valid TOML: {error}, in {quoted(line.strip())}. "
            'Write each setting once, as key = 3, key = true or key = "text", with straight quotes.'
        ) from None
