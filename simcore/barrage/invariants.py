"""What must hold after every move (B19). Checked builds assert it; the fast build does not."""

from ..jit.primitives import bit, has, jit, members, size
from .abilities import ability_amount, company_has, is_copier
from .board import sites_in
from .contracts import hand_limit, kind_and_place
from .leeghwater.invariants import check_expansion_board
from .limits import MAX_FACE_UP
from .pending import Step
from .rules import Rules
from .state import Player, State
from .terms import NEUTRAL, NO_CONTRACT, SOURCES, STRUCTURES, Ability, ContractKind, Structure
from .wheel import OPEN_SEGMENT


@jit
def check_supply(state: State, rules: Rules, seat: int) -> None:
    """Check that a player's supply is in range, that nothing is lost from it, and that VP add up (B1.5, B19.3)."""
    player = state.players[seat]
    assert min(player.credits, player.excavators, player.mixers, player.energy) >= 0, "a negative supply"
    assert 0 <= player.engineers <= player.all_engineers, "engineers out of range"
    assert player.constructions <= rules.construction_space_count, "too many constructions"
    tiles, excavators, mixers = player.tiles, player.excavators, player.mixers
    excavators += player.stats.excavators_spent + state.triggered[seat].excavators_paid
    mixers += player.stats.mixers_spent + state.triggered[seat].mixers_paid
    for position in range(rules.wheel_segments):
        segment = player.wheel[position]
        assert size(segment.tiles) <= 1 and not segment.tiles & tiles, "a tile in two places"
        assert position != OPEN_SEGMENT or segment.tiles + segment.excavators + segment.mixers == 0, "open segment"
        tiles |= segment.tiles
        excavators += segment.excavators
        mixers += segment.mixers
    owned = player.advanced_tiles | (rules.introductory_tiles if state.introductory else rules.standard_tiles)
    assert tiles & owned == owned, "a tile is lost"
    handicap, seat_handicap = rules.pairing_handicaps[player.company][player.officer], rules.seat_handicaps[seat]
    start = rules.automa_start if player.is_automa else rules.start
    assert not player.is_automa or player.credits + player.hand_size + player.constructions == 0, "an Automa's supply"
    assert player.all_engineers == start.engineers + handicap.engineers + seat_handicap.engineers, "engineers"
    assert excavators >= start.excavators + handicap.excavators + seat_handicap.excavators, "excavators lost"
    assert mixers >= start.mixers + handicap.mixers + seat_handicap.mixers, "mixers lost"
    vp = 0
    for source in range(SOURCES):
        vp += player.stats.vp_from[source]
    assert vp == player.vp, "VP by source do not add up"


@jit
def check_pieces(state: State, rules: Rules, seat: int) -> None:
    """Check that a player's pieces add up and stand on legal sites (B1.3, B5.3)."""
    player = state.players[seat]
    elevations, pieces = 0, 0
    for site in members(player.sites[Structure.BASE]):
        assert state.dams[site].owner == seat, "a dam has changed owner"
        elevations += state.dams[site].level - 1
    for structure in range(STRUCTURES):
        on_map = elevations if structure == Structure.ELEVATION else size(player.sites[structure])
        assert on_map == player.built[structure] <= rules.pieces[structure], "pieces do not add up"
        assert not player.sites[structure] & ~(state.taken[structure] & rules.sites_for[structure]), "no such site"
        for rival in range(seat):
            assert not player.sites[structure] & state.players[rival].sites[structure], "a shared site"
        pieces += on_map
    for basin in range(1, rules.last_basin + 1):
        assert size(player.sites[Structure.BASE] & sites_in(basin)) <= 1, "two bases in a basin"
        assert size(player.sites[Structure.POWERHOUSE] & sites_in(basin)) <= 1, "two powerhouses in a basin"
        pieces -= player.pieces_in[basin]
    assert pieces == 0, "pieces by basin do not add up"


@jit
def most_drops_at_top_level(state: State, rules: Rules, player: Player) -> int:
    officers = state.copyable_officers if is_copier(rules, player.officer) else bit(player.officer)
    most = max(rules.max_dam_level, ability_amount(player, Ability.TOP_LEVEL_CAPACITY))
    for officer in members(officers):
        if rules.officers[officer].ability == Ability.TOP_LEVEL_CAPACITY:
            most = max(most, rules.officers[officer].amount)
    return most


@jit
def check_water(state: State, rules: Rules) -> None:
    """Check that no dam overflows, and that no water waits after the game (B19.4, B19.7)."""
    for site in members(rules.sites_for[Structure.BASE]):
        dam = state.dams[site]
        assert (dam.level > 0) == has(state.taken[Structure.BASE], site), "a dam off its site"
        assert dam.level <= rules.max_dam_level and dam.drops >= 0, "a dam out of range"
        if dam.drops > dam.level:
            assert dam.level == rules.max_dam_level and dam.owner != NEUTRAL, "a dam overflows"
            assert dam.drops <= most_drops_at_top_level(state, rules, state.players[dam.owner]), "a dam overflows"
    for headstream in range(rules.headstream_count):
        assert state.waiting[headstream] >= 0, "negative water"
        may_wait = state.depth > 0 or rules.trigger_count > 0  # The last flow may set off a trigger that gives more.
        assert may_wait or state.waiting[headstream] == 0, "water waits after the game"


@jit
def check_contracts(state: State, rules: Rules) -> None:
    """Each contract is in one place, and a hand is over the limit only until its discard (B8.2)."""
    for kind in range(ContractKind.NATIONAL + 1):
        seen = 0 if kind == ContractKind.STARTING else state.piles[kind]
        count = size(seen) + size(state.discards[kind])
        seen |= state.discards[kind]
        for slot in range(MAX_FACE_UP):
            if state.face_up[kind][slot] != NO_CONTRACT:
                seen |= bit(kind_and_place(state.face_up[kind][slot])[1])
                count += 1
        for seat in range(state.player_count):
            player = state.players[seat]
            seen |= player.fulfilled[kind]
            count += size(player.fulfilled[kind])
            for index in range(player.hand_size):
                held_kind, place = kind_and_place(player.hand[index])
                if held_kind == kind:
                    seen |= bit(place)
                    count += 1
        assert size(seen) == count, "a contract in two places"
        assert not seen & ~rules.contract_piles[kind], "no such contract"
    step = state.pending[max(0, state.depth - 1)].step
    if step != Step.DISCARD and step != Step.TAKE_CONTRACTS:
        for seat in range(state.player_count):
            player = state.players[seat]
            assert player.hand_size <= hand_limit(player, rules), "a hand over the limit"


@jit
def check_abilities(player: Player, rules: Rules) -> None:
    officer, company = rules.officers[player.acting_officer].ability, rules.companies[player.company].ability
    abilities = bit(officer) | company_has(player, rules, company) * bit(company)
    assert player.officer_ability == officer, "an officer's ability is out of date"
    assert player.abilities == abilities, "the abilities are out of date"


@jit
def check(state: State, rules: Rules) -> None:
    assert not state.free_spaces & ~state.open_spaces, "a closed space is free"
    assert state.deck.shuffles == 0 or not state.deck.pile & bit(state.deck.actions), "an Automa tile in two places"
    check_water(state, rules)
    check_contracts(state, rules)
    if rules.has_leeghwater:
        check_expansion_board(state, rules)
    if state.round > 0:
        for seat in range(state.player_count):
            check_supply(state, rules, seat)
            check_pieces(state, rules, seat)
            check_abilities(state.players[seat], rules)
