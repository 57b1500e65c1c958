"""Finds the manual's pages, and the commands, Python and files that they show."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

import click

from evenkeel.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("examples/**/README.md"))]

_CODE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```|`([^`]+)`", re.M | re.S)
_PROGRAM = re.compile(r"(?:\$ )?(?:evenkeel|python3? bootstrap\.py) +(.+)")
_PLACEHOLDER = re.compile(r"(?<![\w'-])[A-Z]+(?![\w-])|\.\.\.|\\?\|")
_QUOTED = re.compile(r'"[^"]*"')


class Code(NamedTuple):
    language: str | None
    """None for code within a sentence."""
    text: str


class Command(NamedTuple):
    words: list[str]
    """After the program's name."""
    output: str | None
    """The file after a `>`."""
    is_inline: bool
    has_placeholder: bool

    def __str__(self):
        return shlex.join(self.words)

    def resolved(self):
        """Its click command, or the group where its words run out, and the arguments for that."""
        command, words = main, self.words
        while isinstance(command, click.Group) and words and words[0] in command.commands:
            command, words = command.commands[words[0]], words[1:]
        return command, words

    @property
    def is_whole(self):
        """Whether it is meant to be typed as it stands. A sentence may name a command, or just one of its flags."""
        command, arguments = self.resolved()
        is_mention = not arguments or (arguments[0].startswith("-") and len(arguments) == 1)
        return not (self.is_inline and (self.has_placeholder or is_mention or isinstance(command, click.Group)))


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def code_in(page):
    for _, language, block, span in _CODE.findall(page.read_text(encoding="utf-8")):
        yield Code(None, " ".join(span.split())) if span else Code(language, block)


def commands_in(code):
    if code.language not in (None, "", "sh", "bash", "console"):
        return
    for line in code.text.replace("\\\n", " ").splitlines():
        if typed := _PROGRAM.fullmatch(line.strip()):
            words = shlex.split(typed[1], comments=True)
            has_placeholder = bool(_PLACEHOLDER.search(_QUOTED.sub("", typed[1]).partition(" #")[0]))
            words, output = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
            yield Command(words, output, code.language is None, has_placeholder)


def files_in(page):
    """The blocks that start with a comment such as `# study.toml`, by that name."""
    named = ((re.match(r"# ([\w-]+\.\w+)[;\n]", code.text), code) for code in code_in(page) if code.language)
    return {name[1]: code.text for name, code in named if name}
