"""The model of the component files: each value's meaning and its limits."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, model_validator

from ...game.parameters import Part, parameter
from .. import limits
from ..automa.model import Automa
from ..terms import FIRST_ADVANCED_TILE, OFF_MAP
from .powers import (
    Amount,
    AreaName,
    ExpansionReward,
    Gain,
    Points,
    Positive,
    Power,
    PrivateSpace,
    Reward,
    Signed,
    SignedPoints,
    SpaceEffect,
    StructureName,
)
from .triggers import Triggers

if TYPE_CHECKING:
    COMPANY_ABILITY = Power
    OFFICER_ABILITY = Power
    BUILDING_ACTION = Power
    TILE_EFFECT = Power
else:
    from .powers import BUILDING_ACTION, COMPANY_ABILITY, OFFICER_ABILITY, TILE_EFFECT

BasinId = Annotated[int, Field(ge=1, le=limits.MAX_BASIN_ID)]
Name = Annotated[str, Field(min_length=1, max_length=limits.MAX_NAME_LENGTH)]
TrackEnergy = Annotated[int, Field(ge=0, le=limits.MAX_TRACK)]


def at_most(count: int, **options: Any) -> Any:
    return Field(max_length=count, **options)


class Replaceable(Part):
    replaces: str = ""
    """The id whose place in the deals a scenario has given to this component."""


class Triggering(Part):
    triggers: Triggers = parameter("Its triggers; `evenkeel rules barrage --kinds` lists their words", default=[])


class General(Part):
    rounds: int = parameter("Rounds in a game", ge=1, le=limits.MAX_ROUNDS)
    wheel_segments: int = parameter("Segments of the construction wheel", ge=2, le=limits.MAX_WHEEL_SEGMENTS)
    max_dam_level: int = parameter("Pieces in the tallest dam", ge=1, le=limits.MAX_DAM_LEVEL)
    contract_hand_limit: int = parameter("Unfulfilled contracts a player may hold", ge=1, le=limits.MAX_HAND_LIMIT)
    contracts_face_up_per_colour: int = parameter("Contracts on offer of each colour", ge=0, le=limits.MAX_FACE_UP)
    national_contracts_by_players: dict[Literal["2", "3", "4"], Annotated[int, Field(ge=0, le=limits.MAX_FACE_UP)]] = (
        parameter("National contracts with this many players")
    )
    patent_offers: int = parameter("Advanced tiles on offer each round", ge=0, le=limits.MAX_PATENT_OFFERS)
    expansion: Literal["none", "leeghwater"] = parameter("The expansion in play: none or leeghwater", default="none")


class Options(Part):
    mahiri_extra_credits: Amount = parameter("Mahiri's extra starting credits (published: 3)")
    viktor_floor_on_second_production: bool = parameter(
        "Viktor's floor also applies to Germany's second production (published: false)"
    )
    act_with_no_engineers: bool = parameter(
        "A player with no engineer may still use an engineer-free tile (published: true)"
    )
    automa_reshuffles_contracts: bool = parameter(
        "The contracts that an Automa discarded make a new pile when one runs out (published: true)",
        default=False,  # as in the stored games whose rule data does not name it
    )


class Start(Part):
    vp: Points = parameter("Each player's starting VP")
    credits: Amount = parameter("Each player's starting credits")
    excavators: Amount = parameter("Each player's starting excavators")
    mixers: Amount = parameter("Each player's starting mixers")
    engineers: Positive = parameter("Each player's engineers")
    pieces: dict[StructureName, Annotated[int, Field(ge=0, le=limits.MAX_PIECES)]] = parameter(
        "Each player's pieces of this structure"
    )
    tiles_standard: list[Literal[StructureName, "wild"]] = parameter("Basic tiles in the standard game")
    tiles_introductory: list[Literal[StructureName, "wild"]] = parameter("Basic tiles in the introductory game")


class Handicap(Part):
    vp: SignedPoints = parameter("Added to the starting VP")
    credits: Signed = parameter("Added to the starting credits")
    excavators: Signed = parameter("Added to the starting excavators")
    mixers: Signed = parameter("Added to the starting mixers")
    engineers: Signed = parameter("Added to the engineers")


class Handicapped(Part):
    handicap: Handicap = Handicap(vp=0, credits=0, excavators=0, mixers=0, engineers=0)


class Construction(Part):
    spaces: list[PrivateSpace] = at_most(limits.MAX_PRIVATE_SPACES)
    base_excavators: dict[AreaName, Amount] = parameter("Excavators for a base in this area")
    elevation_mixers: dict[AreaName, Amount] = parameter("Mixers for an elevation in this area")
    conduit_excavators_per_value: Amount = parameter("Excavators for each point of a conduit's value")
    powerhouse_mixers: list[Amount] = parameter(
        "Mixers for a player's first, second, ... powerhouse", min_length=1, max_length=limits.MAX_PIECES
    )


class ForeignConduit(Part):
    credits_to_owner: Amount = parameter("Credits paid to a conduit's owner for each drop")
    vp_to_owner: Amount = parameter("VP that a conduit's owner gains for each drop")


class PowerhouseRow(Part):
    production_bonus: list[Amount] = parameter(
        "Added to a production with 0, 1, 2, ... powerhouses built", max_length=limits.MAX_PIECES + 1
    )
    ability_from: Amount = parameter("Powerhouses that switch the company's ability on")


class CreditStep(Part):
    energy: TrackEnergy = parameter("Track energy from which this step applies", alias="from")
    credits: Amount = parameter("Credits gained at this step of the track")


class EnergyTrack(Part):
    first_vp: Points = parameter("VP for the most energy in a round")
    second_vp: Points = parameter("VP for the second most")
    tied_second_vp: Points = parameter("VP for each player tied for second")
    zero_energy_vp: SignedPoints = parameter("VP for a round with no energy")
    section_starts: list[TrackEnergy] = parameter(
        "Energy needed for the full bonus in round 1, 2, ...", min_length=1, max_length=limits.MAX_TRACK_STEPS
    )
    vp_lost_per_section_behind: Points = parameter("Bonus VP lost for each section short of the round's")
    credits: list[CreditStep] = at_most(limits.MAX_TRACK_STEPS)


class FinalScoring(Part):
    objective_vp: list[Points] = parameter("VP for first, second, ... in the objective", max_length=limits.MAX_PLAYERS)
    resources_per_vp: Positive = parameter("Leftover credits and machines that make 1 VP")
    vp_per_drop: Amount = parameter("VP for each drop left in an own dam")


class Headstream(Part):
    river_to: BasinId = parameter("The basin below the headstream")


class FeeSite(Part):
    fee: Amount = parameter("Credits to build here; a site with a fee is red")


class ConduitSite(Part):
    value: int = parameter("Energy from each drop", ge=1, le=limits.MAX_CONDUIT_VALUE)
    to: BasinId = parameter("The basin whose powerhouses the conduit feeds")


class Basin(Part):
    area: AreaName = parameter("mountain, hill or plain")
    river_to: int = parameter("The next basin downriver; 0 leaves the map", ge=0, le=limits.MAX_BASIN_ID)
    powerhouses: dict[str, FeeSite] = Field(default={})
    dams: dict[str, FeeSite] = Field(default={})
    conduits: dict[str, ConduitSite] = Field(default={})

    @property
    def outlets(self) -> list[int]:
        """List the basins that its river and its conduits lead to."""
        return [basin for basin in (self.river_to, *(one.to for one in self.conduits.values())) if basin != OFF_MAP]


class Map(Part):
    headstreams: dict[str, Headstream]
    basins: dict[str, Basin]

    def downhill(self) -> list[int]:
        """List the basins by id, but each after all those whose water comes to it. There must be no loop."""
        order: dict[int, None] = {}

        def place(number: int) -> None:
            for above in sorted(int(key) for key, basin in self.basins.items() if number in basin.outlets):
                if above not in order:
                    place(above)
            order[number] = None

        for number in sorted(map(int, self.basins)):
            place(number)
        return list(order)


class Bank(Part):
    credits_per_engineer: Amount = parameter("Credits for each engineer sent to the bank")
    min_engineers: Positive = parameter("The fewest engineers that can be sent")


class ActionSpace(PrivateSpace):
    office: Literal["turbine", "water", "workshop", "shop", "contract", "patent"]
    min_players: int = parameter(
        "The space is open with this many players or more", ge=limits.MIN_PLAYERS, le=limits.MAX_PLAYERS + 1
    )
    price: Amount = parameter("Credits for the action, on top of the space's fee")
    effect: SpaceEffect


class Actions(Part):
    bank: Bank
    spaces: dict[str, ActionSpace] = at_most(limits.MAX_SPACES)


class Contract(Replaceable):
    need: Points = parameter("Energy that one production must reach")
    reward: Reward


Contracts = Annotated[dict[str, Contract], at_most(limits.CONTRACTS_PER_KIND)]


class Company(Triggering, Handicapped, Replaceable):
    name: Name = parameter("The name that reports show")
    ability: COMPANY_ABILITY
    income: dict[Literal["base", "elevation", "conduit"], Annotated[list[Gain], at_most(limits.MAX_PIECES)]]


class Officer(Triggering, Handicapped, Replaceable):
    name: Name = parameter("The name that reports show")
    ability: OFFICER_ABILITY


class IntroductorySeat(Part):
    company: str = parameter("The seat's company in the introductory game")
    officer: str = parameter("The seat's officer in the introductory game")
    contract: str = parameter("The seat's starting contract in the introductory game")


class HeadstreamTile(Replaceable):
    drops: list[Amount] = parameter("Drops added in round 1, 2, ...; none after the last", max_length=limits.MAX_ROUNDS)


class NeutralDamTile(Replaceable):
    level: int = parameter("The neutral dam's level", ge=1, le=limits.MAX_DAM_LEVEL)
    drops: Amount = parameter("Drops that the neutral dam starts with")


class SetupTiles(Part):
    introductory: list[IntroductorySeat] = at_most(limits.MAX_PLAYERS)
    headstream_tiles: dict[str, HeadstreamTile] = at_most(limits.MAX_SETUP_TILES)
    neutral_dam_tiles: dict[str, NeutralDamTile] = at_most(limits.MAX_SETUP_TILES)


class AdvancedTile(Triggering, Replaceable):
    level: int = parameter("Lower levels are offered first", ge=1, le=limits.MAX_TILE_LEVEL)
    builds: Literal[StructureName, "building", "any"] = parameter("The structure that the tile builds, or any")
    effect: TILE_EFFECT


class BonusTile(Replaceable):
    counts: Literal[
        "bases", "elevations", "conduits", "powerhouses", "contracts", "advanced_tiles", "external_works", "buildings"
    ] = parameter("What the bonus tile counts")
    vp: Amount = parameter("VP for each thing that the tile counts")
    introductory: bool = parameter("The tile is used in the introductory game")


class ObjectiveTile(Replaceable):
    counts: Literal["red_sites", "strongest_area", "weakest_area", "linked_bases"] = parameter(
        "What the objective counts"
    )


class BasinsTile(Replaceable):
    counts: Literal["basins"] = parameter("What the objective counts")
    min_pieces: Positive = parameter("Own pieces that make a basin count")


class Tiles(Part):
    advanced: dict[str, AdvancedTile] = at_most(limits.MAX_TILES - FIRST_ADVANCED_TILE)
    bonus: dict[str, BonusTile] = at_most(limits.MAX_SETUP_TILES)
    objective: dict[str, Annotated[ObjectiveTile | BasinsTile, Field(discriminator="counts")]] = at_most(
        limits.MAX_SETUP_TILES
    )


class BuildingSpace(Part):
    fee: Amount = parameter("Credits to build on this space beside a private building")
    min_players: int = parameter(
        "The building space is open with this many players or more", ge=limits.MIN_PLAYERS, le=limits.MAX_PLAYERS + 1
    )


class Leeghwater(Part):
    buildings_in_play: int = parameter("Private buildings drawn for a game", ge=0, le=limits.MAX_BUILDINGS)
    building_pieces: int = parameter("Each player's building pieces", ge=0, le=limits.MAX_BUILDINGS)
    basic_building_tile: bool = parameter("Each player starts with the basic tile for buildings")
    building_spaces: list[BuildingSpace] = at_most(limits.MAX_BUILDING_SPACES)
    work_slots: int = parameter("External works on show each round", ge=0, le=limits.MAX_WORK_SLOTS)
    work_engineers: Amount = parameter("Engineers that an external work takes")
    tiles_removed_per_level: Amount = parameter("Advanced tiles of each level that are left out at random")


class Machines(Part):
    excavators: Amount = parameter("Excavators in the cost")
    mixers: Amount = parameter("Mixers in the cost")


class OtherSpaces(PrivateSpace):
    count: int = parameter("The building's dearer action spaces", ge=0, le=limits.MAX_PLAYERS)


class Building(Replaceable):
    name: Name = parameter("The name that reports show")
    cost: Machines
    vp: Points = parameter("VP at the end for each player who has built here")
    first_space: PrivateSpace
    other_spaces: OtherSpaces
    price: Amount = parameter("Credits for the action, on top of the space's fee")
    action: BUILDING_ACTION


class ExternalWork(Replaceable):
    pile: Literal["A", "B", "C"] = parameter("The work's pile; A is dealt first, then B, then C")
    cost: Machines
    reward: ExpansionReward


class Components(Part):
    game: General
    options: Options
    start: Start
    construction: Construction
    foreign_conduit: ForeignConduit
    powerhouse_row: PowerhouseRow
    energy_track: EnergyTrack
    final_scoring: FinalScoring
    map: Map
    actions: Actions
    contracts: dict[Literal["starting", "green", "yellow", "red", "national"], Contracts]
    companies: dict[str, Company] = at_most(limits.MAX_COMPANIES)
    officers: dict[str, Officer] = at_most(limits.MAX_OFFICERS)
    pairings: dict[str, dict[str, Handicapped]]
    seats: dict[str, Handicapped]
    setup: SetupTiles
    tiles: Tiles
    automa: Automa
    leeghwater: Leeghwater | None = None
    """This is None without the expansion, and the next two tables are then empty."""
    buildings: dict[str, Building] = at_most(limits.MAX_BUILDINGS, default={})
    external_works: dict[str, ExternalWork] = at_most(limits.MAX_WORKS, default={})
    places: dict[str, list[str]] = Field(default={})
    """For each table whose members a scenario has changed, the id that first had each of the kernel's numbers."""

    @model_validator(mode="before")
    @classmethod
    def _add_blank_handicaps(cls, data: dict[str, Any]) -> dict[str, Any]:
        return {
            "pairings": {company: dict.fromkeys(data["officers"], Handicapped()) for company in data["companies"]},
            "seats": {str(seat + 1): Handicapped() for seat in range(limits.MAX_PLAYERS)},
            **data,
        }
