"""A position as `expert`'s network sees it: the table, the open deck lists, and the seat's own hand."""

from ...jit.primitives import bit, clear, has, jit, lowest, members, size
from ...jit.sets import each, each_of
from ..effects.code import CONTINUOUS_HOOKS, Hook, Op
from ..knowledge import is_hidden
from ..payment import resource_of, yield_of
from ..pending import Step
from ..rules import NO_RESOURCE, Face, Price, Rules
from ..state import NO_CARD, State
from ..table import base_of, marker_of, power_of, tagged
from ..terms import NO_SEAT, RESOURCE_TYPES, UNIT_KEYWORDS, Tag, Zone
from .card_value import card_value
from .challenge_value import challenger_chance
from .features import FEATURES, features_seen_by, total_cost
from .inputs import COSTS, Decision, Fight, Outlook, Side
from .notes import KINDS, MAX_POWER, Notes
from .odds import likely_mystic
from .table_summary import CANNOT_CHALLENGE, FIGHTING, attack_chance, kind_tag, summarise_table, take_seat
from .traits import Feature
from .weights import Weights

TEXT_OPS = tuple(
    sum(1 << op for op in ops)
    for ops in (
        (Op.COMMIT,),
        (Op.READY, Op.RESTORE),
        (Op.EXHAUST, Op.COMMIT_EXHAUST),
        (Op.DRAW,),
        (Op.GAIN,),
        (Op.POWER,),
        (Op.GRANT, Op.STRIP),
        (Op.DEFEAT, Op.UNSTACK),
        (Op.SACRIFICE,),
        (Op.MOVE, Op.MILL),
        (Op.LOSE,),
        (Op.ADJUST, Op.SET, Op.CANCEL, Op.END_CHALLENGE),
        (Op.GENERATE, Op.DISCOUNT, Op.CONVERT_LOGISTICS, Op.FULFIL),
        (Op.EXTRA_ACTION, Op.EXTRA_PHASES),
    )
)
"""The instructions of each kind of `Text`."""
DECISION_STEPS = tuple(
    sum(1 << step for step in steps)
    for steps in (
        (Step.MULLIGAN,),
        (Step.PLACE_RESOURCE, Step.JUMP),
        (Step.ACTION,),
        (Step.FACE_THREATS,),
        (Step.DEFENDER, Step.SNIPER, Step.SNIPED_DEFENDER),
        (Step.EFFECT_ROUND,),
        (Step.DISCOUNT, Step.AIDS, Step.CONVERT, Step.SPEND, Step.EXPEDITE),
        (Step.ABILITY, Step.OFFER_ABILITY),
    )
)
"""The steps of each kind of `Decision`."""
LATE_TURN = 15


@jit
def texts_of(rules: Rules, first_ability: int, end_ability: int) -> int:
    """The mask of the kinds of `Text` in some abilities, but for red text."""
    ops, texts = 0, 0
    for index in range(first_ability, end_ability):
        address = rules.abilities[index].targets
        while rules.code[address].op != Op.END and rules.abilities[index].hook != Hook.RED:
            ops, address = ops | bit(rules.code[address].op), address + 1
    for text in range(len(TEXT_OPS)):
        texts |= (ops & TEXT_OPS[text] != 0) * bit(text)
    return texts


@jit
def card_texts(state: State, rules: Rules, notes: Notes, card: int) -> int:
    face, profile = rules.faces[state.cards[card].face], notes.profile[state.cards[card].face]
    if not profile.has_texts:
        profile.has_texts, profile.texts = True, texts_of(rules, face.first_ability, face.end_ability)
    return profile.texts


@jit
def lacking(face: Face, resources: Price) -> int:
    short = 0
    for resource in range(RESOURCE_TYPES):
        short += max(0, face.cost.amounts[resource] - resources.amounts[resource])
    return short


@jit
def ready_resources(state: State, seat: int) -> int:
    total = 0
    for stack in each_of(state.zones[Zone.STACK], seat):
        total += yield_of(state, stack) * (not tagged(state, stack, Tag.EXHAUSTED))
    return total


@jit
def open_power(state: State, notes: Notes, seat: int, kind: int, defenders: int, is_next_turn: bool) -> int:
    """The power of the seat's units of one type that is left once so many defenders have met the strongest."""
    powers, total = notes.powers, 0
    for power in range(MAX_POWER + 1):
        powers[power] = 0
    for card in each_of(state.zones[Zone.PLAY], seat):
        tags = state.cards[card].tags
        is_ready = is_next_turn or tags & (Tag.ALERT | Tag.EXHAUSTED | FIGHTING) == Tag.ALERT
        powers[min(power_of(state, card), MAX_POWER)] += (
            is_ready and tags & kind_tag(kind) != 0 and not tags & CANNOT_CHALLENGE
        )
    for power in range(MAX_POWER, 0, -1):
        met = min(defenders, powers[power])
        total, defenders = total + power * (powers[power] - met), defenders - met
    return total


