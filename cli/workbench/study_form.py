"""Has the fields that say who plays what, and checks them as they change."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from nicegui import ui

from evenkeel.simcore.game.decks import DeckGame
from evenkeel.simcore.game.game import Game, find_game, usable_games
from evenkeel.simcore.study.bots import DEFAULT_BOT, known_bots
from evenkeel.simcore.study.resolved import ResolvedStudy

from . import folder
from .commands import message_of
from .questions import FieldError, Question, answered, resolved
from .records import Records
from .widgets import Problem, box, off_page

DRAFTS = Records("forms", Question)
TYPING_MILLISECONDS = 300


@cache
def _games() -> dict[str, str]:
    """A game that is installed later needs a restart, as this process could not import it."""
    return {game.name: game.title for game in usable_games()}


class Offers:
    """These are the games that are installed, and the names and files that suit one of them."""

    def __init__(self, name: str) -> None:
        self.games = _games()
        self.game: Game[Any] = find_game(name if name in self.games else next(iter(self.games)))
        self.scenarios = [*self.game.shipped("scenarios"), *folder.scenario_files(self.game)]
        self.bots = [*known_bots(self.game), *map(str, folder.files_with(".npz"))]
        self.decks = [*self.game.built_in_decks(), *folder.deck_files()] if isinstance(self.game, DeckGame) else []


class StudyForm:
    """What is typed is saved under the form's name, so a reload or a restart keeps it."""

    def __init__(self, name: str, question: Question, offers: Offers) -> None:
        self.name, self.question, self.offers, self.game = name, question, offers, offers.game
        self.fields: dict[str, Any] = {}
        """Each has an `error`. The one called "" takes those that are about no field."""
        self.study: ResolvedStudy | None = None
        """This is the last that could be played."""
        self.page = ui.context.client.content
        """Work is done within this, as the field that asked for it may have been drawn anew meanwhile."""
        self.listeners: list[Callable[[], Any]] = []
        self.as_asked: Callable[[Question], Question] = lambda question: question

    @classmethod
    async def opened(cls, name: str, game: str, blank: Callable[[Game[Any]], Question]) -> "StudyForm":
        """Each game has a draft of its own. Without a `game`, this opens the one that was used last."""
        last = DRAFTS.draft(name)
        offers = await off_page(Offers, game or (last or Question()).game)
        question = DRAFTS.draft(f"{name}-{offers.game.name}") or blank(offers.game)
        DRAFTS.keep_draft(name, question)
        return cls(name, question, offers)

    def show_error(self, error: FieldError | None) -> None:
        at = None if error is None else error.field if error.field in self.fields else ""
        for name, field in self.fields.items():
            field.error = message_of(error) if error and name == at else None

    async def checked(self, check: Callable[[Question], Any]) -> Any:
        """Return what a check of the form gives, or None once its error is shown."""
        question, found, error = self.question.model_copy(deep=True), None, None
        try:
            with self.page:
                found = await off_page(check, self.as_asked(question))
        except FieldError as refused:
            error = refused
        if question == self.question:
            self.show_error(error)
        return found

    async def change(self, **values: Any) -> None:
        for name, value in values.items():
            setattr(self.question, name, value)
        with self.page:
            DRAFTS.keep_draft(f"{self.name}-{self.game.name}", self.question)
            self.study = await self.checked(lambda question: answered(question, resolved)) or self.study
            for listener in self.listeners:
                listener()

    def problem(self) -> Problem:
        """The first call places it."""
        problem: Problem = self.fields.get("") or Problem()
        self.fields[""] = problem
        return problem

    def game_field(self, page: str) -> None:
        field = ui.select(self.offers.games, label="Game", value=self.game.name).classes("wide")
        field.on_value_change(lambda: ui.navigate.to(f"{page}?game={field.value}"))

    def text_field(self, name: str, label: str, usual: object) -> None:
        field = self.fields[name] = ui.input(label, value=getattr(self.question, name), placeholder=str(usual))
        field.props(f"debounce={TYPING_MILLISECONDS} maxlength=1000").on_value_change(
            lambda: self.change(**{name: field.value.strip()})
        )

    def choice_field(self, name: str, label: str, options: Iterable[object], usual: object) -> None:
        names, value = list(map(str, options)), getattr(self.question, name)
        field = self.fields[name] = ui.select(names, label=label, value=value if value in names else str(usual))
        field.on_value_change(lambda: self.change(**{name: "" if field.value == str(usual) else field.value}))

    def name_field(self, name: str, label: str, options: Iterable[str], usual: str, *, is_list: bool = False) -> None:
        """Offer some names, and take any other that is typed."""
        value = getattr(self.question, name)
        is_one_of_list = isinstance(value, list) and not is_list
        shown = (value[0] if value else None) if is_one_of_list else value or ([] if is_list else None)
        field = self.fields[name] = typed_select(label, options, shown, usual, is_list)

        def chosen() -> Any:
            return (
                field.value or []
                if is_list
                else [field.value] * bool(field.value)
                if is_one_of_list
                else field.value or ""
            )

        field.on_value_change(lambda: self.change(**{name: chosen()}))

    def illegal_field(self) -> None:
        field = ui.checkbox("Allow illegal decks", value=self.question.allow_illegal).props("dense")
        field.on_value_change(lambda: self.change(allow_illegal=field.value))

    def table_fields(self) -> None:
        game = self.game
        if len(game.player_counts) > 1:
            self.choice_field("players", "Players", game.player_counts, game.default_players)
        if len(game.setups) > 1:
            self.choice_field("setup", "Set-up", game.setups, game.setups[0])

    def bots_field(self, label: str, others: int = 0, usual: str = DEFAULT_BOT) -> None:
        """Name one bot for all seats, or one for each but so many `others`."""
        holder = box("fields")

        def seats() -> int:
            return int(self.question.players or self.game.default_players) - others

        def draw() -> None:
            bots, is_mixed = self.question.bots or [usual], len(self.question.bots) > 1
            with holder.clear():
                titles = (
                    [f"{label} {place + 1}" for place in range(seats())] if is_mixed else [f"{label}s"] * (seats() > 0)
                )
                fields = [
                    typed_select(title, self.offers.bots, bot, usual, False)
                    for title, bot in zip(titles, bots, strict=False)
                ]
                for field in fields:
                    field.on_value_change(lambda: self.change(bots=[one.value or usual for one in fields]))
                if seats() > 1:
                    ui.checkbox(
                        "A different one in each seat", value=is_mixed, on_change=lambda event: resize(event.value)
                    ).props("dense")
                self.fields["bots"] = Problem().classes("wide")

        async def resize(is_mixed: bool) -> None:
            bots = self.question.bots or [usual]
            self.question.bots = (bots + bots[-1:] * seats())[: max(1, seats()) if is_mixed else 1]
            draw()
            await self.change()

        draw()
        if "players" in self.fields:
            self.fields["players"].on_value_change(lambda: resize(len(self.question.bots) > 1))


def typed_select(label: str, options: Iterable[str], value: Any, usual: str, is_list: bool) -> ui.select:
    names = list(dict.fromkeys([*options, *(value if is_list else [value] if value else [])]))
    field = ui.select(
        names, label=label, value=value, multiple=is_list, new_value_mode="add-unique", clearable=not is_list
    )
    field.props["placeholder"] = "" if value else usual
    field.on_value_change(lambda: field.props.update(placeholder="" if field.value else usual))
    return field.props("use-chips" if is_list else "")
