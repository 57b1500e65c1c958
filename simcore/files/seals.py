"""A seal is a file's own checksum, in a comment at its end. It shows that the file is as Evenkeel wrote it.

It travels inside the file, so it holds when a folder is moved or copied, and needs no list of files beside them.
"""

import hashlib
import zlib

_PNG_START, _PNG_END_BYTES = b"\x89PNG", 12


def _seal(content: bytes, is_markup: bool) -> bytes:
    words = f"Written by Evenkeel, checksum {hashlib.sha256(content).hexdigest()[:16]}".encode()
    if content.startswith(_PNG_START):
        text = b"Comment\0" + words
        return len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return b"\n<!-- %s -->\n" % words if is_markup else b"\n# %s\n" % words


def _end(content: bytes) -> int:
    """Where a seal ends. A PNG file must keep its closing chunk last."""
    return len(content) - (_PNG_END_BYTES if content.startswith(_PNG_START) else 0)


def sealed(content: bytes, *, is_markup: bool) -> bytes:
    """The content with its seal. HTML, SVG and Markdown are markup, and other text takes a `#` comment."""
    return content[: _end(content)] + _seal(content, is_markup) + content[_end(content) :]


def unsealed(content: bytes) -> bytes:
    """The content without its seal, or as it is if it is not just what `sealed` gave."""
    end = _end(content)
    for is_markup in (True, False):
        bare = content[: end - len(_seal(content[:4], is_markup))] + content[end:]
        if content == sealed(bare, is_markup=is_markup):
            return bare
    return content


def is_sealed(content: bytes) -> bool:
    return unsealed(content) != content
