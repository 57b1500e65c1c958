"""Words the library's errors for the command line."""

import re

import click

_ARGUMENT = re.compile(r"`(\w+)(?:=([^`]*)|\(\))`")
_FLAGS = {"decks": "deck", "scenarios": "scenario", "pilots": "pilot", "max_games": "games"}
"""These are the arguments whose flags have other names."""


def _flags_of(command: click.Command) -> set[str]:
    own = {flag for option in command.params for flag in option.opts}
    return own.union(*map(_flags_of, getattr(command, "commands", {}).values()))


def with_flags(message: str, group: click.Command) -> str:
    """Turn each argument that a message names, such as `force=True`, into the flag that some command has for it."""
    known = _flags_of(group)

    def as_flag(match: re.Match[str]) -> str:
        flag, value = f"--{_FLAGS.get(match[1], match[1]).replace('_', '-')}", (match[2] or "").strip("\"'")
        if flag not in known:
            return match[0]
        return flag if value in ("", "True") else f"{flag} {'none' if value == 'None' else value}"

    return _ARGUMENT.sub(as_flag, message)
