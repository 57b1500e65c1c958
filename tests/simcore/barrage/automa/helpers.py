"""Positions with an Automa in the first seat, and its turns as lists of moves."""

from evenkeel.simcore.barrage import machine
from evenkeel.simcore.barrage.abilities import update_abilities
from evenkeel.simcore.barrage.automa.building import choose_site
from evenkeel.simcore.barrage.automa.criteria import narrow
from evenkeel.simcore.barrage.automa.terms import Criterion
from evenkeel.simcore.barrage.board import legal_sites
from evenkeel.simcore.barrage.pending import Step, push
from evenkeel.simcore.barrage.rewards import grant
from evenkeel.simcore.barrage.terms import Effect, Source, Structure
from evenkeel.simcore.jit.primitives import bit, first_numbers

from ..positions import IDS, LEEGHWATER, Seat, names_in, position

TILES = range(1, 21)
SYSTEM = "B5L 2:2, C5L, P8_0"
"""This system has two drops and a conduit of value 3."""
ROWS = "cofferdam development_office research_lab loan_agency energy_relay_field"
"""These private buildings cost 2+1, 1+2, 2+2, 1+3 and 4+1 excavators and mixers, and score 3, 3, 4, 4 and 4."""
BASIC_TILES = ("base", "elevation", "conduit", "powerhouse")


def table(level="medium", *, actions=1, criteria=1, players=2, **details):
    """A position whose first company is an Automa, which has just turned these tiles."""
    seats = {key: value for key, value in details.items() if isinstance(value, Seat)} or {"italy": Seat()}
    game = position(players=players, **(seats | details))
    state, player = game.state, game.state.players[0]
    player.is_automa, player.credits, player.level = True, 0, IDS.automa_levels.number(level)
    player.missing_features, state.automa_count = game.rules.automa.missing_features[player.level], 1
    update_abilities(player, game.rules)
    state.deck.actions, state.deck.criteria = actions - 1, criteria - 1
    state.deck.pile = first_numbers(len(TILES)) & ~bit(actions - 1) & ~bit(criteria - 1)
    game.mark()
    return game


def expanded(level="medium", *, changes=None, buildings=ROWS, works="A1 A2 A5", **details):
    """A position as from `table`, with the expansion, before any tile with an order of works is discarded."""
    game = table(level, changes=LEEGHWATER | (changes or {}), buildings=buildings, works=works, **details)
    game.state.deck.work_order.slots = list(range(game.rules.leeghwater.work_slots))
    return game


def forced_moves(game):
    """Play on until the turn, or the reward under way, is over. There must be one legal move at each step."""
    played = []
    while game.step not in (Step.NEXT_TURN, Step.TURN_TILE):
        game.moves.count = 0
        machine.run_step(game.state, game.rules, game.moves)
        if game.moves.count:
            (text,) = game.legal()
            machine.apply(game.state, game.rules, game.moves.items[0])
            played.append(text)
    return played


def turn(game, first=1):
    """The moves of the turn under way, reading the tile from this action on."""
    assert game.step == Step.ACTION
    game.state.pending[game.state.depth - 1].amount = first - 1
    return forced_moves(game)


def next_turn(game):
    """The moves of the turn that comes next."""
    game.legal()
    return turn(game)


def tile_actions(moves):
    """The actions of the tile among some moves."""
    return [text.partition(": ")[2] for text in moves if text.startswith("action")]


def reward(game, contract):
    """The moves with which the Automa takes a contract's reward, in place of its turn."""
    game.state.depth -= 1
    grant(game.state, game.rules, 0, game.rules.contracts[IDS.contracts.number(contract)].reward, Source.CONTRACTS)
    return forced_moves(game)


def step(game, kind, amount):
    """The moves with which the Automa takes one step, in place of its turn."""
    game.state.depth -= 1
    push(game.state, kind, 0, amount, 0)
    return forced_moves(game)


def kept(game, criterion, candidates):
    """The candidates that a criterion keeps."""
    names = IDS.sites[{"B": Structure.BASE, "C": Structure.CONDUIT, "P": Structure.POWERHOUSE}[candidates[0]]]
    sites = narrow(game.state, game.rules, 0, Criterion[criterion.upper()], names.mask(candidates.split()))
    return names_in(names, sites)


def site_for(game, structure, candidates=""):
    """Where the Automa would put a structure, among these sites or all that are legal."""
    structure = Structure[structure.upper()]
    sites = IDS.sites[structure].mask(candidates.split()) or legal_sites(game.state, game.rules, 0, structure)
    return IDS.sites[structure][choose_site(game.state, game.rules, 0, structure, sites, Effect.NONE)]


def blocked(game):
    return names_in(IDS.spaces, game.state.open_spaces & ~game.state.free_spaces)
