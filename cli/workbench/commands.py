"""Lists the commands that the workbench runs, and words errors as they do."""

import click

from ..deck_worth import improve
from ..errors import with_flags
from ..report import report
from ..run import run
from ..sweep import sweep
from ..table import table
from ..whatif import whatif

JOB_COMMANDS = {
    ("run",): run,
    ("whatif",): whatif,
    ("sweep",): sweep,
    ("report",): report,
    ("deck", "improve"): improve,
}
_FLAGS = click.Group(commands=[*JOB_COMMANDS.values(), table])


def message_of(error: Exception) -> str:
    return with_flags(error.format_message() if isinstance(error, click.ClickException) else str(error), _FLAGS)
