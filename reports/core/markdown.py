"""Keeps users' text as text in Markdown."""

import re

_MARKDOWN_MARKS = re.compile(r"[\\`*|<>\[\]&~$#]|(?<!\w)_|_(?!\w)|^[-+](?= )|(?<=^\d)[.)](?= )")


def markdown_text(text: object) -> str:
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", " ".join(str(text).split()))


def markdown_code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    gap = " " if "`" in text else ""
    return f"{fence}{gap}{text}{gap}{fence}"
