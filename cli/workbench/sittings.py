"""Keeps the games that people play, move by move, and logs each once it is over."""

import hashlib
import threading
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path

from pydantic import BaseModel

from evenkeel.analysis import log_playtest
from evenkeel.analysis.session.folders import slug
from evenkeel.reports.run.position import PositionView, position_view
from evenkeel.simcore import InputError, Match
from evenkeel.simcore.files.seals import is_sealed
from evenkeel.simcore.files.writing import content_of
from evenkeel.simcore.game.plugins import built_in_games
from evenkeel.simcore.study.resolved import ResolvedStudy

from .folder import PLAYTESTS
from .records import Records, new_name


class SavedGame(BaseModel):
    """The study is here whole, so the game goes on whatever becomes of its scenario and deck files."""

    title: str
    status: str = ""
    begun: datetime
    study: ResolvedStudy
    scenario: int
    number: int
    moves: list[int] = []
    people: tuple[int, ...]
    undos: int = 0
    hints: int = 0
    taken_over_at: int
    log: str = ""


SAVED_GAMES = Records("games", SavedGame)
_open: dict[str, "Sitting"] = {}
_opening, _logging = threading.Lock(), threading.Lock()


def _log_for(match: Match) -> Path:
    """Each set of rules has a log of its own. One that somebody has edited is left alone, and another is begun."""
    scenario = match.study.scenarios[match.scenario]
    words = slug(scenario.name)
    draft = "" if match.game.name in built_in_games() else f"{match.study.engine_version}"  # It moves with each edit.
    digest = hashlib.sha256(f"{scenario.model_dump_json(include={'changes'})}{draft}".encode()).hexdigest()[:6]
    stem = f"{match.game.name}-{words}-{digest}" if scenario.changes or draft else match.game.name
    paths = (PLAYTESTS / f"{stem}{f'-{number}' if number > 1 else ''}.csv" for number in count(1))
    return next(path for path in paths if not (content := content_of(path)) or is_sealed(content))


@dataclass
class Sitting:
    """Every tab that shows a game shares this. Hold its `lock` to read or change the match."""

    name: str
    saved: SavedGame
    match: Match
    lock: threading.RLock = field(default_factory=threading.RLock)
    turn: int = 0
    """This moves with every change, so that a click on an older position is not taken for a move in this one."""
    hinted: int | None = None
    view: PositionView = field(init=False)

    def __post_init__(self) -> None:
        self.view = position_view(self.match, self.seat)

    @property
    def seat(self) -> int:
        return self.match.people[0]

    def save(self) -> None:
        match, saved = self.match, self.saved
        saved.moves, saved.undos, saved.hints = list(match.moves), match.undos, match.hints
        saved.status = self.result() if match.is_over else self.view.heading
        SAVED_GAMES.write(self.name, saved)
        if match.is_over and not saved.log:
            with _logging:
                saved.log = str(log_playtest(match, _log_for(match)))
            SAVED_GAMES.write(self.name, saved)

    def result(self) -> str:
        own = self.match.seats().row(self.seat - 1, named=True)
        if own["rank"] is None:
            return "The game did not finish"
        players, teams = self.match.study.players, self.match.study.teams
        outcome = "won" if own["win_share"] == 1 else "shared the win" if own["win_share"] else "lost"
        place = f", in place {own['rank']} of {players}" if outcome == "lost" and players > 2 and not teams else ""
        return f"You {outcome}{place}, with a score of {own['score']}"

    def _changed(self) -> None:
        self.turn, self.hinted, self.view = self.turn + 1, None, position_view(self.match, self.seat)
        self.save()

    def play(self, turn: int, index: int) -> None:
        if turn == self.turn:
            self.match.play(index)
            self._changed()

    def undo(self) -> None:
        if self.match.can_undo and not self.match.is_over:
            self.match.undo()
            self._changed()

    def hint(self) -> None:
        if self.hinted is None and not self.match.is_over:
            self.hinted = self.match.advice()["index"][0]
            self.match.hints += 1
            self.save()


def begin(match: Match) -> Sitting:
    seat, scenario = match.people[0], match.study.scenarios[match.scenario]
    rivals = " and ".join(dict.fromkeys(bot for place, bot in enumerate(match.bots, 1) if place != seat))
    rules = f" ({scenario.name})" if scenario.changes else ""
    start = f", from move {match.taken_over_at + 1} of an earlier game" if match.taken_over_at else ""
    saved = SavedGame(
        title=f"{match.game.title}{rules}{rivals and f', with {rivals}'}{start}",
        begun=datetime.now(),
        study=match.study,
        scenario=match.scenario,
        number=match.number,
        people=match.people,
        taken_over_at=match.taken_over_at,
    )
    sitting = Sitting(new_name(), saved, match)
    _open[sitting.name] = sitting
    sitting.save()
    return sitting


def sitting_called(name: str) -> Sitting:
    with _opening:
        if name not in _open:
            if not (saved := SAVED_GAMES.read(name)):
                raise InputError("This folder holds no such game. Choose one under Play.")
            study = saved.study
            if study.engine_version != study.seated_game().version:
                raise InputError(f"The rules' code has changed since this game of {study.game} began. Start a new one.")
            match = Match(study, saved.scenario, saved.number, study.engine(saved.scenario), saved.moves)
            match.people, match.undos, match.hints, match.taken_over_at = (
                saved.people,
                saved.undos,
                saved.hints,
                saved.taken_over_at,
            )
            _open[name] = Sitting(name, saved, match, turn=int(datetime.now().timestamp()))
            _open[name].save()
        return _open[name]


def give_up(name: str) -> None:
    SAVED_GAMES.delete(name)
    _open.pop(name, None)
