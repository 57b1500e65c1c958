"""Gives each scenario of a what-if the same further training, so that its bots play the game as it then is."""

from collections.abc import Sequence
from pathlib import Path

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.limits import MAX_SCENARIOS
from evenkeel.simcore.files.writing import content_of
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.study.bots import find_bot
from evenkeel.simcore.study.command_line import with_bots_flag
from evenkeel.simcore.study.networks import SUFFIX
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.study import Study

from ..session.budget import MAX_MINUTES, Budget
from ..session.session import Entry, Session
from .lessons import Lesson, check_extra, learn, write_network
from .tables import in_place_of, learner_of, network_bot, with_experts

ADAPTED = f"adapted{SUFFIX}"


def adaptable(study: Study, minutes: float) -> Study:
    """Return the study with bots that can learn. Raises `InputError` if it can have none."""
    if not 0 < minutes <= MAX_MINUTES / (MAX_SCENARIOS + 1):
        raise InputError(
            f"`adapt=` must be above 0 and at most {MAX_MINUTES // (MAX_SCENARIOS + 1)} minutes, not {minutes:g}."
        )
    learner_of(resolve(study := with_experts(study)))
    check_extra()
    return study


def adapted_entries(session: Session, entries: Sequence[Entry], minutes: float, folder: Path) -> list[Entry]:
    """Train for so many minutes for each entry, or take up what the same command has trained in the folder."""
    game, budget, lessons = find_game(entries[0].study.game), Budget(minutes=minutes * len(entries)), {}
    command = f"evenkeel whatif --adapt {minutes:g}, among {' '.join(entry.study.digest() for entry in entries)}"
    for entry in entries:
        name, start = learner_of(entry.study)
        table = in_place_of(entry.study, name, network_bot(game, name, start, is_learning=True))
        out = folder / f"{entry.folder_name}-{minutes:g}-minutes" / ADAPTED
        lessons[entry.study.digest()] = Lesson(start, [table], entry.study, name, out, command)
    each = list(lessons.values())
    if not all(lesson.is_written(content_of(lesson.out)) for lesson in each):
        session.begin_stage(f"Training {len(each)} scenarios for {minutes:g} minutes each, batch by batch in turn.")
        for lesson in each:
            lesson.out.parent.mkdir(exist_ok=True)
        checkpoints = [lesson.checkpoint(budget, session.force) for lesson in each]
        for lesson, learned in zip(each, learn(session, each, checkpoints, budget, curves=False), strict=True):
            write_network(lesson, learned, session.force)
    session.begin_stage("Playing each scenario with the bots that have adapted to it.")
    adapted = []
    for entry in entries:
        lesson = lessons[entry.study.digest()]
        table = in_place_of(entry.study, lesson.seat_of, find_bot(game, str(lesson.out)))
        bots = [str(lesson.out) if name == ADAPTED else name for name in table.bots]
        adapted.append(Entry(table, with_bots_flag(entry.flags, bots)))
    return adapted
