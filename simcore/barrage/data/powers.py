"""Models of rewards, abilities and effects: the things that a component can do."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, Any, Literal, Union

from pydantic import Discriminator, Field, Tag, create_model

from ...game.parameters import Part, parameter
from ..limits import (
    MAX_AMOUNT,
    MAX_CONDUIT_VALUE,
    MAX_CONTRACTS_TAKEN,
    MAX_FREE_ELEVATIONS,
    MAX_HAND_LIMIT,
    MAX_OFFICERS,
    MAX_PATENT_OFFERS,
    MAX_PLAYERS,
    MAX_PRIVATE_SPACES,
    MAX_VP,
)
from ..terms import Ability, BuildingAction, Effect, Structure

Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Positive = Annotated[int, Field(ge=1, le=MAX_AMOUNT)]
Signed = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Points = Annotated[int, Field(ge=0, le=MAX_VP)]
SignedPoints = Annotated[int, Field(ge=-MAX_VP, le=MAX_VP)]
AreaName = Literal["mountain", "hill", "plain"]
StructureName = Literal["base", "elevation", "conduit", "powerhouse"]


class Gain(Part):
    """What an income or a simple action space gives (B9.1)."""

    vp: Points = parameter("VP gained", default=0)
    credits: Amount = parameter("Credits gained", default=0)
    excavators: Amount = parameter("Excavators gained", default=0)
    mixers: Amount = parameter("Mixers gained", default=0)
    energy: Amount = parameter("Track energy gained", default=0)
    machines: Amount = parameter("Machines of the player's choice", default=0)
    rotate: Amount = parameter("Steps of the wheel", default=0)
    drops_wait: Amount = parameter("Drops that wait on the headstreams", default=0)
    drops_flow: Amount = parameter("Drops that flow at once", default=0)


class Reward(Gain):
    """What a contract gives, which can include structures (B9.4)."""

    build_base: list[AreaName] = parameter("A free base in one of these areas", default=[])
    build_elevation: int = parameter("1 for a free elevation", default=0, ge=0, le=1)
    build_conduit: int = parameter("A free conduit of up to this value", default=0, ge=0, le=MAX_CONDUIT_VALUE)
    build_powerhouse: int = parameter("1 for a free powerhouse", default=0, ge=0, le=1)


class ExpansionReward(Reward):
    """What an external work or a private building gives, which can be more than a contract does (L5.5 to L5.8)."""

    build_elevation: int = parameter("Free elevations", default=0, ge=0, le=MAX_FREE_ELEVATIONS)
    contract_energy: Amount = parameter("Track energy that may also fulfil a contract in hand", default=0)
    fulfil_max: Points = parameter(
        f"Fulfils a contract in hand that needs up to this much; {MAX_VP} for any", default=0
    )
    advanced_tile: int = parameter("Advanced tiles taken from the offer", default=0, ge=0, le=MAX_PATENT_OFFERS)


class Produce(Part):
    produce: Signed = parameter("Modifier of the production")


class TakeContracts(Part):
    take_contracts: int = parameter("Contracts taken", ge=1, le=MAX_CONTRACTS_TAKEN)


class TakePatent(Part):
    take_patent: int = parameter("Offer slot whose tile is taken", ge=1, le=MAX_PATENT_OFFERS)


def _action_tag(effect: Any) -> str:
    keys = dict(effect)
    return next((f"is_{key}" for key in ("produce", "take_contracts", "take_patent") if key in keys), "is_gain")


SpaceEffect = Annotated[
    Annotated[Produce, Tag("is_produce")]
    | Annotated[TakeContracts, Tag("is_take_contracts")]
    | Annotated[TakePatent, Tag("is_take_patent")]
    | Annotated[Gain, Tag("is_gain")],
    Discriminator(_action_tag),
]


class PrivateSpace(Part):
    engineers: Amount = parameter("Engineers that the space takes")
    fee: Amount = parameter("Credits that the space costs")


class Power(Part):
    """An ability, a tile's effect or a building's action: its kind, and what that kind needs."""

    kind: str

    @property
    def amount(self) -> int:
        """The first of the numbers that its kind needs, or 0 if there is none."""
        return next((value for _, value in self if isinstance(value, int)), 0)


def _power(kind: IntEnum, meaning: str, **numbers: tuple[Any, ...]) -> tuple[str, type[Power]]:
    """Make the model of one kind. Each of `numbers` is a type and a meaning, and then a default if it has one."""
    name: Any = kind.name.lower()
    fields: dict[str, Any] = {"kind": (Literal[name], parameter(meaning))}
    for key, (hint, number_meaning, *default) in numbers.items():
        fields[key] = (hint, parameter(number_meaning, default=default[0] if default else ...))
    return name, create_model(name, __base__=Power, **fields)


def _one_of(powers: Mapping[str, type[Power]]) -> Any:
    models: Any = tuple(powers.values())
    return Annotated[Union[models], Field(discriminator="kind")]  # noqa: UP007


def _kinds(*powers: tuple[str, type[Power]]) -> dict[str, type[Power]]:
    return dict(powers)


def _private_spaces(meaning: str) -> tuple[Any, str]:
    return Annotated[list[PrivateSpace], Field(min_length=1, max_length=MAX_PRIVATE_SPACES)], meaning


COMPANY_ABILITIES = _kinds(
    _power(Ability.NONE, "No ability"),
    _power(
        Ability.ENERGY_PER_DROP_PASSING,
        "Drops that pass an own powerhouse give energy",
        energy=(Amount, "Track energy for each drop that passes a powerhouse"),
    ),
    _power(Ability.SECOND_PRODUCTION, "A second production follows each, in another powerhouse"),
    _power(
        Ability.ENERGY_AFTER_PRODUCTION,
        "Each production gives extra track energy",
        energy=(Amount, "Extra track energy after each production"),
    ),
    _power(
        Ability.CONTRACT_DISCOUNT,
        "Contracts need less energy",
        discount=(Amount, "How much less energy a production's contract needs"),
    ),
    _power(
        Ability.FLAT_BASE_COST,
        "A base costs the same everywhere",
        excavators=(Amount, "Excavators for a base in any area"),
    ),
    _power(
        Ability.TOP_LEVEL_CAPACITY,
        "The tallest dams hold more",
        capacity=(Amount, "Drops that a dam of the top level holds"),
    ),
    _power(
        Ability.PRODUCTION_FLOOR,
        "Small productions count as larger",
        floor=(Amount, "The least that drops times conduit value counts as"),
    ),
    _power(
        Ability.CONDUIT_WITH_MIXERS,
        "Mixers can pay for a conduit",
        mixers_per_value=(Positive, "Mixers for each point of a conduit's value"),
    ),
    _power(
        Ability.CREDITS_FOR_MACHINES,
        "Credits can pay in place of machines",
        credits_per_machine=(Positive, "Credits paid in place of one machine"),
    ),
    _power(
        Ability.COST_MODIFIER,
        "Structures cost fewer or more machines",
        **{one.name.lower(): (Signed, f"Machines added to each {one.name.lower()}'s cost", 0) for one in Structure},
    ),
    _power(Ability.ROUND_REWARD, "A reward at the start of each round", reward=(Gain, "The reward")),
    _power(
        Ability.DROP_ON_OTHER_OWN_DAM,
        "After each production, water goes behind another own dam",
        drops=(Amount, "Drops put behind other own dams after a production"),
    ),
)

OFFICER_ABILITIES = COMPANY_ABILITIES | _kinds(
    _power(Ability.COPY_TILE, "A tile that copies one on the wheel"),
    _power(
        Ability.COPY_OFFICER,
        "Another officer's ability can be copied for a turn",
        choices=(Annotated[int, Field(ge=MAX_PLAYERS - 1, le=MAX_OFFICERS)], "Officers that can be copied"),
        spaces=_private_spaces("One space for each use"),
    ),
    _power(Ability.WORK_MACHINES_ON_WHEEL, "A tile that puts an external work's machines on the wheel"),
    _power(
        Ability.EXTRA_BUILDING_USE,
        "An own space gives the action of any activated building",
        spaces=_private_spaces("One space for each use"),
    ),
    _power(
        Ability.SEVERAL_CONTRACTS,
        "One production can fulfil several contracts",
        contract_hand_limit=(
            Annotated[int, Field(ge=1, le=MAX_HAND_LIMIT)],
            "Unfulfilled contracts the officer may hold, if that is more than others may",
        ),
    ),
    _power(
        Ability.ARCHITECT,
        "An Architect placed alone gives another turn",
        architects=(Amount, "How many of the engineers are Architects"),
    ),
)

TILE_EFFECTS = _kinds(
    _power(Effect.NONE, "No effect"),
    _power(Effect.DROP_IN_EACH_EMPTY_DAM, "Waters empty dams", drops=(Amount, "Drops put in each own empty dam")),
    _power(Effect.ROTATE_PER_ELEVATION, "Turns the wheel", rotate=(Amount, "Wheel steps for each elevation built")),
    _power(
        Effect.CREDITS_PER_CONDUIT_VALUE,
        "Gives credits by the conduit's value",
        credits=(Amount, "Credits for each point of the conduit's value"),
    ),
    _power(Effect.NO_ENGINEERS, "Builds without engineers"),
    _power(Effect.NO_SITE_FEE, "Waives the site's fee"),
    _power(Effect.TILE_ENERGY_PER_BASE, "Gives energy for bases", energy=(Amount, "Energy for each base built")),
    _power(Effect.FILL_RAISED_DAM, "Fills the dam that it raises"),
    _power(Effect.COST_CAP, "Caps the cost", excavators=(Amount, "The most machines that the structure costs")),
    _power(Effect.PRODUCTION, "Allows a production", modifier=(Signed, "Modifier of the tile's production")),
    _power(Effect.MACHINES_INTERCHANGEABLE, "Either machine can pay"),
    _power(Effect.NO_ENGINEERS_NO_MACHINES, "Builds without engineers or machines"),
    _power(Effect.VP_PER_RAISED_DAM, "Scores raised dams", vp=(Amount, "VP for each own dam above level 1")),
    _power(
        Effect.TILE_ENERGY_PER_CONDUIT_VALUE,
        "Gives energy by the conduit's value",
        energy=(Amount, "Energy for each point of the conduit's value"),
    ),
    _power(Effect.VP_PER_POWERHOUSE, "Scores powerhouses", vp=(Amount, "VP for each powerhouse built")),
    _power(Effect.VP_PER_ADVANCED_TILE, "Scores advanced tiles", vp=(Amount, "VP for each advanced tile owned")),
    _power(Effect.USE_BUILDING_ACTION, "Allows the building's action at once"),
    _power(Effect.PAY_ONE_MACHINE_KIND, "Only the excavators or only the mixers are paid"),
    _power(Effect.SCORE_BUILDING_VP, "Scores the building's VP at once"),
)

BUILDING_ACTIONS = _kinds(
    _power(BuildingAction.NONE, "No action"),
    _power(BuildingAction.REWARD, "Gives a reward", reward=(ExpansionReward, "The reward")),
    _power(BuildingAction.PRODUCE, "Makes a production", modifier=(Signed, "Modifier of the building's production")),
    _power(BuildingAction.DROP_ON_DAM, "Waters a dam", drops=(Positive, "Drops put behind own or neutral dams")),
    _power(BuildingAction.RECOVER_TILE, "Takes a tile back from the wheel"),
    _power(
        BuildingAction.RECOVER_MACHINES,
        "Takes machines back from one segment of the wheel",
        one_in=(Positive, "One in this many of the segment's machines comes back, rounded down"),
    ),
    _power(
        BuildingAction.BUY_EXTERNAL_WORK,
        "Completes an external work for credits",
        credits_per_machine=(Amount, "Credits for each machine in the work's cost"),
    ),
)

COMPANY_ABILITY = _one_of(COMPANY_ABILITIES)
OFFICER_ABILITY = _one_of(OFFICER_ABILITIES)
TILE_EFFECT = _one_of(TILE_EFFECTS)
BUILDING_ACTION = _one_of(BUILDING_ACTIONS)
