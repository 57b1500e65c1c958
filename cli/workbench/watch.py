"""The page that steps through a game, beside each seat's chance of winning."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import events, ui

from evenkeel.analysis import win_chances
from evenkeel.reports.core.style import Box
from evenkeel.reports.run.chances import MOVES, READING, chances_chart, turning_points
from evenkeel.reports.run.position import PositionView, position_view
from evenkeel.simcore import InputError, Match, ResultSet, open_match
from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.study.bots import seat_bots_of
from evenkeel.simcore.study.command_line import command_line as command_for

from . import folder, opinions, sittings
from .frame import address, open_page, remember_address
from .new_game import COMPILING
from .table_view import log_html, opinions_html, table_html
from .widgets import (
    Problem,
    attempt,
    box,
    command_line,
    heading,
    icon_button,
    note,
    off_page,
    panel,
    picture,
    quiet_button,
    waiting,
)

_ACROSS = "(event) => emit(event.offsetX / event.target.clientWidth)"
LOG, OPINION = "log", "opinion"


class Viewer:
    """`move` is the one that is about to be made, counted from 1. One more than there are shows the end."""

    def __init__(self, whole: Match, title: str, move: int, remember: Callable[..., None]) -> None:
        self._whole, self._remember, self._end = whole, remember, len(whole.moves) + 1
        self._entries, self._is_drawing = whole.entries(), False
        own_rules = seat_bots_of(whole.game)
        choices = (len(one.legal) > 1 or whole.bots[one.seat] in own_rules for one in whole.decisions[:-1])
        self._stops = [move for move, is_choice in enumerate(choices, 1) if is_choice] + [self._end]
        """A step passes over forced moves, but for those of a seat that has no others."""
        self._plot: Box | None = None
        self._shown: tuple[Match, PositionView] | None = None
        with box("columns playing watching"):
            with box("stack side"):
                with box("panel steering"):
                    self._controls(max(1, min(move, self._end)))
                with panel("Chance of winning, by move"):
                    self._graph = box("stack turns")
                with box("panel told"):
                    names = {LOG: "The log", OPINION: f"What {whole.adviser.name} thinks"}
                    self._tabs = ui.toggle(names, value=LOG).props("no-caps unelevated spread dense")
                    self._log, self._opinion = ui.html(sanitize=False).classes("lines"), box("stack lines")
            with panel() as self.main:
                heading(title, 1).classes("small")
                self._table = ui.html(sanitize=False).classes("table")
                note(f"In the graph: {READING[0].lower()}{READING[1:]} A star marks the next move.")
                note(f"Among the moves: {opinions.READING}")
        self._tabs.on_value_change(self._advise)
        ui.keyboard(self._key, ignore=["input", "select", "textarea"])

    def _controls(self, move: int) -> None:
        with box("line steps"):
            icon_button("To the start", "first_page", lambda: self._go(1))
            icon_button("Back one move", "chevron_left", lambda: self._step(-1))
            self._slider = ui.slider(min=1, max=self._end, value=move, on_change=self.show).props("aria-label=Move")
            icon_button("On one move", "chevron_right", lambda: self._step(1))
            icon_button("To the end", "last_page", lambda: self._go(self._end))
        with box("line spread"):
            self._heading = ui.label().classes("title")
            self._take = quiet_button("Take over", self._take_over).classes("once")
        self._next, self._problem = ui.label().classes("next").props("role=status"), Problem()

    @property
    def _move(self) -> int:
        return int(self._slider.value or 1)

    def _go(self, move: int) -> None:
        self._slider.value = next((stop for stop in self._stops if stop >= move), self._end)

    def _step(self, way: int) -> None:
        self._go(next((stop for stop in self._stops[::way] if (stop - self._move) * way > 0), self._move))

    def _key(self, event: events.KeyEventArguments) -> None:
        if event.action.keydown and (event.key.arrow_left or event.key.arrow_right) and not event.modifiers.alt:
            self._step(1 if event.key.arrow_right else -1)

    def _played(self, move: int) -> int:
        return self._whole.decisions[move - 1].legal.index(self._whole.moves[move - 1])

    def _draw(self, move: int) -> tuple[Match, PositionView, str]:
        view = position_view(match := self._whole.at(move))
        return match, view, table_html(view, hinted=None if match.is_over else self._played(move))

    async def show(self) -> None:
        """Moves that the slider passes while one is being drawn are skipped."""
        move = None
        while not self._is_drawing and move != self._move:
            self._is_drawing, move = True, self._move
            self._remember(move=move)
            try:
                match, view, self._table.content = await off_page(self._draw, move)
            finally:
                self._is_drawing = False
            self._shown, self._log.content = (match, view), log_html(self._entries[:move], move - 1)
            self._heading.text, self._next.text = view.heading, "The game is over."
            if match.seat:
                choice = next(one for one in view.choices if one.index == self._played(move))
                self._next.text = f"Move {move} of {self._end - 1}. {view.seats[match.seat - 1]}: {choice.text}."
            self._take.set_enabled(not match.is_over)
            self._problem.error = None
            self._mark()
            if move == self._move:
                await self._advise()

    async def _advise(self) -> None:
        self._opinion.clear()
        self._log.set_visibility(self._tabs.value == LOG)
        if self._tabs.value == LOG or not (shown := self._shown) or shown[0].is_over:
            return
        with self._opinion, waiting("Playing on"):
            found = await off_page(opinions.opinions, *shown, self._played(len(shown[0].moves) + 1))
        if shown is self._shown:
            with self._opinion.clear():
                ui.html(opinions_html(*found), sanitize=False).classes("opinions")

    async def _take_over(self) -> None:
        def seated() -> sittings.Sitting:
            (match := self._whole.at(self._move)).take_over()
            return sittings.begin(match)

        if sitting := await attempt(self._problem, seated):
            ui.navigate.to(address("/play", name=sitting.name))

    def _mark(self) -> None:
        if self._plot:
            left, top, width, height = self._plot
            across = left + width * (self._move - 1) / max(1, self._end - 1)
            self._line.style(f"left: {across:.2%}; top: {top:.2%}; height: {height:.2%}")

    async def show_chances(self) -> None:
        def drawn() -> Any:
            chances, seats = win_chances(self._whole), position_view(self._whole).seats
            return *chances_chart(chances, seats).with_spots(), list(turning_points(chances, seats))

        with self._graph, waiting("Playing on from each position"):
            svg, spots, turns = await off_page(drawn)
        left, _, width, _ = self._plot = spots[MOVES]
        with self._graph:
            with box("graph"):
                image = picture(
                    svg, "Each seat's chance of winning, move by move. Its turning points are listed below."
                )
                image.on(
                    "click",
                    lambda event: self._go(round(1 + (event.args - left) / max(width, 1e-9) * (self._end - 1))),
                    js_handler=_ACROSS,
                )
                self._line = box("now")
            for number, (move, text) in enumerate(turns, 1):
                with ui.element("button").classes("move").on("click", lambda move=move: self._go(move)):
                    ui.label(f"{number}. {text}")
            note("" if turns else "No one swing stands out from the luck.")
        self._mark()


def _stored(path: str, scenario: str, game: str) -> tuple[Match, str, str]:
    match = open_match(path, number := bounded(game, "game", 0, MAX_GAMES), scenario=scenario or None)
    match.entries()
    named = scenario if len(match.study.scenarios) > 1 and scenario else None
    return (
        match,
        f"Game {number} of {path}{f', {named}' if named else ''}",
        command_for("replay", path, game=number, scenario=named),
    )


def _played(name: str) -> tuple[Match, str, str]:
    sitting = sittings.sitting_called(name)
    with sitting.lock:
        if not sitting.match.is_over:
            raise InputError(
                "This game is not over, and watching it would show its hidden cards. Finish it under Play."
            )
        match = sitting.match.at(len(sitting.match.moves) + 1)
    match.entries()
    return match, f"Your game of {sitting.saved.title}", ""


async def _choose(path: str, game: str, error: str | None = None) -> None:
    sets = await off_page(folder.result_sets)

    async def list_scenarios() -> None:
        names = await attempt(chosen, lambda: ResultSet(chosen.value).scenarios) if chosen.value else None
        scenario.set_options(names or [], value=names[0] if names else None)
        scenario.set_visibility(len(names or []) > 1)

    def go() -> None:
        ui.navigate.to(address("/watch", path=chosen.value, scenario=scenario.value, game=number.value or 0))

    with box("stack page narrow"), panel():
        heading("Watch a game", 1)
        chosen = ui.select(
            sets, label="Result set", value=path if path in sets else next(iter(sets), None), with_input=True
        )
        scenario = ui.select([], label="Scenario")
        number = ui.input("Game number, from 0", value=game or "0").props("maxlength=30").on("keydown.enter", go)
        number.error = error
        ui.button("Watch", icon="play_arrow", on_click=go).set_enabled(bool(sets))
        note(
            "Any row of a table under Browse leads to its games, and so does a finished game under Play."
            if sets
            else "This folder holds no result set yet. Run a study first."
        )
    chosen.on_value_change(list_scenarios)
    await list_scenarios()


async def page(path: str = "", scenario: str = "", game: str = "", played: str = "", move: str = "") -> None:
    await open_page("Watch")
    if not played and not (path and game):
        await _choose(path, game)
        return
    with waiting(COMPILING):
        found = await attempt(
            problem := Problem(), partial(_played, played) if played else partial(_stored, path, scenario, game)
        )
    if not found:
        problem.delete()
        await _choose(path, game, problem.error)
        return
    remember = partial(remember_address, path=path, scenario=scenario, game=game, played=played)
    viewer = Viewer(found[0], found[1], int(move[:9]) if move.isdecimal() else 1, remember)
    if found[2]:
        with viewer.main:
            command_line(found[2])
    await viewer.show()
    await viewer.show_chances()
