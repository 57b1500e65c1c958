"""Resolving missions (G9, G15.6, G15.9).

A requirement is met if some assignment of units fills every slot (G9.3). `fillable` is the mask of all
the sets of slots that the units looked at so far can fill, so no order of trying them is missed.
"""

from ..jit.primitives import bit, first_numbers, has, jit, members, size
from ..jit.sets import contains, each_of
from ..model.forward_model import Moves
from .effects.code import NO_ABILITY, NO_QUERY, Hook, Instruction, TextGroup
from .effects.guards import is_usable
from .effects.lasting import note_start, pass_effects
from .effects.queries import conditions_hold, fits, tags_fit
from .moves import Move, allow
from .pending import Step, announce, point_at, pop, probe_of, push, start_ability
from .rules import Face, Rules
from .state import NO_CARD, State, Task
from .table import commit, is_available, owner_of, retag, tagged
from .terms import AREAS, History, Tag, Zone
from .zones import relocate

NO_SLOT_FILLED = 1
"""Before any unit is looked at, only the empty set of slots is fillable."""


@jit
def _slots_for(rules: Rules, mission: Face, tags: int) -> int:
    slots = 0
    for slot in range(mission.slot_count):
        slots |= tags_fit(rules.queries[mission.slots[slot]], tags) << slot
    return slots


@jit
def _fill_one(fillable: int, slots: int) -> int:
    wider = 0
    for filled in members(fillable):
        for slot in members(slots & ~filled):
            wider |= bit(filled | bit(slot))
    return wider


@jit
def _is_complete(mission: Face, fillable: int) -> bool:
    return has(fillable, first_numbers(mission.slot_count))


@jit
def _with_unit(state: State, rules: Rules, mission: Face, fillable: int, unit: int) -> int:
    """The sets of slots that are fillable if this unit fills one more, or two where its text says so."""
    if not is_available(state, unit, Tag.UNIT):
        return 0
    wider = _fill_one(fillable, _slots_for(rules, mission, state.cards[unit].tags))
    face = rules.faces[state.cards[unit].face]
    if has(face.hooks, Hook.TWO_SLOTS):
        for index in range(face.first_ability, face.end_ability):
            if rules.abilities[index].hook == Hook.TWO_SLOTS:
                both = rules.code[rules.abilities[index].steps]
                first = _slots_for(rules, mission, rules.queries[both.subject].present)
                second = _slots_for(rules, mission, rules.queries[both.second].present)
                wider |= _fill_one(_fill_one(fillable, first), second)
    return wider


@jit
def after_fulfil(rules: Rules, mission: Face, fillable: int, fulfil: Instruction) -> int:
    """The sets of slots that are fillable after a `fulfil` step."""
    slots = first_numbers(mission.slot_count)
    if fulfil.subject != NO_QUERY:
        slots = _slots_for(rules, mission, rules.queries[fulfil.subject].present)
    for _ in range(fulfil.amount.factor):
        fillable |= _fill_one(fillable, slots)
    return fillable


@jit
def _aid_of(state: State, rules: Rules, card: int, mission: int) -> int:
    """The ability with which a card could fill slots of this mission without units."""
    face, probe = rules.faces[state.cards[card].face], state.aid_probe
    if has(face.hooks, Hook.FULFILLING) and contains(state.active[TextGroup.AID], card):
        point_at(probe, state, card)
        for index in range(face.first_ability, face.end_ability):
            ability = rules.abilities[index]
            if ability.hook == Hook.FULFILLING and fits(state, rules, probe, rules.queries[ability.subject], mission):
                if conditions_hold(state, rules, probe, ability.conditions, ability.targets):
                    return index
    return NO_ABILITY


@jit
def _can_complete(state: State, rules: Rules, mission: int, fillable: int, without: int, aided: bool) -> bool:
    """Whether the other slots can be filled. Each card helps once: as a unit or, if `aided`, by its ability."""
    face, seat = rules.faces[state.cards[mission].face], owner_of(mission)
    aided = aided and has(state.hooks, Hook.FULFILLING)
    for is_base in range(1 + aided):
        for card in each_of(state.zones[Zone.STACK if is_base else Zone.PLAY], seat):
            if card != without:
                wider = _with_unit(state, rules, face, fillable, card)
                aid = _aid_of(state, rules, card, mission) if aided else NO_ABILITY
                if aid != NO_ABILITY:
                    wider |= after_fulfil(rules, face, fillable, rules.code[rules.abilities[aid].steps])
                fillable |= wider
                if _is_complete(face, fillable):
                    return True
    return _is_complete(face, fillable)


@jit
def is_requirement_met(state: State, rules: Rules, mission: int) -> bool:
    return _can_complete(state, rules, mission, NO_SLOT_FILLED, NO_CARD, True)


@jit
def _might_be_met(rules: Rules, mission: Face, units: int, tags: int) -> bool:
    """A quick first test of a requirement, from the number of alert units and all the tags that they have."""
    for slot in range(mission.slot_count):
        if rules.queries[mission.slots[slot]].present & ~tags:
            return False
    return units >= mission.slot_count


