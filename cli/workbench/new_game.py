"""The form that sets up a game against the bots."""

import secrets
from collections.abc import Callable
from typing import Any

from nicegui import ui

from evenkeel.analysis.tables.counted_seats import automas
from evenkeel.analysis.tables.names import plural
from evenkeel.simcore import start_match
from evenkeel.simcore.bsg.studies.lineups import ALL_BUILT_IN
from evenkeel.simcore.errors import EvenkeelError
from evenkeel.simcore.files.limits import MAX_SEED
from evenkeel.simcore.game.decks import DeckGame
from evenkeel.simcore.game.game import Game
from evenkeel.simcore.study.bots import DEFAULT_BOT, EXPERT, has_expert, seat_bots_of

from . import sittings
from .frame import address
from .questions import FieldError, Question, answered, resolved
from .study_form import StudyForm
from .widgets import box, note, panel, waiting

ANY = "Any"
COMPILING = "Setting up. The first time, compiling the game takes up to a minute."


def _usual_bot(game: Game[Any]) -> str:
    return EXPERT if has_expert(game) else DEFAULT_BOT


def _blank(game: Game[Any]) -> Question:
    decks = [name for name in game.built_in_decks() if name != ALL_BUILT_IN] if isinstance(game, DeckGame) else []
    return Question(game=game.name, kind="run", decks=decks[:1], against=decks[1:2])


def _with_own_seat(game: Game[Any]) -> Callable[[Question], Question]:
    """The form names the opponents. A study also has a bot in the person's seat, which plays on for the graph."""

    def seated(question: Question) -> Question:
        rivals = int(question.players or game.default_players) - 1
        bots = ((question.bots or [_usual_bot(game)]) * rivals)[:rivals]
        is_own_kind = not bots or bots[0] in seat_bots_of(game)
        decks = {"decks": question.decks or _blank(game).decks, "against": question.against or [ALL_BUILT_IN]}
        update = {"bots": [_usual_bot(game) if is_own_kind else bots[0], *bots]} | (
            decks if isinstance(game, DeckGame) else {}
        )
        return question.model_copy(update=update)

    return seated


def _seat_fields(form: StudyForm) -> dict[str, ui.select]:
    """Offer the seats, and whatever else the set-up hands out. Those lists follow the scenario."""
    game, holder, fields = form.game, box("fields"), dict[str, ui.select]()

    def options() -> dict[str, dict[str, str]]:
        if not (study := form.study):
            return {}
        data, assigned = study.scenarios[0].components, game.assigned_columns(study.components(0), study.setup, [])
        tables = {name: data.get(plural(name), {}) for name in game.factors if name in assigned and not study.lineup}
        named = {name: {key: one.get("name", key) for key, one in table.items()} for name, table in tables.items()}
        every = {"seat": {str(seat + 1): str(seat + 1) for seat in range(len(automas(study)), study.players)}} | named
        return {name: {"": ANY} | own for name, own in every.items() if len(own) > 1}

    def draw() -> None:
        if (wanted := options()) == {name: field.options for name, field in fields.items()}:
            return
        before = {name: field.value for name, field in fields.items()}
        fields.clear()
        with holder.clear():
            for name, own in wanted.items():
                fields[name] = ui.select(
                    own, label=f"Your {name}", value=before[name] if before.get(name) in own else ""
                )

    form.listeners.append(draw)
    return fields


async def new_game_form(game: str) -> None:
    form = await StudyForm.opened("play", game, _blank)
    form.as_asked, offers = _with_own_seat(form.game), form.offers

    def start(question: Question) -> sittings.Sitting:
        answered(question, resolved)
        study = question.model_copy(update={"seed": str(secrets.randbelow(MAX_SEED))}).study()
        try:
            return sittings.begin(
                start_match(study, where={name: one.value for name, one in seat.items() if one.value})
            )
        except EvenkeelError as error:
            raise FieldError("", error) from None

    async def sit_down() -> None:
        button.disable()
        with holder, waiting(COMPILING):
            sitting = await form.checked(start)
        if sitting:
            ui.navigate.to(address("/play", name=sitting.name))
        else:
            button.enable()

    with panel("A new game") as holder:
        with box("fields"):
            form.game_field("/play")
            form.table_fields()
            form.bots_field("Opponent", 1, _usual_bot(form.game))
            if offers.decks:
                form.name_field(
                    "decks",
                    "Your deck",
                    [one for one in offers.decks if one != ALL_BUILT_IN],
                    "The first built-in deck",
                )
                form.name_field("against", "Opponents' deck", offers.decks, "Any built-in deck")
            form.name_field("baseline", "Baseline", offers.scenarios, "The game's own rules")
            form.name_field("scenario", "Scenario on top of it", offers.scenarios, "None")
            seat = _seat_fields(form)
            if offers.decks:
                form.illegal_field()
        form.problem()
        button = ui.button("Sit down", icon="play_arrow", on_click=sit_down).classes("once")
        note("A game is saved at every move. Once it is over, it joins a playtest log.")
    await form.change()
