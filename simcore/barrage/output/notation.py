"""The text of a move, as `replay` prints it and as the tests write it."""

from ...files.notices import counted
from ..automa.terms import AutomaAction
from ..data.ids import Ids
from ..data.plans import PAIRING_MARK
from ..moves import FIRST_EXPANSION_MOVE, Move, parts_of
from ..terms import Access, Structure, Tile

_CONTRACT_VERBS: dict[int, str] = {
    Move.FULFIL: "fulfil",
    Move.TAKE_CONTRACT: "take",
    Move.DISCARD: "discard",
    Move.DRAFT_CONTRACT: "draft",
}
_ACCESS_WORDS: dict[int, str] = {
    Access.FIRST_SPACE: "",
    Access.OTHER_SPACE: " on a dearer space",
    Access.OFFICER_SPACE: " on the officer's space",
    Access.TILE: " at once",
}


def resources_text(excavators: int, mixers: int, credits: int = 0) -> str:
    amounts = {"excavator": excavators, "mixer": mixers, "credit": credits}
    return ", ".join(counted(number, noun) for noun, number in amounts.items() if number) or "nothing"


def piece_text(ids: Ids, structure: int, site: int) -> str:
    return f"{Structure(structure).name.lower()} {ids.sites[structure][site]}"


def _expansion_text(ids: Ids, move: int) -> str:
    kind, first, second, third = parts_of(move)
    match kind:
        case Move.BUILD_BUILDING | Move.BUILD_BUILDING_BY_COPY:
            tile = f" {'with' if kind == Move.BUILD_BUILDING else 'copying'} {ids.tiles[third]}"
            is_usual = kind == Move.BUILD_BUILDING and third == Tile.BUILDING
            return f"build {ids.buildings[first]} on space {second + 1}{'' if is_usual else tile}"
        case Move.USE_BUILDING:
            return f"use {ids.buildings[first]}{_ACCESS_WORDS[second]}"
        case Move.COMPLETE_WORK:
            return f"work {ids.works[first]}{' with the wheel' if second else ''}"
        case Move.BUY_WORK:
            return f"buy {ids.works[first]}"
        case Move.DROP_ON_DAM:
            return f"drop behind {ids.sites[Structure.BASE][first]}"
        case Move.RECOVER_TILE:
            return f"recover {ids.tiles[first]}"
        case Move.RECOVER_MACHINES:
            return f"recover {resources_text(second, third)} from segment {first}"
        case Move.TAKE_PATENT:
            return f"patent {ids.tiles[first]}"
    return "extra turn"


def move_text(ids: Ids, move: int) -> str:
    kind, first, second, third = parts_of(move)
    if kind == Move.PAY_FOR_TRIGGER:
        return f"pay for {ids.triggers[first]}"
    if kind >= FIRST_EXPANSION_MOVE:
        return _expansion_text(ids, move)
    match kind:
        case Move.USE_SPACE:
            return ids.spaces[first]
        case Move.BANK:
            return f"bank {first}"
        case Move.BUILD:
            tile = "" if third == first else f" with {ids.tiles[third]}"
            return f"build {piece_text(ids, first, second)}{tile}"
        case Move.BUILD_BY_COPY:
            return f"build {piece_text(ids, first, second)} copying {ids.tiles[third]}"
        case Move.BUILD_FREE:
            return f"free {piece_text(ids, first, second)}"
        case Move.COPY_OFFICER:
            return f"copy {ids.officers[first]}"
        case Move.PAY:
            return f"pay {resources_text(first, second, third)}"
        case Move.GAIN_MACHINES:
            return f"gain {resources_text(first, second)}"
        case Move.PRODUCE:
            return f"produce {third} from {ids.sites[Structure.BASE][first]} via {ids.sites[Structure.CONDUIT][second]}"
        case Move.DROP:
            return f"drop {ids.headstreams[first]}"
        case Move.DRAFT_PAIR:
            return f"draft {ids.companies[second]}{PAIRING_MARK}{ids.officers[third]}"
        case Move.FOLLOW_TILE:
            return f"action {first + 1}: {AutomaAction(second).name.lower().replace('_', ' ')}"
        case Move.PASS | Move.DECLINE:
            return Move(kind).name.lower()
    return f"{_CONTRACT_VERBS[kind]} {ids.contracts[first]}"
