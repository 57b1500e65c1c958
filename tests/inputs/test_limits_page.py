"""docs/reference/limits.md states the limits that the code has."""

import re
from pathlib import Path

from evenkeel.analysis.balancing import parameters as tunables
from evenkeel.analysis.balancing import solving
from evenkeel.analysis.bench import MAX_SECONDS
from evenkeel.analysis.bots.claims import MAX_CLAIM_GAMES
from evenkeel.analysis.bots.entrants import MAX_BOTS
from evenkeel.analysis.experiments import group_sums as tallies
from evenkeel.analysis.experiments import playtest_logs, precision
from evenkeel.analysis.experiments.sweep import MAX_PATHS, MAX_POINTS
from evenkeel.analysis.session import budget
from evenkeel.analysis.tables import head_to_head as meetings
from evenkeel.analysis.tables import rates
from evenkeel.reports.core.style import SERIES
from evenkeel.simcore.barrage import limits as barrage
from evenkeel.simcore.barrage.automa import terms as automa
from evenkeel.simcore.barrage.data import tables
from evenkeel.simcore.bsg import limits as bsg
from evenkeel.simcore.bsg.data.packing import MAX_TRAITS
from evenkeel.simcore.bsg.decks import draft
from evenkeel.simcore.bsg.effects import parser
from evenkeel.simcore.files import limits
from evenkeel.simcore.model import forward_model as machine
from evenkeel.simcore.play import context as playout
from evenkeel.simcore.runner import rollouts
from evenkeel.simcore.study import bots, weights

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "limits.md"
FIGURES = {
    "Bytes in a study": [limits.MAX_FILE_BYTES],
    "Bytes that an xlsx": [limits.MAX_UNPACKED_BYTES],
    "Rows and columns": [limits.MAX_SHEET_ROWS, limits.MAX_SHEET_COLUMNS],
    "Sheets in a workbook": [limits.MAX_WORKBOOK_SHEETS],
    "Values in a TOML file": [limits.MAX_FILE_VALUES],
    "Depth of tables": [limits.MAX_NESTING],
    "A whole number": [limits.MAX_INTEGER],
    "Sheets that a scenario": [limits.MAX_LISTED],
    "Lines or rows in a deck": [draft.MAX_LINES, draft.MAX_ENTRY_LENGTH],
    "A bot's weight": [weights.MAX_WEIGHT, playtest_logs.MAX_SCORE],
    "Games in a scenario": [limits.MAX_GAMES],
    "Seed": [limits.MAX_SEED],
    "Players": [barrage.MAX_PLAYERS, bsg.MAX_PLAYERS, machine.MAX_SEATS],
    "Different bots": [machine.MAX_SEATS],
    "Scenarios in a study": [limits.MAX_SCENARIOS],
    "Pilots": [limits.MAX_LISTED],
    "Decks in a study": [bsg.MAX_DECKS],
    "Characters in the name": [limits.MAX_NAME_LENGTH],
    "Characters in a path": [limits.MAX_PATH_LENGTH],
    "Characters in a bot's name": [bots.MAX_BOT_LENGTH],
    "Simulations": [bots.MAX_SIMULATIONS],
    "Workers": [limits.MAX_WORKERS],
    "Conditions": [limits.MAX_LISTED, limits.MAX_TYPED_LENGTH],
    "Rows in a table": [rates.MAX_ROWS],
    "Values in a head-to-head": [meetings.MAX_VALUES],
    "Groups": [tallies.MAX_GROUPS],
    "Characters in the values": [limits.MAX_TYPED_LENGTH],
    "Paths and points": [MAX_PATHS, MAX_POINTS],
    "Paths that `balance`": [tunables.MAX_PARAMETERS, tunables.MAX_VALUES],
    "Win rates": [solving.MAX_GROUPS],
    "Games that `--precision`": [precision.MAX_UNASKED],
    "The finest": [precision.FINEST_PRECISION],
    "Bots in a ladder": [MAX_BOTS, limits.MAX_LISTED],
    "Games to decide": [MAX_CLAIM_GAMES],
    "`--minutes`": [budget.MAX_MINUTES],
    "`--rollouts`": [rollouts.MAX_ROLLOUTS],
    "`bench": [MAX_SECONDS],
    "Scenarios in a side-by-side": [len(SERIES)],
    "A cost": [barrage.MAX_AMOUNT, barrage.MAX_VP],
    "Rounds": [barrage.MAX_ROUNDS],
    "A conduit's value": [barrage.MAX_CONDUIT_VALUE],
    "Wheel segments": [barrage.MAX_WHEEL_SEGMENTS, barrage.MAX_DAM_LEVEL, barrage.MAX_PIECES],
    "Contracts in hand": [barrage.MAX_HAND_LIMIT, barrage.MAX_FACE_UP],
    "Steps of the energy track": [barrage.MAX_TRACK_STEPS, barrage.MAX_TRACK],
    "Companies": [tables.COMPANIES.limit, tables.OFFICERS.limit],
    "Contracts of one kind": [tables.STARTING_CONTRACTS.limit],
    "Advanced tiles": [tables.ADVANCED_TILES.limit, barrage.MAX_PATENT_OFFERS],
    "Set-up tiles": [barrage.MAX_SETUP_TILES],
    "Characters in an id": [barrage.MAX_NAME_LENGTH],
    "The Automa's tiles": [automa.MAX_AUTOMA_TILES, automa.MAX_ENTRIES],
    "Private buildings": [tables.BUILDINGS.limit, barrage.MAX_BUILDING_SPACES],
    "External works": [tables.EXTERNAL_WORKS.limit, barrage.MAX_WORK_SLOTS],
    "Free elevations": [barrage.MAX_FREE_ELEVATIONS],
    "Cards in a deck": [bsg.MAX_DECK_SIZE],
    "Cards and bases": [bsg.MAX_FACES - 1],
    "A card's cost": [bsg.MAX_AMOUNT],
    "Influence": [bsg.MAX_INFLUENCE],
    "`general.max_turns`": [bsg.MAX_TURNS],
    "Different traits": [MAX_TRAITS],
    "Characters in an effect": [bsg.MAX_EFFECT_LENGTH],
    "Depth of brackets": [parser.MAX_DEPTH],
    "Digits": [parser.MAX_DIGITS],
    "Abilities on a card": [bsg.MAX_CARD_ABILITIES],
    "Choices": [bsg.MAX_REGISTERS],
    "`X`": [bsg.MAX_NUMBERS],
    "`/` groups": [bsg.MAX_ALTERNATIVES, bsg.MAX_TESTS],
    "Units in a requirement": [bsg.MAX_SLOTS],
    "Abilities, instructions": [bsg.MAX_ABILITIES, bsg.MAX_INSTRUCTIONS, bsg.MAX_QUERIES],
    "Moves in a game": [playout.MAX_GAME_MOVES],
    "Legal moves": [machine.MAX_MOVES],
    "BSG: abilities": [bsg.MAX_CHAIN],
    "BSG: actions": [bsg.MAX_PHASE_ACTIONS],
    "BSG: an amount": [bsg.MAX_COMPUTED],
    "BSG: `next`": [bsg.MAX_DELAYED],
}
"""By the first words of each row."""


def stated():
    rows = re.findall(r"^\| (?!What)(.+?) \| (.+?) \|", PAGE.read_text(encoding="utf-8"), re.M)
    return {
        next((start for start in FIGURES if what.startswith(start)), what): re.findall(r"\d+(?:[,.]\d+)*", figures)
        for what, figures in rows
    }


def test_every_row_has_the_figures_of_the_code():
    assert stated() == {start: [f"{figure:,}" for figure in figures] for start, figures in FIGURES.items()}
