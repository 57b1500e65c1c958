"""The changes of power that each player could make in a challenge, as far as the bot can see them."""

from ...kernel.primitives import has, jit
from ...kernel.sets import each, each_of
from ..effects.code import NO_QUERY, Hook
from ..effects.queries import tags_fit
from ..payment import can_afford, survey
from ..rules import Rules
from ..state import NO_CARD, State
from ..table import is_standing_by, owner_of, tagged
from ..terms import Tag, Zone
from .appraisal import habits_of
from .notes import MAX_TRICKS, Habits, Notes


@jit
def _note_trick(notes: Notes, card: int) -> None:
    force = notes.forces[owner_of(card)]
    if force.trick_count < MAX_TRICKS:
        force.tricks[force.trick_count] = card
        force.trick_count += 1


@jit
def find_tricks(state: State, rules: Rules, notes: Notes) -> None:
    """Everybody's abilities, and the events that the bot itself holds and can pay for."""
    if has(state.hooks, Hook.ACT):
        for card in each(state.active):
            if not tagged(state, card, Tag.UNIT) or is_standing_by(state, card, Tag.UNIT):
                if habits_of(state, rules, notes, card).trick != 0:
                    _note_trick(notes, card)
    is_surveyed = False
    for card in each_of(state.zones[Zone.HAND], notes.seat):
        if tagged(state, card, Tag.EVENT) and habits_of(state, rules, notes, card).trick != 0:
            if not is_surveyed:
                survey(state, rules, notes.seat, NO_CARD)
                is_surveyed = True
            if can_afford(state, notes.seat, rules.faces[state.cards[card].face].cost):
                _note_trick(notes, card)


@jit
def _works_on(rules: Rules, habits: Habits, tags: int) -> bool:
    if habits.trick_target == NO_QUERY or not tags_fit(rules.queries[habits.trick_target], tags):
        return False
    return tags_fit(rules.queries[habits.trick_subject], tags)


@jit
def trick_for(state: State, rules: Rules, notes: Notes, unit: int, role: int, opposing: int) -> int:
    """The most that one trick of a unit's player could add to its lead. `opposing` is no card for a threat."""
    force, best = notes.forces[owner_of(unit)], 0
    other_role = Tag.CHALLENGING + Tag.DEFENDING - role
    for place in range(force.trick_count):
        habits = notes.habits[state.cards[force.tricks[place]].face]
        if force.tricks[place] == unit or (habits.trick_needs_threat and opposing != NO_CARD):
            continue
        if habits.trick > 0 and _works_on(rules, habits, state.cards[unit].tags | role):
            best = max(best, habits.trick)
        elif opposing != NO_CARD and _works_on(rules, habits, state.cards[opposing].tags | other_role):
            best = max(best, -habits.trick)
    return best
