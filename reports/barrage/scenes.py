"""Draws a replay's map after set-up and after each round, with every player's pieces, water and score."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from evenkeel.simcore.barrage.data.components import Components, Map
from evenkeel.simcore.barrage.data.ids import Ids
from evenkeel.simcore.barrage.state import State
from evenkeel.simcore.barrage.terms import NEUTRAL, Structure
from evenkeel.simcore.jit.primitives import members
from evenkeel.simcore.runner.replay import Replay

from ..core.labels import shortened
from ..core.style import GREY, SERIES, chart
from ..run.replay import Scene, log_scenes
from .board import SHAPES, SOFT, Board, SiteStyle, SiteStyles, ink_on
from .expansion_board import KEY as EXPANSION_KEY
from .expansion_board import ExpansionBoard, draw_expansion_board, expansion_board_of
from .wording import DisplayNames

MAX_DOTS = 4
LINE_INCHES, PIPE_POINTS = 0.27, 2.6
COLUMNS = {"VP": 3.45, "Energy": 4.15, "Credits": 4.85, "Excavators": 5.7, "Mixers": 6.3, "Contracts": 7.05}
"""Each column ends this many inches from the left."""
PIECES_KEY = (
    "A piece has its owner's colour and letter, and a dam its level too; grey dams are neutral. "
    "Each blue dot is a drop."
)
KEY = f"{PIECES_KEY} Energy is the round's, and contracts are those fulfilled."


class Standing(NamedTuple):
    name: str
    mark: str
    figures: Sequence[int]
    """There is one for each of `COLUMNS`."""


def _drops(count: int) -> str:
    return "●" * count if count <= MAX_DOTS else f"● × {count}"


def headstream_drops(ids: Ids, state: State) -> dict[str, str]:
    return {name: _drops(state.waiting[place]) for place, name in ids.headstreams.items()}


def standings(components: Components, state: State, round_number: int) -> list[Standing]:
    """List the seats in order. A seat's mark is its company's initial, or its number if two companies share one."""
    ids, names, players = Ids(components), DisplayNames(components), state.players[: state.player_count]
    companies = [names.name("company", ids.companies[player.company]) for player in players]
    marks = [company[:1].upper() for company in companies]
    if len(set(marks)) < len(marks) or not all(mark.isalpha() for mark in marks):
        marks = [str(seat + 1) for seat in range(len(players))]
    found = []
    for player, company, mark in zip(players, companies, marks, strict=True):
        energy = player.stats.energy_in_round[round_number - 1] if round_number else 0
        contracts = sum(mask.bit_count() for mask in player.fulfilled)
        figures = (player.vp, energy, player.credits, player.excavators, player.mixers, contracts)
        found.append(Standing(f"{company}, {names.name('officer', ids.officers.get(player.officer))}", mark, figures))
    return found


def pieces(ids: Ids, state: State, marks: Sequence[str]) -> SiteStyles:
    styles = {}
    for site, name in ids.sites[Structure.BASE].items():
        if (dam := state.dams[site]).level:
            colour, mark = (GREY, "") if dam.owner == NEUTRAL else (SERIES[dam.owner], marks[dam.owner])
            styles[int(Structure.BASE), name] = SiteStyle(colour, f"{mark} {dam.level}".strip(), _drops(dam.drops))
    for seat, mark in enumerate(marks):
        for structure in (Structure.CONDUIT, Structure.POWERHOUSE):
            for site in members(state.players[seat].sites[structure]):
                styles[structure, ids.sites[structure][site]] = SiteStyle(SERIES[seat], mark, pipe=PIPE_POINTS)
    return styles


@chart
def position(
    rules: Map, styles: SiteStyles, headstreams: dict[str, str], table: Sequence[Standing], expansion: ExpansionBoard
) -> Figure:
    board = Board(rules, 0.65 + LINE_INCHES * len(table) + expansion.inches)
    board.draw(styles, headstreams=headstreams)
    board.key(board.foot + 0.08)
    top = board.foot + 0.42
    for heading, x in COLUMNS.items():
        board.write(x, top, heading, 8, SOFT, ha="right")
    for seat, standing in enumerate(table):
        y = top + LINE_INCHES * (seat + 0.9)
        board.shapes([0.85 * SHAPES[Structure.CONDUIT] + np.array((0.35, y))], SERIES[seat])
        board.write(0.35, y, standing.mark, 8, ink_on(SERIES[seat]), ha="center", weight="bold")
        board.write(0.55, y, shortened(standing.name, 32), 9.5)
        for (heading, x), figure in zip(COLUMNS.items(), standing.figures, strict=True):
            board.write(x, y, str(figure), 9.5, ha="right", weight="bold" if heading == "VP" else "normal")
    draw_expansion_board(
        board, top + LINE_INCHES * (len(table) + 1.2), expansion, [standing.mark for standing in table]
    )
    return board.figure


def scenes(replay: Replay) -> Iterator[Scene]:
    components, state, ids = replay.components, replay.state, Ids(replay.components)
    for number, scene in enumerate(log_scenes(replay)):
        if number > components.game.rounds or not state.round:
            yield scene
            continue
        table = standings(components, state, number)
        styles = pieces(ids, state, [standing.mark for standing in table])
        headstreams = headstream_drops(ids, state)
        scoring = "the final scoring" if number == components.game.rounds else "its scoring"
        moment = f"After round {number} and {scoring}." if number else "Before the first turn."
        picture = position(components.map, styles, headstreams, table, expansion_board_of(components, state))
        yield Scene(
            scene.title, scene.lines, picture, f"{moment} {KEY}{EXPANSION_KEY if components.leeghwater else ''}"
        )
