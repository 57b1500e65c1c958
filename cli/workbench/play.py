"""The page at which a person plays the bots. It is sent only what that seat may see."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from nicegui import events, ui

from evenkeel.reports.core.document import Table

from . import sittings
from .frame import POLL_SECONDS, address, open_page
from .new_game import COMPILING, new_game_form
from .sittings import SAVED_GAMES, Sitting
from .table_view import log_html, moves_html, table_html
from .widgets import Problem, attempt, box, heading, is_confirmed, note, off_page, panel, quiet_button, table, waiting

_CHOSEN = "(event) => { const move = chosenMove(event); if (move) emit(move); }"


@dataclass(frozen=True)
class Drawn:
    turn: int
    heading: str
    who: str
    prompt: str
    context: str
    table: str
    moves: str
    log: str
    can_undo: bool


def _drawn(sitting: Sitting, change: Callable[[], None]) -> Drawn:
    with sitting.lock:
        change()
        match, turn, hinted = sitting.match, sitting.turn, sitting.hinted
        view, own = sitting.view, sitting.seat - 1
        last = max(
            (made for made, one in enumerate(match.decisions[:-1]) if one.seat == own and len(one.legal) > 1),
            default=-1,
        )
        return Drawn(
            turn,
            view.heading,
            f"You are {view.seats[own]}.",
            f"{sitting.saved.status}." if match.is_over else view.prompt,
            view.context,
            table_html(view, turn, hinted),
            moves_html(view, turn, hinted),
            log_html(match.entries(sitting.seat), last + 1),
            match.can_undo and not match.is_over,
        )


class Seat:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._turn, self._drawing = sitting, -1, asyncio.Lock()
        with box("columns playing").on("click", self._move, js_handler=_CHOSEN):
            with box("stack side"):
                with box("panel asked"):
                    with box("stack"):
                        heading(sitting.saved.title, 1).classes("unseen")
                        self._heading, self._who = ui.label().classes("title"), note()
                        self._prompt = ui.label().classes("prompt").props("role=status tabindex=-1")
                        self._context, self._problem = note(), Problem()
                        with box("line") as self._buttons:
                            self._undo = quiet_button("Undo", lambda: self.show(sitting.undo), "undo").classes("once")
                            quiet_button("Hint", lambda: self.show(sitting.hint), "lightbulb")
                            self._aids = note()
                    self._moves = ui.html(sanitize=False).classes("moves")
                    self._ending = box("stack")
                self._log = ui.html(sanitize=False).classes("panel told")
            self._table = ui.html(sanitize=False).classes("panel table")
        ui.timer(4 * POLL_SECONDS, self._follow_other_tabs, immediate=False)

    async def _follow_other_tabs(self) -> None:
        if self._turn != self._sitting.turn and not self._drawing.locked():
            await self.show()

    async def _move(self, event: events.GenericEventArguments) -> None:
        turn, index = map(int, event.args.split())
        await self.show(lambda: self._sitting.play(turn, index))

    async def show(self, change: Callable[[], None] = lambda: None) -> None:
        async with self._drawing:
            drawn = await attempt(self._problem, _drawn, sitting := self._sitting, change)
        ui.run_javascript("tableDrawn()")
        if not drawn:
            return
        self._turn, match = drawn.turn, sitting.match
        self._heading.text, self._who.text, self._prompt.text = drawn.heading, drawn.who, drawn.prompt
        self._table.content, self._moves.content, self._log.content = drawn.table, drawn.moves, drawn.log
        self._context.text = drawn.context
        self._undo.set_enabled(drawn.can_undo)
        self._aids.text = f"Undos: {match.undos}. Hints: {match.hints}." if match.undos or match.hints else ""
        self._buttons.set_visibility(not match.is_over)
        with self._ending.clear():
            if match.is_over:
                note(f"It has joined the playtest log {sitting.saved.log}. {self._aids.text}")
                with box("line"):
                    ui.link("Go through it", address("/watch", played=sitting.name)).classes("button")
                    if not match.study.teams:
                        compared = address("/compare", second=sitting.saved.log, played=sitting.name)
                        ui.link("Compare the log", compared).classes("button")
                    ui.link("Play again", "/play").classes("button")


async def _games() -> None:
    games = list(reversed((await off_page(SAVED_GAMES.read_all)).items()))

    async def delete(row: int) -> None:
        kept = " Its rows stay in the playtest log." if games[row][1].log else ""
        if await is_confirmed(f"Delete this game of {games[row][1].title}?{kept}", "Delete"):
            sittings.give_up(games[row][0])
            ui.navigate.reload()

    with panel("Your games"):
        if not games:
            note("There are none yet.")
            return
        rows = [[game.title, game.status, f"{game.begun:%Y-%m-%d %H:%M}"] for _, game in games]
        actions = {"Open": lambda row: ui.navigate.to(address("/play", name=games[row][0])), "Delete": delete}
        table(Table("Your games", ["Game", "Stands at", "Begun"], rows, ()), actions)


async def page(name: str = "", game: str = "") -> None:
    await open_page("Play")
    if not name:
        heading("Play", 1).classes("unseen")
        with box("columns asking"):
            await new_game_form(game)
            await _games()
        return
    with waiting(COMPILING):
        sitting = await attempt(Problem(), sittings.sitting_called, name)
    if sitting:
        await Seat(sitting).show()
