"""The words of Barrage's strategies."""

from ...errors import choose
from ...game.strategy_words import StrategyWords
from ..data.components import Components
from ..data.ids import Ids
from ..data.triggers import COUNTS
from ..terms import Area, Count
from .action_kinds import Action
from .strategy import Family, site_number


def _find(components: Components, family: Family, name: str) -> int:
    ids = Ids(components)
    names = {
        Family.SITE: {site_number(piece, site): one for piece, own in ids.sites.items() for site, one in own.items()},
        Family.BASIN: ids.basins,
        Family.AREA: {area.value: area.name.lower() for area in Area},
        Family.TILE: ids.tiles,
        Family.CONTRACT: ids.contracts,
        Family.SPACE: ids.spaces,
        Family.COMPANY: ids.companies,
        Family.OFFICER: ids.officers,
    }[family]
    numbers = {known: int(number) for number, known in names.items()}
    return numbers[choose(name, numbers, family.name.lower())]


STRATEGY_WORDS = StrategyWords(
    kinds={
        Action.CONSTRUCTION: "Building anything, free pieces too",
        Action.PRODUCTION: "Taking a turbine space, and producing",
        Action.WATER: "Taking a space of the water office",
        Action.BANK: "Going to the bank",
        Action.WORKSHOP: "Taking a space of the workshop",
        Action.SHOP: "Taking a space of the machinery shop",
        Action.CONTRACTS: "Taking a space of the contract office, and fulfilling a contract",
        Action.PATENTS: "Buying an advanced tile",
        Action.BASES: "Building a base",
        Action.ELEVATIONS: "Building an elevation",
        Action.CONDUITS: "Building a conduit",
        Action.POWERHOUSES: "Building a powerhouse",
        Action.BUILDINGS: "With the expansion, building or using a private building",
        Action.WORKS: "With the expansion, completing an external work",
    },
    counts={count: meaning for count, meaning in COUNTS.items() if count != Count.AMOUNT},
    in_moves={
        Family.SITE: "It builds on this site, or produces from this dam or through this conduit, such as B9L",
        Family.BASIN: "It does so in this basin, such as 9",
        Family.AREA: "It does so in this area: mountain, hill or plain",
        Family.TILE: "It buys this technology tile or builds with it, such as wild_1",
        Family.CONTRACT: "It takes, drafts or fulfils this contract, such as G05",
        Family.SPACE: "It takes this action space, such as workshop_1_L",
        Family.COMPANY: "It drafts this company",
        Family.OFFICER: "It drafts or copies this officer",
    },
    held={
        Family.SITE: "The player has a piece on this site",
        Family.TILE: "The player owns this advanced tile, or has this other tile in the supply",
        Family.CONTRACT: "This contract is in the player's hand",
        Family.COMPANY: "The player has this company",
        Family.OFFICER: "The player has this officer",
    },
    find=_find,
)