@jit
def _add_open_power(state: State, notes: Notes, seat: int, rival: int, side: Side, share: float) -> None:
    now, later, influence = 0, 0, max(1, state.players[rival].influence)
    for kind in range(KINDS):
        now += open_power(state, notes, seat, kind, notes.players[rival].defenders[kind], False)
        later += open_power(state, notes, seat, kind, int(notes.features.rows[rival][Feature.PERSONNEL + kind]), True)
    side.outlook[Outlook.OPEN_POWER] += share * now
    side.outlook[Outlook.OPEN_SHARE] += share * min(1.0, now / influence)
    side.outlook[Outlook.NEXT_OPEN_POWER] += share * later
    side.outlook[Outlook.NEXT_OPEN_SHARE] += share * min(1.0, later / influence)


@jit
def _add_side(state: State, rules: Rules, notes: Notes, seat: int, side: Side, share: float) -> None:
    row, summary, deck, player = side.outlook, notes.players[seat], notes.decks[seat], state.players[seat]
    for feature in range(FEATURES):
        side.features[feature] += share * notes.features.rows[seat][feature]
    for kind in range(KINDS):
        row[Outlook.PERSONNEL_DEFENDERS + kind] += share * summary.defenders[kind]
        row[Outlook.PERSONNEL_DEFENCE + kind] += share * summary.best_defence[kind]
        row[Outlook.PERSONNEL_ATTACK + kind] += share * summary.best_attack[kind]
        row[Outlook.ALERT_PERSONNEL_POWER + kind] += share * summary.total_attack[kind]
    row[Outlook.CHALLENGERS] += share * summary.challengers
    row[Outlook.GAINERS] += share * summary.gainers
    mystic = 0
    for value in range(len(deck.mystics)):
        mystic += value * deck.mystics[value]
    row[Outlook.MYSTIC] += share * (mystic / deck.size + summary.mystic_bonus)
    row[Outlook.DECK] += share * player.deck_size
    row[Outlook.DECK_UNITS] += share * deck.units / deck.size
    row[Outlook.DECK_POWER] += share * deck.power / deck.size
    row[Outlook.DECK_COST] += share * deck.cost / deck.size
    row[Outlook.READY_RESOURCES] += share * ready_resources(state, seat)
    row[Outlook.IS_BASE_READY] += share * (not tagged(state, base_of(seat), Tag.EXHAUSTED))
    row[Outlook.CANNOT_LOSE] += share * tagged(state, marker_of(seat), Tag.NO_INFLUENCE_LOSS)
    row[Outlook.CANNOT_GAIN] += share * tagged(state, marker_of(seat), Tag.NO_INFLUENCE_GAIN)
    row[Outlook.CANNOT_CHALLENGE] += share * tagged(state, marker_of(seat), Tag.NO_DECLARE_CHALLENGE)
    row[Outlook.TOLL] += share * player.toll
    row[Outlook.MISSIONS_RESOLVED] += share * player.missions_resolved
    row[Outlook.HAS_PASSED] += share * (not has(state.pending[state.depth - 1].waiting, seat))
    for stack in each_of(state.zones[Zone.STACK], seat):
        row[Outlook.READY_STACKS] += share * (not tagged(state, stack, Tag.EXHAUSTED))
    for card in each_of(state.zones[Zone.PLAY], seat):
        row[Outlook.EXHAUSTED_UNITS] += share * tagged(state, card, Tag.EXHAUSTED)
        row[Outlook.RESERVE_POWER] += share * power_of(state, card) * tagged(state, card, Tag.RESERVE)
        row[Outlook.KEYWORDS] += share * tagged(state, card, UNIT_KEYWORDS)
        row[Outlook.CONTINUOUS] += share * (rules.faces[state.cards[card].face].hooks & CONTINUOUS_HOOKS != 0)
        for text in members(card_texts(state, rules, notes, card)):
            side.texts[text] += share
        row[Outlook.THREAT] += share * state.cards[card].threat
        row[Outlook.ABILITIES] += share * has(rules.faces[state.cards[card].face].hooks, Hook.ACT)


