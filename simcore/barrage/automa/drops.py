"""Where the Automa puts water (A5.2), and the simulated flow by which it judges.

A placement of drops is one number with a digit for each headstream, the most wanted one leading. The Automa places
a drop of the best placement and then chooses again with one drop fewer, which always leads to the rest of it.
"""

from ...jit.primitives import first_numbers, has, jit, lowest, members
from ..abilities import ability_amount
from ..board import sites_in
from ..limits import MAX_BASIN
from ..rules import Rules
from ..state import State
from ..terms import OFF_MAP, Ability, Structure
from ..water import room_in

DIGIT_BITS = 3
MAX_PLANNED_DROPS = 6
"""Of more drops than this, which only a scenario gives, the Automa plans this many ahead."""
MAX_PASSINGS = MAX_PLANNED_DROPS * MAX_BASIN
NO_HEADSTREAM = -1
NO_SITE = -1


@jit
def drops_on(rules: Rules, placement: int, place: int) -> int:
    """The drops that a placement puts on the headstream at this place in the criteria tile's order."""
    return placement >> DIGIT_BITS * (rules.headstream_count - 1 - place) & first_numbers(DIGIT_BITS)


@jit
def simulate_flow(
    state: State, rules: Rules, seat: int, placement: int, waiting: bool, watched: int
) -> tuple[int, int, int]:
    """Simulate the flow of a placement's drops, with the waiting ones if asked.

    Returns how many the seat's dams gain, how many pass its powerhouses, and how many reach the watched dam site.
    """
    player, flowing = state.players[seat], state.flowing
    for place in range(rules.headstream_count):
        headstream = rules.automa.tiles[state.deck.criteria].headstreams[place]
        flowing[rules.headstreams[headstream]] += (
            drops_on(rules, placement, place) + waiting * state.waiting[headstream]
        )
    held, passing, reaching = 0, 0, 0
    for basin in range(1, rules.last_basin + 1):
        drops = flowing[basin]
        if drops > 0:
            passing += drops * (player.sites[Structure.POWERHOUSE] & sites_in(basin) != 0)
            for site in members(rules.sites_for[Structure.BASE] & sites_in(basin)):
                reaching += drops * (site == watched)
                stopped = min(drops, room_in(state, rules, state.dams[site]))
                held += stopped * has(player.sites[Structure.BASE], site)
                drops -= stopped
            flowing[rules.basins[basin].river_to] += drops
            flowing[basin] = 0
    flowing[OFF_MAP] = 0
    return held, passing, reaching


@jit
def next_placement(placement: int, placed: int, most: int) -> tuple[int, int]:
    """The next higher placement of at most `most` drops, and how many it places."""
    if placed < most:
        return placement + 1, placed + 1
    shift = lowest(placement) // DIGIT_BITS * DIGIT_BITS
    last = placement >> shift & first_numbers(DIGIT_BITS)
    return (placement >> shift + DIGIT_BITS) + 1 << shift + DIGIT_BITS, placed - last + 1


@jit
def choose_headstream(state: State, rules: Rules, seat: int, drops: int, wait: bool) -> int:
    """The headstream for the next of these drops; `NO_HEADSTREAM` if no placement gains anything."""
    usa = ability_amount(state.players[seat], Ability.ENERGY_PER_DROP_PASSING) > 0
    most, placement, placed, best_placement, best = min(drops, MAX_PLANNED_DROPS), 0, 0, 0, 0
    held_anyway, passing_anyway, _ = simulate_flow(state, rules, seat, 0, wait, NO_SITE)
    while True:
        placement, placed = next_placement(placement, placed, most)
        if placement >> DIGIT_BITS * rules.headstream_count:
            break
        held, passing, _ = simulate_flow(state, rules, seat, placement, wait, NO_SITE)
        # The most gain, the fewest drops, the USA's energy (A10.1), and then the later placement.
        priority = (held - held_anyway) * MAX_PLANNED_DROPS + MAX_PLANNED_DROPS - placed
        priority = priority * (MAX_PASSINGS + 1) + usa * (passing - passing_anyway)
        if held > held_anyway and priority >= best:
            best_placement, best = placement, priority
    for place in range(rules.headstream_count):
        if drops_on(rules, best_placement, place):
            return rules.automa.tiles[state.deck.criteria].headstreams[place]
    return NO_HEADSTREAM