@jit
def list_resolutions(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """List the missions that a player can resolve now (G9.2, G9.4, G9.5)."""
    if state.players[seat].missions_resolved >= rules.missions_resolved:
        return
    units = tags = missions = 0
    for card in each_of(state.zones[Zone.PLAY], seat):
        is_unit = is_available(state, card, Tag.UNIT)
        units, tags = units + is_unit, tags | state.cards[card].tags * is_unit
        missions += is_available(state, card, Tag.MISSION)
    if missions == 0:
        return
    text_can_help = has(state.hooks, Hook.FULFILLING) or has(state.hooks, Hook.TWO_SLOTS)
    for mission in each_of(state.zones[Zone.PLAY], seat):
        face = rules.faces[state.cards[mission].face]
        if is_available(state, mission, Tag.MISSION) and (text_can_help or _might_be_met(rules, face, units, tags)):
            if is_requirement_met(state, rules, mission):
                if is_usable(state, rules, probe_of(state, mission), face.main_ability):
                    allow(moves, Move.RESOLVE, mission, 0)


@jit
def _note_two_slots(state: State, rules: Rules, mission: int) -> None:
    """Mark two-slot text as used if its unit could fill two slots of the mission being resolved."""
    face = rules.faces[state.cards[mission].face]
    for unit in each_of(state.active[TextGroup.AID], owner_of(mission)):
        for filled in members(_with_unit(state, rules, face, NO_SLOT_FILLED, unit)):
            if size(filled) > 1:
                state.cards[unit].history |= History.USED


@jit
def resolve(state: State, rules: Rules, seat: int, mission: int) -> None:
    """Start to resolve a mission. Its own code names its targets and then meets the requirement."""
    state.players[seat].missions_resolved += 1
    state.players[seat].stats.missions_resolved += 1
    state.cards[mission].history |= History.RESOLVED
    if has(state.hooks, Hook.TWO_SLOTS):
        _note_two_slots(state, rules, mission)
    if has(rules.faces[state.cards[mission].face].hooks, Hook.STATIC_TRAITS):
        note_start(state, mission)
    push(state, Step.FINISH_MISSION, seat, mission)
    start_ability(state, rules, rules.faces[state.cards[mission].face].main_ability, mission, False)


@jit
def meet_requirement(state: State, seat: int, mission: int) -> None:
    push(state, Step.REQUIREMENT, seat, mission).detail = NO_SLOT_FILLED


@jit
def link(state: State, mission: int, unit: int) -> None:
    """Attach a resolved Link mission to a unit (G15.9)."""
    if state.cards[mission].zone == Zone.PLAY and state.cards[unit].zone == Zone.PLAY:
        state.cards[mission].attached = unit
        retag(state, mission, 0, Tag.RESOLVED | Tag.LINKED)


@jit
def _list_aids(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    mission = task.card
    for card in each_of(state.active[TextGroup.AID], task.seat):
        aid = _aid_of(state, rules, card, mission)
        if aid != NO_ABILITY:
            fulfil = rules.code[rules.abilities[aid].steps]
            fillable = after_fulfil(rules, rules.faces[state.cards[mission].face], task.detail, fulfil)
            if _can_complete(state, rules, mission, fillable, card, True):
                allow(moves, Move.USE, card, aid)
    if moves.count == 0:
        task.step = Step.COMMIT_UNITS
    elif _can_complete(state, rules, mission, task.detail, NO_CARD, False):
        allow(moves, Move.DECLINE, 0, 0)


@jit
def _list_units_to_commit(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    face = rules.faces[state.cards[task.card].face]
    if rules.mission_commits_units and not _is_complete(face, task.detail):
        for unit in each_of(state.zones[Zone.PLAY], task.seat):
            if _can_complete(state, rules, task.card, _with_unit(state, rules, face, task.detail, unit), unit, False):
                allow(moves, Move.COMMIT, unit, 0)
    if moves.count == 0:
        pop(state)


@jit
def _finish(state: State, rules: Rules, task: Task) -> None:
    """Trigger text while the resolved mission is still in play, then discard it unless it stays (G9.5)."""
    mission = task.card
    if task.detail == 0 and has(state.hooks, Hook.ON_RESOLVES):
        announce(state, Hook.ON_RESOLVES, mission)
        task.detail = 1
        return
    pop(state)
    if state.cards[mission].zone != Zone.PLAY or tagged(state, mission, Tag.LINKED):
        return
    if tagged(state, mission, Tag.PERSISTENT):
        retag(state, mission, AREAS, Tag.RESOLVED)
    else:
        pass_effects(state, mission, NO_CARD)
        relocate(state, rules, mission, Zone.DISCARD_PILE)


@jit
def run_mission(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    moves.seat = task.seat
    if task.step == Step.REQUIREMENT:
        _list_aids(state, rules, task, moves)
    elif task.step == Step.COMMIT_UNITS:
        _list_units_to_commit(state, rules, task, moves)
    else:
        _finish(state, rules, task)


@jit
def answer_mission(state: State, rules: Rules, task: Task, kind: int, card: int, ability: int) -> None:
    if kind == Move.USE:
        requirement = state.depth - 1
        start_ability(state, rules, ability, card, True).event = requirement
    elif kind == Move.COMMIT:
        task.detail = _with_unit(state, rules, rules.faces[state.cards[task.card].face], task.detail, card)
        commit(state, card)
    else:
        task.step = Step.COMMIT_UNITS
