"""The model of `data/automa.toml`: each value's meaning and its limits."""

from typing import Annotated, Literal

from pydantic import Field

from ...game.parameters import Part, parameter
from ..data.powers import Amount, AreaName, Points, Positive, Signed, StructureName
from ..limits import MAX_BASIN_ID, MAX_CONDUIT_VALUE, MAX_HEADSTREAMS, MAX_ROUNDS, MAX_SPACES, MAX_WORK_SLOTS
from .terms import MAX_AUTOMA_TILES, MAX_ENTRIES, MAX_FILTERS, MAX_LEVELS

Colour = Literal["green", "yellow", "red"]
ConduitValue = Annotated[int, Field(ge=0, le=MAX_CONDUIT_VALUE)]
DamCriterion = Literal[
    "best_conduit", "own_powerhouse", "most_water", "red_space", "below_powerhouse", "leads_to_own_dam"
]
ConduitCriterion = Literal[
    "highest", "second_highest", "dam_own_first", "dam_rival_first", "powerhouse_own_first", "powerhouse_rival_first"
]
PowerhouseCriterion = Literal[
    "best_conduit", "own_dam", "plains", "basin_5", "basin_6", "basin_7", "feed_own", "starve_rival"
]


class AutomaStart(Part):
    vp: Points = parameter("An Automa's starting VP")
    excavators: Amount = parameter("An Automa's starting excavators")
    mixers: Amount = parameter("An Automa's starting mixers")
    engineers: Positive = parameter("An Automa's engineers")


class Level(Part):
    income: bool = parameter("An Automa of this level takes its board's incomes")
    powerhouse_bonus: bool = parameter("An Automa of this level has the powerhouses' production bonus")
    company_ability: bool = parameter("An Automa of this level has its company's ability")
    tile_effects: bool = parameter("An Automa of this level has the effects of advanced tiles")
    officer: bool = parameter("An Automa of this level has an officer")


class Action(Part):
    engineers: Positive = parameter("Engineers that the Automa places for this action")


class PaidAction(Action):
    vp_cost: Amount = parameter("VP that the Automa pays for this action")


class ContinuingAction(Action):
    continues: bool = parameter("The Automa's turn goes on after this action")


class Produce(Action):
    do: Literal["produce"]
    modifier: Signed = parameter("Modifier of the Automa's production")
    contract: Colour = parameter("The Automa produces only if it could fulfil a contract of this colour")


class Water(ContinuingAction):
    do: Literal["water"]
    drops: Positive = parameter("The most drops that the Automa places")
    immediate: bool = parameter("The Automa's drops flow at once")


class ClearContracts(ContinuingAction):
    do: Literal["clear_contracts"]
    contract: Colour = parameter("The colour of the contracts that the Automa discards")
    energy: Amount = parameter("Track energy that the Automa gains")


class Build(Action):
    do: Literal["build"]
    structure: Literal[StructureName, "building"] = parameter("The structure that the Automa builds")
    area: Literal[AreaName, "any"] = parameter("The Automa builds only in this area", default="any")
    min_value: int = parameter("The least value of the Automa's conduit", default=1, ge=1, le=MAX_CONDUIT_VALUE)
    scan: Literal["down", "up"] = parameter("The way the Automa goes through the private buildings", default="down")


class Workshop(PaidAction):
    do: Literal["workshop"]
    rotate: Positive = parameter("Steps of the Automa's wheel")


class Shop(PaidAction):
    do: Literal["shop"]
    excavators: Amount = parameter("Excavators that the Automa buys", default=0)
    mixers: Amount = parameter("Mixers that the Automa buys", default=0)
    machines: Amount = parameter("Machines of its choice that the Automa buys", default=0)


class Patent(PaidAction):
    do: Literal["patent"]
    structure: Literal[StructureName, "building"] = parameter(
        "The structure for which the Automa wants an advanced tile"
    )


class ExternalWork(Action):
    do: Literal["external_work"]
    order: list[Annotated[int, Field(ge=1, le=MAX_WORK_SLOTS)]] = parameter(
        "The slots of the external works, in the Automa's order of preference", max_length=MAX_WORK_SLOTS
    )


class Bank(Action):
    do: Literal["bank"]
    vp: Amount = parameter("VP that the Automa gains at the bank")


AnyAction = Produce | Water | ClearContracts | Build | Workshop | Shop | Patent | ExternalWork | Bank


class TileBack(Part):
    dam: list[DamCriterion] = parameter("The Automa's criteria for a base or elevation", max_length=MAX_FILTERS)
    dam_start: int = parameter("The basin where the Automa's scan for a dam begins", ge=1, le=MAX_BASIN_ID)
    conduit: list[ConduitCriterion] = parameter("The Automa's criteria for a conduit", max_length=MAX_FILTERS)
    conduit_start: str = parameter("The site where the Automa's scan for a conduit begins")
    powerhouse: list[PowerhouseCriterion] = parameter("The Automa's criteria for a powerhouse", max_length=MAX_FILTERS)
    powerhouse_start: int = parameter(
        "The basin where the Automa's scan for a powerhouse begins", ge=1, le=MAX_BASIN_ID
    )
    headstreams: list[str] = parameter(
        "The headstreams in the Automa's order of preference", max_length=MAX_HEADSTREAMS
    )


class TileSides(Part):
    actions: list[Annotated[AnyAction, Field(discriminator="do")]] = Field(min_length=1, max_length=MAX_ENTRIES)
    criteria: TileBack


class Automa(Part):
    energy_per_round: Amount = parameter("The Automa wants this much energy times the round's number")
    shop_last_round: int = parameter("The last round in which the Automa buys machines", ge=0, le=MAX_ROUNDS)
    objective_extra_vp: Points = parameter("Added to any VP that an Automa wins from the objective")
    capped_conduit_value: ConduitValue = parameter("With a cost cap, the Automa prefers conduits from this value up")
    single_drop_value: ConduitValue = parameter(
        "As Viktor, the Automa sends one drop through conduits up to this value"
    )
    machines_bought: Amount = parameter("As Solomon, the most machines that the Automa replaces in one build")
    officer_engineers: Positive = parameter("As Leslie or Margot, the engineers for what it does in place of a build")
    start: AutomaStart
    levels: dict[str, Level] = Field(max_length=MAX_LEVELS)
    block_order: dict[
        Literal["turbine", "water", "workshop", "shop", "contract"], Annotated[list[str], Field(max_length=MAX_SPACES)]
    ] = parameter("The Automa blocks the first of these spaces that is empty")
    tiles: dict[str, TileSides] = Field(min_length=2, max_length=MAX_AUTOMA_TILES)
