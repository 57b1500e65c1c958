"""The records and kernel functions that make up the compiled game."""

from pathlib import Path

from ..model.forward_model import ForwardModel
from .bots.action_kinds import Action, actions_of
from .bots.heuristic import score_moves
from .bots.notes import Notes, forget
from .bots.search_support import NETWORK_SUPPORT, SEARCH_SUPPORT
from .bots.strategy import count_for, holds, involves
from .bots.weights import Weights
from .copying import copy_state
from .data.ids import ids_of
from .invariants import check
from .knowledge import determinize
from .machine import advance, apply, conclude
from .output.notation import seen_move_text
from .output.summary import Summary, summarise
from .rules import Rules
from .seating import Plan
from .setup import set_up
from .state import State

FORWARD_MODEL = ForwardModel(
    name="bsg",
    state=State,
    rules=Rules,
    plan=Plan,
    weights=Weights,
    notes=Notes,
    set_up=set_up,
    advance=advance,
    apply=apply,
    conclude=conclude,
    determinize=determinize,
    check=check,
    copy_state=copy_state,
    summary=Summary,
    summarise=summarise,
    score_moves=score_moves,
    forget=forget,
    actions=Action,
    actions_of=actions_of,
    count_for=count_for,
    holds=holds,
    involves=involves,
    search_support=SEARCH_SUPPORT,
    network_support=NETWORK_SUPPORT,
    branch_counts=Path(__file__).with_name("data") / "branch_counts.json",
    move_text=lambda components, *position: seen_move_text(ids_of(components), *position),
)
