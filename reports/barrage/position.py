"""Shows one position of a match: the map, the standings, and all that lies beside them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from matplotlib.figure import Figure

from evenkeel.simcore.barrage.data.components import Map
from evenkeel.simcore.barrage.output.notation import resources_text
from evenkeel.simcore.barrage.terms import NEUTRAL, Structure
from evenkeel.simcore.files.notices import counted
from evenkeel.simcore.jit.primitives import has
from evenkeel.simcore.runner.match import Match

from ..core.document import Table
from ..core.style import SERIES, chart
from ..run.position import Item, PositionView, Shelf, is_to_move
from .board import Board, SiteStyles, headstream_spot, site_spot
from .choices import PROMPTS, Chooser
from .scenes import COLUMNS, PIECES_KEY, headstream_drops, pieces, standings
from .shelves import Shelves
from .wording import DisplayNames

KEY_INCHES, KEPT_MAPS = 0.25, 8
NO_OFFICER_NAME = DisplayNames().name("officer", None)


@lru_cache(KEPT_MAPS)
@chart
def _empty_map(rules: str) -> Figure:
    board = Board(Map.model_validate_json(rules), KEY_INCHES)
    board.draw({})
    board.key(board.foot + 0.08)
    return board.figure


@chart
def _pieces(rules: Map, styles: SiteStyles, headstreams: dict[str, str]) -> Figure:
    board = Board(rules, KEY_INCHES)
    board.draw_pieces(styles, headstreams)
    return board.figure


def _spots(shelves: Shelves, names: list[str]) -> Iterator[Item]:
    ids, state, rules = shelves.ids, shelves.state, shelves.rules
    for number, name in ids.headstreams.items():
        yield Item(headstream_spot(name), f"Headstream {name}", [f"{counted(state.waiting[number], 'drop')} waiting"])
    for structure, noun in (
        (Structure.BASE, "Dam"),
        (Structure.CONDUIT, "Conduit"),
        (Structure.POWERHOUSE, "Powerhouse"),
    ):
        for site, name in ids.sites[structure].items():
            lines = [owner for owner, one in zip(names, state.players, strict=False) if has(one.sites[structure], site)]
            if structure == Structure.BASE and (dam := state.dams[site]).level:
                lines = [
                    "Neutral" if dam.owner == NEUTRAL else names[dam.owner],
                    f"Level {dam.level}, {counted(dam.drops, 'drop')}",
                ]
            if not lines and (fee := rules.sites[structure][site].fee):
                lines = [f"Fee: {counted(fee, 'credit')}"]
            if structure == Structure.CONDUIT:
                lines.append(f"×{rules.conduits[site].value}, to basin {ids.basins[rules.conduits[site].to]}")
            yield Item(site_spot(structure, name), f"{noun} {name}", lines)


def position_view(match: Match, viewer: int | None) -> PositionView:
    components, state, decision = match.components, match.state(), match.decisions[-1]
    shelves, table = Shelves(components, match.rules, state), standings(components, state, state.round)
    players = state.players[: state.player_count]
    names = [
        one.name.replace(NO_OFFICER_NAME, "the Automa" if player.is_automa else NO_OFFICER_NAME)
        if player.all_engineers
        else f"Seat {seat + 1}"
        for seat, (one, player) in enumerate(zip(table, players, strict=True))
    ]
    marks = [one.mark if state.round else str(seat + 1) for seat, one in enumerate(table)]
    rows = []
    order = state.order[: state.player_count] if state.round else range(state.player_count)
    for seat in order:
        player, (vp, energy, *supply) = players[seat], table[seat].figures
        figures = vp, energy if match.is_over else player.energy, player.engineers, *supply
        rows.append([f"{marks[seat]} · {names[seat]}{' (you)' * (seat == viewer)}", *map(str, figures)])
    headings = ["In turn order", *list(COLUMNS)[:2], "Engineers", *list(COLUMNS)[2:-1], "Fulfilled"]

    focus = decision.seat if viewer is None else viewer
    boards = {
        seat: Shelf(f"Board of {names[seat]}", shelves.of_player(seat), seat == focus)
        for seat, one in enumerate(players)
        if one.all_engineers
    }
    others = [
        replace(board, items=[replace(item, key=None) for item in board.items])
        for seat, board in boards.items()
        if seat != focus
    ]
    chooser, step = Chooser(shelves, decision.seat), state.pending[max(0, state.depth - 1)].step
    choices = [chooser.choice(*one) for one in enumerate(decision.legal)] if is_to_move(match, viewer) else []
    own = players[focus]
    held = resources_text(own.excavators, own.mixers, own.credits)
    first, *shared = shelves.shared()
    return PositionView(
        heading=f"Round {state.round} of {components.game.rounds}" if state.round else "The draft",
        seats=names,
        prompt=PROMPTS.get(step, "") if choices else "",
        choices=choices,
        tables=[Table("Standings", headings, rows, range(1, len(headings)))],
        pictures=[
            _empty_map(components.map.model_dump_json()),
            _pieces(components.map, pieces(shelves.ids, state, marks), headstream_drops(shelves.ids, state)),
        ],
        context=f"You have {counted(own.engineers, 'engineer')}, and {held}." if choices and state.round else "",
        row_colours=[SERIES[seat] for seat in order],
        caption=PIECES_KEY,
        spots={str(item.key): item for item in _spots(shelves, names)},
        shelves=[first, *([boards[focus]] if focus in boards else []), *shared, *others],
    )
