"""The page that builds a deck, tests it against a field, and improves it."""

import hashlib
from datetime import datetime
from pathlib import Path

from nicegui import ui

from evenkeel.analysis.bsg.worth.improve import MIN_GAMES
from evenkeel.analysis.session.budget import Budget
from evenkeel.simcore.bsg import decks
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.bsg.studies.lineups import ALL_BUILT_IN
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.writing import write_file

from .deck_editor import DeckEditor
from .deck_lists import DeckLists
from .folder import DECKS, TESTED_DECKS
from .frame import open_page, remember_address
from .job_cards import job_list
from .jobs import JOBS
from .questions import FieldError, Question, ready
from .saving import saved
from .study_form import StudyForm
from .widgets import attempt, box, heading, note, off_page, panel, quiet_button


def _trials(form: StudyForm, editor: DeckEditor) -> ui.element:
    def write(path: Path) -> Path:
        assert editor.reading
        return write_file(path, editor.lists.file_text(editor.text.value, editor.reading.deck), force=False)

    def checked(question: Question, is_search: bool) -> object:
        try:
            Budget.of(question.games or None, None, default_games=MIN_GAMES, least_games=MIN_GAMES if is_search else 1)
        except InputError as error:
            raise FieldError("games", error) from None
        return ready(question)

    async def save() -> Path | None:
        await editor.read()
        if not editor.reading or not decks.cards_of(editor.reading.deck):
            form.problem().error = "The deck's list has no cards that can be read. Put that right first."
            return None
        path = await saved(editor.name, DECKS, ".txt", write, editor.draft.file)
        form.problem().error = editor.name.error
        if path:
            editor.keep(str(path))
            done.set_text(f"Saved as {path}.")
        return path

    async def submit(title: str, *command: str) -> None:
        """The job has a copy of the deck, so that its command gives the same answer after more edits."""
        if not (path := await save()):
            return
        tested = TESTED_DECKS / f"{path.stem}-{hashlib.sha256(path.read_bytes()).hexdigest()[:6]}.txt"
        if not await attempt(form.problem(), write, tested):
            return
        source = f"{editor.lists.own_name(path.stem)}={tested}"
        question = form.question.model_copy(update={"against": form.question.against or [ALL_BUILT_IN]})
        with_deck = question.model_copy(update={"decks": [source]})
        if await form.checked(lambda _: checked(with_deck, bool(command))):
            arguments = [*command, source, *question.arguments()[2:]] if command else with_deck.arguments()
            JOBS.submit(f"{title} {path.stem}, as of {datetime.now():%H:%M:%S}", arguments, "decks")
            ui.run_javascript("document.querySelector('.answers').scrollIntoView({behavior: 'smooth'})")

    with panel("Test it, and improve it") as whole:
        with box("fields four"):
            form.name_field("against", "Against the field", form.offers.decks, "The built-in decks", is_list=True)
            form.name_field("bots", "Bots", form.offers.bots, "heuristic")
            form.name_field("scenario", "Scenario", form.offers.scenarios, "None")
            form.text_field("games", "Games", "Enough for either")
        form.problem()
        with box("line"):
            ui.button("Test", icon="play_arrow", on_click=lambda: submit("Test of"))
            quiet_button("Improve", lambda: submit("Improving", "deck", "improve"), "trending_up")
            quiet_button("Save", save, "save")
            form.illegal_field()
            done = note().props("role=status")
    return whole


async def page(source: str = "", name: str = "") -> None:
    await open_page("Decks")
    form = await StudyForm.opened("decks", BSG.name, lambda game: Question(game=game.name, kind="run"))
    heading("Decks", 1).classes("unseen")
    with box("stack page wider"):
        editor = DeckEditor(await off_page(DeckLists, ""), [one for one in form.offers.decks if one != ALL_BUILT_IN])
        with editor.beside:
            _trials(form, editor).move(target_index=0)
        with box("answers"):
            job_list(lambda job: job.page == "decks")

    async def use_scenario() -> None:
        editor.lists = await attempt(form.fields["scenario"], DeckLists, form.question.scenario) or editor.lists
        await editor.search()
        await editor.read()

    form.fields["scenario"].on_value_change(use_scenario)
    await use_scenario()
    if source:
        remember_address()
        await editor.open(source, name)
