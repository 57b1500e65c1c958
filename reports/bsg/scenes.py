"""Makes a replay's scenes: the table after each turn, beside that turn's log."""

from collections.abc import Iterator

from evenkeel.simcore.bsg.data.ids import ids_of
from evenkeel.simcore.bsg.output.narration import decks_in
from evenkeel.simcore.bsg.output.view import view_of
from evenkeel.simcore.runner.replay import Replay

from ..run.replay import Scene
from .board import table_picture

MAX_PICTURES = 30
"""A game that runs to the cap would otherwise make a page of many megabytes."""
CARDS_KEY = (
    "A card shows its power on the left and its Cylon threat on the right; a dashed one is exhausted. A resource stack "
    "shows what it yields."
)
KEY = f"The table after this turn. {CARDS_KEY}"


def scenes(replay: Replay) -> Iterator[Scene]:
    ids, stretches = ids_of(replay.components), replay.stretches()
    set_up = next(stretches)
    decks = decks_in(set_up)
    yield Scene("Set-up", set_up)
    *turns, (result, _) = ((lines, view_of(ids, replay.rules, replay.state)) for lines in stretches)
    for number, ((title, *lines), view) in enumerate(turns, 1):
        is_drawn = number < MAX_PICTURES or number == len(turns)
        yield Scene(title, lines, table_picture(view, decks) if is_drawn else None, KEY)
    yield Scene(result[0], result[1:])