@jit
def _observe_hand(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int) -> None:
    seen, owned, ready = notes.observation, notes.owned_resources, notes.ready_resources
    clear(owned)
    clear(ready)
    for stack in each_of(state.zones[Zone.STACK], seat):
        resource = resource_of(state, rules, stack)
        if resource != NO_RESOURCE:
            seen.resource_types += owned.amounts[resource] == 0
            owned.amounts[resource] += yield_of(state, stack)
            ready.amounts[resource] += yield_of(state, stack) * (not tagged(state, stack, Tag.EXHAUSTED))
    for card in each_of(state.zones[Zone.HAND], seat):
        face, value = rules.faces[state.cards[card].face], card_value(state, rules, weights, notes, card)
        short = min(lacking(face, owned), COSTS - 1)
        if face.tags & Tag.UNIT:
            seen.units_by_cost[min(total_cost(face), COSTS - 1)] += 1
            seen.units_by_shortfall[short] += value
        elif face.tags & Tag.EVENT:
            seen.events_by_shortfall[short] += value
            for text in members(card_texts(state, rules, notes, card) * (lacking(face, ready) == 0)):
                seen.ready_texts[text] += 1
        else:
            seen.missions_held += value


@jit
def _observe_fight(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int, fight: Fight) -> None:
    challenge = state.challenge
    fight.is_challenger, fight.is_challenged = challenge.seat == seat, challenge.challenged == seat
    fight.is_against_threat, fight.is_defended = challenge.challenged == NO_SEAT, challenge.defender != NO_CARD
    fight.power = power_of(state, challenge.challenger)
    if challenge.challenged != NO_SEAT:
        fight.is_lethal = fight.power >= state.players[challenge.challenged].influence
    challenger, defender = card_value(state, rules, weights, notes, challenge.challenger), 0.0
    if challenge.defender != NO_CARD and not is_hidden(state.cards[challenge.defender], seat):
        chance, lead = challenger_chance(state, rules, notes), fight.power - power_of(state, challenge.defender)
        fight.chance, fight.lead = (chance, lead) if challenge.seat == seat else (1.0 - chance, -lead)
        defender = card_value(state, rules, weights, notes, challenge.defender)
    fight.own_unit, fight.other_unit = (challenger, defender) if challenge.seat == seat else (defender, challenger)


@jit
def _decision_of(step: int) -> int:
    for decision in range(len(DECISION_STEPS)):
        if has(DECISION_STEPS[decision], step):
            return decision
    return Decision.OTHER


@jit
def observe(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int) -> None:
    seen, rivals, task = notes.observation, state.live & ~bit(seat), state.pending[state.depth - 1]
    if not has(state.live, seat):
        return
    take_seat(rules, weights, notes, seat)
    notes.has_plan = False
    summarise_table(state, rules, weights, notes)
    clear(notes.features)
    features_seen_by(state, rules, weights, notes, bit(seat), notes.features)
    _add_side(state, rules, notes, seat, seen.own, 1.0)
    weakest = lowest(rivals) if rivals else seat
    for other in members(rivals):
        _add_side(state, rules, notes, other, seen.rivals, 1 / size(rivals))
        _add_open_power(state, notes, other, seat, seen.rivals, 1 / size(rivals))
        weakest = other if state.players[other].influence < state.players[weakest].influence else weakest
        seen.strongest_rival = max(seen.strongest_rival, state.players[other].influence)
    _add_open_power(state, notes, seat, weakest, seen.own, 1.0)
    seen.weakest_rival = state.players[weakest].influence
    seen.lead = seen.own.features[Feature.INFLUENCE] - seen.rivals.features[Feature.INFLUENCE]
    seen.rivals_left, seen.is_duel = size(rivals), size(rivals) == 1
    seen.turn, seen.earliness, seen.phase[state.phase] = min(state.turn, LATE_TURN), 1 / (state.turn + 1), 1.0
    seen.threat_gap, seen.attack_chance = notes.threat_gap, attack_chance(weights, notes.threat_gap)
    seen.threat_power = notes.threat_power
    for _ in each(state.zones[Zone.THREAT]):
        seen.threats += 1
    seen.known_mystic = likely_mystic(state, rules, notes, seat) - notes.decks[seat].mean_mystic
    _observe_hand(state, rules, weights, notes, seat)
    if notes.fighting:
        _observe_fight(state, rules, weights, notes, seat, seen.fight)
    seen.is_to_move, seen.decision[_decision_of(task.step)] = notes.is_deciding, 1.0
    notes.is_deciding = False
