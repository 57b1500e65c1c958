"""The page that changes numbers, and runs a study, a what-if or a sweep."""

import shlex
from pathlib import Path

from nicegui import ui

from evenkeel.analysis.balancing.proposal import write_scenario
from evenkeel.simcore.errors import InputError, folded
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.scenarios import BASELINE
from evenkeel.simcore.study.study import DEFAULT_GAMES

from .folder import SCENARIOS
from .frame import open_page
from .job_cards import job_list
from .jobs import JOBS
from .numbers import Numbers
from .questions import Question, ready
from .rates import likeliest_columns
from .saving import saved
from .study_form import StudyForm
from .widgets import box, command_line, heading, note, panel, quiet_button

KINDS = {"run": "Study", "whatif": "What-if", "sweep": "Sweep"}
MEANINGS = {
    "run": "Play the game as it is set here, and find what is too strong or too weak.",
    "whatif": "Play with and without the changes, on the same deals, and see what moves.",
    "sweep": "Play every value of one or two numbers, and find where the game is fair.",
}
LONGEST_TITLE = 90


def _title(question: Question, game: str) -> str:
    changes = [f"{path} = {text}" for path, text in (question.varied | question.changes).items()]
    table = [
        Path(question.baseline).stem,
        question.players and f"{question.players} players",
        question.setup,
        *dict.fromkeys(question.bots),
        *(Path(deck).stem for deck in question.decks),
        question.seed and f"seed {question.seed}",
    ]
    about = ", ".join([*filter(None, [Path(question.scenario).stem]), *changes, *filter(None, table)])
    title = f"{KINDS[question.kind]} of {game}{about and f': {about}'}"
    return title if len(title) <= LONGEST_TITLE else f"{title[: LONGEST_TITLE - 1]}…"


def _table(form: StudyForm) -> None:
    offers = form.offers
    with panel("The table"), box("fields"):
        form.game_field("/")
        form.table_fields()
        form.bots_field("Bot")
        if offers.decks:
            form.name_field("decks", "Decks", offers.decks, "The built-in decks", is_list=True)
            form.name_field("against", "Against the field", offers.decks, "Each other", is_list=True)
        form.name_field("baseline", "Baseline", offers.scenarios, "The game's own rules")
        form.name_field("scenario", "Scenario on top of it", offers.scenarios, "None")
        if offers.decks:
            form.illegal_field()


def _saving(form: StudyForm) -> None:
    def write(path: Path) -> Path:
        if folded(path.stem) in (BASELINE, *form.game.shipped("scenarios")):
            raise InputError(f"{path.stem} is a built-in scenario. Give yours another name.")
        study = form.question.study()
        return write_scenario(path, study, resolve(study), description.value.strip())

    async def save() -> None:
        if path := await saved(name, SCENARIOS, ".toml", write):
            done.set_text(f"Saved as {path}. It needs no other file, and any command takes it as --scenario.")
            for field in (form.fields["baseline"], form.fields["scenario"]):
                field.set_options([*dict.fromkeys([*field.options, str(path)])], value=field.value)

    with ui.expansion("Save as a scenario").props("dense"), box("stack"):
        name = ui.input("Scenario name").props("maxlength=200").on("keydown.enter", save)
        description = ui.input("Description").props("maxlength=1000")
        with box("line"):
            quiet_button("Save", save, "save")
        done = note().props("role=status")


def _question(form: StudyForm, numbers: Numbers) -> None:
    question, game = form.question, form.game

    async def choose_kind() -> None:
        question.kind = kind.value
        await numbers.show_changes()
        await form.change()

    async def run() -> None:
        if await form.checked(ready):
            JOBS.submit(_title(question, game.title), question.arguments(), "ask")
            ui.run_javascript(
                "document.querySelector('.answers').scrollIntoView({behavior: 'smooth', block: 'nearest'})"
            )

    def update() -> None:
        meaning.set_text(MEANINGS[question.kind])
        with command.clear():
            command_line(shlex.join(["evenkeel", *question.arguments()]))

    with panel("The question"):
        kind = ui.toggle(KINDS, value=question.kind, on_change=choose_kind).props("no-caps unelevated spread")
        meaning = note()
        with box("fields three"):
            form.text_field("games", "Games", f"{DEFAULT_GAMES:,}")
            form.text_field("seed", "Seed", 1)
            form.name_field(
                "by",
                "Rates by",
                likeliest_columns(game),
                ", ".join(game.headline),
                is_list=True,
            )
        form.problem()
        ui.button("Run", icon="play_arrow", on_click=run)
        command = box()
    form.listeners.append(update)


async def page(game: str = "") -> None:
    await open_page("Ask")
    form = await StudyForm.opened("ask", game, lambda game: Question(game=game.name))
    heading("Ask", 1).classes("unseen")
    with box("columns asking"):
        with box("stack"):
            _table(form)
            with panel("The changes"):
                numbers = Numbers(form)
                _saving(form)
        with box("stack"):
            _question(form, numbers)
            with box("answers"):
                job_list(lambda job: job.page == "ask", "Answers appear here, and sharpen while the games are played.")
    await numbers.show_changes()
    await form.change()
    await numbers.search()
