"""The odds of the mystic values, from the open deck lists and any top card that the bot has seen."""

from ...jit.primitives import bit, has, jit
from ..knowledge import is_hidden
from ..rules import Rules
from ..state import State
from ..table import deck_card
from ..terms import RESOURCE_TYPES, Tag
from .notes import MAX_COST, MAX_MYSTIC, DeckNotes, Notes

UNKNOWN = -1


@jit
def _count_deck(state: State, rules: Rules, deck: DeckNotes, seat: int) -> None:
    """Only whole numbers are added up, so the order of the cards cannot show in the result."""
    mystic = threat = 0
    for place in range(state.players[seat].card_count):
        face = rules.faces[state.cards[deck_card(seat, place)].face]
        deck.mystics[min(face.mystic, MAX_MYSTIC)] += 1
        mystic, threat = mystic + face.mystic, threat + face.threat
        deck.units, deck.power = deck.units + (face.tags & Tag.UNIT != 0), deck.power + face.power
        for resource in range(RESOURCE_TYPES):
            deck.cost += face.cost.amounts[resource]
            deck.demand[resource][min(face.cost.amounts[resource], MAX_COST)] += 1
    deck.known, deck.size = True, max(1, state.players[seat].card_count)
    deck.mean_mystic, deck.mean_threat = round(mystic / deck.size), threat / deck.size


@jit
def deck_notes(state: State, rules: Rules, notes: Notes, seat: int) -> DeckNotes:
    deck = notes.decks[seat]
    if not deck.known:
        _count_deck(state, rules, deck, seat)
    return deck


@jit
def known_mystic(state: State, rules: Rules, notes: Notes, seat: int) -> int:
    player = state.players[seat]
    if player.deck_size == 0:
        return UNKNOWN
    top = state.cards[player.deck[player.deck_size - 1]]
    return UNKNOWN if is_hidden(top, notes.seat) else rules.faces[top.face].mystic


@jit
def likely_mystic(state: State, rules: Rules, notes: Notes, seat: int) -> int:
    known = known_mystic(state, rules, notes, seat)
    return deck_notes(state, rules, notes, seat).mean_mystic if known == UNKNOWN else known


@jit
def _share_up_to(deck: DeckNotes, value: int) -> float:
    count = 0
    for mystic in range(min(value, MAX_MYSTIC) + 1):
        count += deck.mystics[mystic]
    return count / deck.size


@jit
def _tabulate(deck: DeckNotes, other: DeckNotes, rival: int) -> None:
    deck.rivals |= bit(rival)
    wins = 0
    for lead in range(-MAX_MYSTIC, MAX_MYSTIC + 1):
        for mystic in range(max(0, -lead), min(MAX_MYSTIC, MAX_MYSTIC - lead) + 1):
            wins += deck.mystics[mystic] * other.mystics[mystic + lead]
        deck.odds[rival][lead + MAX_MYSTIC] = wins / (deck.size * other.size)


@jit
def usual_chance(notes: Notes, seat: int, rival: int, lead: int) -> float:
    """The chance that a challenger with this lead in power wins, whatever is on top of the decks (G10.7)."""
    deck = notes.decks[seat]
    if not has(deck.rivals, rival):
        _tabulate(deck, notes.decks[rival], rival)
    return 0.0 if lead < -MAX_MYSTIC else deck.odds[rival][min(lead, MAX_MYSTIC) + MAX_MYSTIC]


@jit
def win_chance(state: State, rules: Rules, notes: Notes, seat: int, rival: int, lead: int) -> float:
    """The chance that a challenger with this lead in power wins the next challenge, given the top cards seen."""
    own, other = known_mystic(state, rules, notes, seat), known_mystic(state, rules, notes, rival)
    if own == UNKNOWN and other == UNKNOWN:
        return usual_chance(notes, seat, rival, lead)
    if own == UNKNOWN:
        return 1.0 - _share_up_to(notes.decks[seat], other - lead - 1)
    if other == UNKNOWN:
        return _share_up_to(notes.decks[rival], own + lead)
    return 1.0 if own + lead >= other else 0.0
