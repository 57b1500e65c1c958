"""A move as `expert`'s network sees it: its kind, and the properties of the cards that it names, if they are seen."""

from ...jit.primitives import has, jit, members
from ...jit.sets import count_of, each_of
from ...model.forward_model import Moves
from ..effects.code import CONTINUOUS_HOOKS, Hook
from ..knowledge import is_hidden
from ..moves import Move, parts_of
from ..payment import resource_of, yield_of
from ..pending import Step
from ..rules import NO_RESOURCE, Rules
from ..state import NO_CARD, State
from ..table import next_player, owner_of, power_of, tagged
from ..terms import Tag, Zone
from .action_value import LONG_GAME, LONG_PHASE
from .card_value import card_value, profile_of
from .features import total_cost
from .inputs import CardInputs, Outlook, Stack, Target
from .notes import KINDS, MAX_COST, Notes
from .observation import card_texts, lacking, open_power, ready_resources, texts_of
from .odds import win_chance
from .resource_plan import namesake_of, played_value
from .table_summary import FIGHTING, holding_value
from .traits import Feature
from .weights import Weights

NO_CARD_MOVES = sum(1 << kind for kind in (Move.DISCOUNT, Move.CONVERT, Move.STRAFE, Move.BRANCH))
"""The first number of these moves is not a card."""
STALLED_TURN = 2 * LONG_GAME


@jit
def prepare_moves(state: State, rules: Rules, weights: Weights, notes: Notes, moves: Moves) -> bool:
    """A phase or a game that drags on is left to the heuristic, which is sure to end it."""
    notes.is_deciding = state.actions <= LONG_PHASE * state.player_count and state.turn <= STALLED_TURN
    notes.described, notes.usual_soon = 0, 0.0
    for index in range(moves.count if state.pending[state.depth - 1].step == Step.PLACE_RESOURCE else 0):
        notes.usual_soon += notes.playable_soon[index] / moves.count
    return notes.is_deciding


@jit
def _describe_card(state: State, rules: Rules, weights: Weights, notes: Notes, number: int, seen: CardInputs) -> None:
    card = state.cards[number]
    face, tags = rules.faces[card.face], card.tags
    seen.is_personnel, seen.is_ship = tags & Tag.PERSONNEL != 0, tags & Tag.SHIP != 0
    seen.is_event, seen.is_mission = tags & Tag.EVENT != 0, tags & Tag.MISSION != 0
    seen.is_alert, seen.is_fighting = tags & (Tag.ALERT | Tag.EXHAUSTED) == Tag.ALERT, tags & FIGHTING != 0
    seen.power, seen.threat, seen.mystic = power_of(state, number), card.threat, face.mystic
    seen.value, seen.cost = card_value(state, rules, weights, notes, number), total_cost(face)
    seen.has_ability, seen.is_continuous = has(face.hooks, Hook.ACT), face.hooks & CONTINUOUS_HOOKS != 0
    seen.is_triggered, seen.requirement = face.hooks >> Hook.WOULD_DEFEATED != 0, face.slot_count
    if tags & Tag.UNIT:
        profile, count = profile_of(state, rules, notes, number), Feature.PERSONNEL + (tags & Tag.SHIP != 0)
        seen.has_scramble, seen.has_sniper = tags & Tag.SCRAMBLE != 0, tags & Tag.SNIPER != 0
        seen.has_strafe, seen.is_vulnerable = tags & Tag.STRAFE != 0, tags & Tag.VULNERABLE != 0
        seen.is_passive, seen.is_one_shot = profile.passive, profile.is_one_shot
        seen.fight_bonus = profile.attack + profile.defence
        seen.of_its_type = notes.observation.own.features[count] - notes.observation.rivals.features[count]
    if card.zone == Zone.HAND and owner_of(number) == notes.seat:
        seen.played_value = played_value(state, rules, weights, notes, number)
        seen.shortfall = lacking(face, notes.owned_resources)
        seen.spare = notes.observation.own.outlook[Outlook.READY_RESOURCES] - seen.cost
        for held in each_of(state.zones[Zone.HAND], notes.seat):
            seen.copies_held += held != number and state.cards[held].face == card.face
        seen.has_namesake = namesake_of(state, rules, number) != NO_CARD
    elif card.zone == Zone.PLAY and tags & Tag.UNIT and seen.is_alert:
        seen.holding_value = holding_value(state, rules, weights, notes, number)


@jit
def _describe_rival(state: State, notes: Notes, seat: int, target: Target) -> None:
    target.influence, target.stake = state.players[seat].influence, notes.players[seat].stake
    target.hand, target.ready_resources = count_of(state.zones[Zone.HAND], seat), ready_resources(state, seat)


