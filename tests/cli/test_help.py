import re
import shlex
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from evenkeel.cli import main

EVERY_HELP = """
import sys
from evenkeel.cli import main
for line in sys.argv[1:]:
    main([*line.split()[1:], "--help"], standalone_mode=False)
print("Imported:", *(name for name in ("numba", "numpy", "polars", "matplotlib", "pydantic") if name in sys.modules))
"""


def commands(name="evenkeel", command=main):
    yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {word}", inner)


NAMES = [name for name, _ in commands()]


def parse(words):
    """Raises a `click.UsageError` if the words after `evenkeel` are no command line. Nothing is run."""
    command = main
    while isinstance(command, click.Group):
        command, words = command.commands[words[0]], words[1:]
    command.make_context(command.name, words)


@pytest.mark.parametrize("name", NAMES)
def test_help_has_examples_that_parse(name):
    text = CliRunner().invoke(main, [*name.split()[1:], "--help"], prog_name="evenkeel").stdout
    examples = re.findall(r"^ +(evenkeel .*?)(?: > \S+)?$", text.partition("Example")[2].partition("\n\n")[0], re.M)
    assert examples, "End the command's docstring with `Example:` and an indented `evenkeel ...` line."
    for example in examples:
        assert example.startswith(f"{name} ") or example == name
        parse(shlex.split(example)[1:])


def test_every_option_has_help():
    options = [(name, one) for name, command in commands() for one in command.params if isinstance(one, click.Option)]
    assert [(name, option.name) for name, option in options if not option.help] == []


def test_help_loads_no_heavy_library():
    done = subprocess.run([sys.executable, "-c", EVERY_HELP, *NAMES], capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines()[-1] == "Imported:"
