"""The text of a move, as `replay` prints it and as the tests write it."""

from ..automa.terms import Deed
from ..data.ids import Ids
from ..data.plans import PAIRING_MARK
from ..moves import Move, parts_of
from ..terms import Structure

_CONTRACT_VERBS: dict[int, str] = {
    Move.FULFIL: "fulfil",
    Move.TAKE_CONTRACT: "take",
    Move.DISCARD: "discard",
    Move.DRAFT_CONTRACT: "draft",
}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def goods(excavators: int, mixers: int, credits: int = 0) -> str:
    amounts = {"excavator": excavators, "mixer": mixers, "credit": credits}
    return ", ".join(counted(number, noun) for noun, number in amounts.items() if number) or "nothing"


def piece_text(ids: Ids, structure: int, site: int) -> str:
    return f"{Structure(structure).name.lower()} {ids.sites[structure][site]}"


def move_text(ids: Ids, move: int) -> str:
    kind, first, second, third = parts_of(move)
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
            return f"pay {goods(first, second, third)}"
        case Move.GAIN_MACHINES:
            return f"gain {goods(first, second)}"
        case Move.PRODUCE:
            return f"produce {third} from {ids.sites[Structure.BASE][first]} via {ids.sites[Structure.CONDUIT][second]}"
        case Move.DROP:
            return f"drop {ids.headstreams[first]}"
        case Move.DRAFT_PAIR:
            return f"draft {ids.companies[second]}{PAIRING_MARK}{ids.officers[third]}"
        case Move.FOLLOW_TILE:
            return f"action {first + 1}: {Deed(second).name.lower().replace('_', ' ')}"
        case Move.PASS | Move.DECLINE:
            return Move(kind).name.lower()
    return f"{_CONTRACT_VERBS[kind]} {ids.contracts[first]}"