@jit
def _describe_fight(
    state: State, rules: Rules, weights: Weights, notes: Notes, unit: int, against: int, target: Target
) -> None:
    """Describe a unit's challenge to a player or a threat, or its defence against a challenger."""
    seat, rival, kind = owner_of(unit), owner_of(against), int(tagged(state, unit, Tag.SHIP))
    profile, zone = profile_of(state, rules, notes, unit), state.cards[against].zone
    power = power_of(state, unit) + (profile.defence if zone == Zone.PLAY else profile.attack)
    lead = power - (notes.players[rival].best_defence[kind] if zone == Zone.PLAYER else power_of(state, against))
    target.lead, target.defenders_left = lead, notes.players[seat].defenders[kind] - 1
    if zone == Zone.THREAT:
        target.chance = win_chance(state, rules, notes, seat, next_player(state, seat), lead)
        return
    _describe_rival(state, notes, rival, target)
    target.counter_attack = notes.players[rival].total_attack[kind]
    target.exposure = open_power(state, notes, rival, kind, max(0, notes.players[seat].defenders[kind] - 1), False)
    target.exposure_share = min(1.0, target.exposure / max(1, state.players[seat].influence))
    target.is_strongest = power_of(state, unit) >= notes.players[seat].best_attack[kind]
    if zone == Zone.PLAYER:
        target.defenders = notes.players[rival].defenders[kind]
        target.is_open, target.is_lethal = target.defenders == 0, power >= target.influence
        target.chance = win_chance(state, rules, notes, seat, rival, lead) if target.defenders else 1.0
        target.value = notes.players[rival].total_attack[KINDS - 1 - kind]
    else:
        target.chance = 1.0 - win_chance(state, rules, notes, rival, seat, -lead)
        target.value = card_value(state, rules, weights, notes, against)


@jit
def _describe_resource(
    state: State, rules: Rules, weights: Weights, notes: Notes, resource: int, without: int, seen: Stack
) -> None:
    owned, deck = notes.owned_resources, notes.decks[notes.seat]
    seen.of_type = owned.amounts[resource]
    for cost in range(owned.amounts[resource] + 1, MAX_COST + 1):
        seen.demand += deck.demand[resource][cost]
    for card in each_of(state.zones[Zone.HAND], notes.seat):
        face = rules.faces[state.cards[card].face]
        if card != without and face.cost.amounts[resource] > owned.amounts[resource]:
            value, short = card_value(state, rules, weights, notes, card), lacking(face, owned)
            seen.unlocked += value * (short == 1)
            seen.wanted += value / short


@jit
def describe_move(state: State, rules: Rules, weights: Weights, notes: Notes, move: int) -> None:
    inputs = notes.move_inputs
    kind, card, second = parts_of(move)
    inputs.kind[kind], place = 1.0, notes.described + 0
    notes.described += 1
    if state.pending[state.depth - 1].step == Step.PLACE_RESOURCE:
        inputs.stack.playable_now = notes.playable_now[place]
        inputs.stack.playable_soon = notes.playable_soon[place] - notes.usual_soon
    if has(NO_CARD_MOVES, kind) or card == NO_CARD:
        inputs.branch = card
        if kind != Move.CHOOSE:
            return
    zone, seen = state.cards[card].zone, inputs.card
    seen.zone[zone], seen.is_own = 1.0, owner_of(card) == notes.seat
    if zone == Zone.PLAYER:
        _describe_rival(state, notes, owner_of(card), inputs.target)
        return
    if is_hidden(state.cards[card], notes.seat):
        seen.is_hidden = 1.0
        return
    _describe_card(state, rules, weights, notes, card, seen)
    texts = texts_of(rules, second, second + 1) if kind == Move.USE else card_texts(state, rules, notes, card)
    for text in members(texts):
        seen.text[text] = 1.0
    if kind == Move.CHALLENGE or kind == Move.DEFEND:
        against = second if kind == Move.CHALLENGE else state.challenge.challenger
        _describe_fight(state, rules, weights, notes, card, against, inputs.target)
    elif kind == Move.ASSET or kind == Move.SUPPLY or kind == Move.SPEND:
        stack = second if kind == Move.SUPPLY else card
        inputs.stack.size = yield_of(state, stack) * (kind != Move.ASSET)
        inputs.stack.largest = inputs.stack.size >= notes.observation.own.features[Feature.LARGEST_STACK]
        inputs.stack.is_base = tagged(state, stack, Tag.BASE)
        if resource_of(state, rules, stack) != NO_RESOURCE:
            _describe_resource(state, rules, weights, notes, resource_of(state, rules, stack), card, inputs.stack)
