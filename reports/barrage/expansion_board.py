"""Draws the expansion's board in a replay: who has built at each private building, and what became of each work."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from evenkeel.simcore.barrage.data.components import Components
from evenkeel.simcore.barrage.data.ids import Ids
from evenkeel.simcore.barrage.state import State
from evenkeel.simcore.jit.primitives import has, members

from ..core.labels import shortened
from ..core.style import INK, PALE, SERIES
from .board import SOFT, WHITE, Board, ink_on

KEY = (
    " A private building shows who has built there. An external work has the colour and letter of whoever completed "
    "it; a white one is on show, and a grey one was discarded."
)
LINE_INCHES, LEFT, MIDDLE = 0.26, 0.24, 3.95
WORKS_ACROSS, WORK_INCHES, PIECE_INCHES = 5, 0.63, 0.26


class Building(NamedTuple):
    name: str
    vp: int
    builders: list[int]
    """These are seats, counted from 0."""


class Work(NamedTuple):
    name: str
    taker: int | None
    is_on_show: bool


class ExpansionBoard(NamedTuple):
    buildings: Sequence[Building]
    """The top row comes first."""
    works: Sequence[Work]
    """These are the works that have been shown so far."""

    @property
    def inches(self) -> float:
        lines = max(len(self.buildings), ceil(len(self.works) / WORKS_ACROSS))
        return LINE_INCHES * (lines + 1.3) if lines else 0


def expansion_board_of(components: Components, state: State) -> ExpansionBoard:
    if not components.leeghwater:
        return ExpansionBoard((), ())
    ids, board, players = Ids(components), state.expansion_board, list(enumerate(state.players[: state.player_count]))
    buildings, works = [], []
    for number in board.rows[: board.buildings.bit_count()]:
        building = components.buildings[ids.buildings[number]]
        builders = [seat for seat, player in players if has(player.buildings, number)]
        buildings.append(Building(building.name, building.vp, builders))
    for number in members(board.works_shown):
        taker = next((seat for seat, player in players if has(player.works, number)), None)
        works.append(Work(ids.works[number], taker, number in board.works[: components.leeghwater.work_slots]))
    return ExpansionBoard(buildings, works)


def _chip(board: Board, left: float, y: float, width: float, text: str, colour: str) -> None:
    outline = np.array([(0, -0.1), (width - 0.05, -0.1), (width - 0.05, 0.1), (0, 0.1)]) + np.array((left, y))
    board.shapes([outline], colour, INK if colour == WHITE else "none", 0.8)
    ink = SOFT if colour == PALE else ink_on(colour)
    board.write(left + (width - 0.05) / 2, y, text, 7.5, ink, ha="center", weight="bold")


def draw_expansion_board(board: Board, top: float, expansion: ExpansionBoard, marks: Sequence[str]) -> None:
    """Draw the board in `expansion.inches` from `top` down. `marks` has each seat's letter."""
    board.write(LEFT, top, "Private buildings" if expansion.buildings else "", 8, SOFT)
    for row, building in enumerate(expansion.buildings):
        y = top + LINE_INCHES * (row + 0.9)
        board.write(LEFT, y, shortened(building.name, 20), 9.5)
        board.write(2.45, y, f"{building.vp} VP", 8, SOFT, ha="right")
        for place, seat in enumerate(building.builders):
            _chip(board, 2.6 + PIECE_INCHES * place, y, PIECE_INCHES, marks[seat], SERIES[seat])
    board.write(MIDDLE, top, "External works" if expansion.works else "", 8, SOFT)
    for place, work in enumerate(expansion.works):
        row, column = divmod(place, WORKS_ACROSS)
        text, colour = shortened(work.name, 5), WHITE if work.is_on_show else PALE
        if work.taker is not None:
            text, colour = f"{text} {marks[work.taker]}", SERIES[work.taker]
        _chip(board, MIDDLE + WORK_INCHES * column, top + LINE_INCHES * (row + 0.9), WORK_INCHES, text, colour)
