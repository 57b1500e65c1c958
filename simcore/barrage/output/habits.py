"""What a Barrage player does in a game, in the words that `exploit` uses."""

from ...game.measures import Habit

_OFFICES = {
    "construction": "builds",
    "turbine": "uses the turbine station",
    "water": "uses water management",
    "bank": "goes to the bank",
    "workshop": "uses the workshop",
    "shop": "uses the machinery shop",
    "contract": "takes contracts",
    "patent": "uses the patent office",
    "building": "uses a private building",
    "work": "completes an external work",
}
_SOURCES = {
    "contracts": "contracts",
    "income": "incomes",
    "energy_track": "its place on the energy track",
    "bonus_tiles": "bonus tiles",
    "advanced_tiles": "advanced tiles",
    "conduit_fees": "others' use of its conduits",
    "actions": "action spaces",
    "objective": "the objective",
    "leftovers": "leftover credits and machines",
    "water": "the drops left in its dams",
    "external_works": "external works",
    "buildings": "private buildings",
    "triggers": "triggers",
}

HABITS = [
    *(Habit(f"actions_{office}", f"{verb} {{amount}} times a game") for office, verb in _OFFICES.items()),
    *(Habit(f"vp_{source}", f"gets {{amount}} VP a game from {what}") for source, what in _SOURCES.items()),
    *(
        Habit(pieces, f"builds {{amount}} {pieces} a game")
        for pieces in ("bases", "elevations", "conduits", "powerhouses")
    ),
    Habit("contracts", "fulfils {amount} contracts a game"),
    Habit("productions", "produces {amount} times a game"),
    Habit("officer_ability_uses", "uses its officer's ability {amount} times a game"),
    Habit("company_ability_uses", "uses its company's ability {amount} times a game"),
    Habit("tiles_bought", "buys the tile {item} in {amount} of games"),
    Habit("contracts_fulfilled", "fulfils the contract {item} in {amount} of games"),
    Habit("buildings_activated", "activates {item} in {amount} of games"),
    Habit("works_completed", "completes the work {item} in {amount} of games"),
    *(
        Habit(f"{piece}_sites", f"builds {article} {piece} on {{item}} in {{amount}} of games")
        for article, piece in (("a", "base"), ("an", "elevation"), ("a", "conduit"), ("a", "powerhouse"))
    ),
]
