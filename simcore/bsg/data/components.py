"""The model of the component files: each value's meaning and its limits."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from ...game.parameters import Part, parameter
from .. import limits

DATA_FOLDER = Path(__file__).parent
BASE_KEY = "base"
"""The key of a deck's table that names its base. Every other key is a card's id."""

ResourceName = Literal["persuasion", "logistics", "security"]
TypeName = Literal["personnel", "ship", "event", "mission"]
Amount = Annotated[int, Field(ge=0, le=limits.MAX_AMOUNT)]
Name = Annotated[str, Field(max_length=80)]
Notation = Annotated[str, Field(max_length=limits.MAX_EFFECT_LENGTH)]
Copies = Annotated[int, Field(ge=0, le=limits.MAX_DECK_SIZE)]
DeckTable = dict[str, Copies | str]


class General(Part):
    min_deck_size: int = parameter("Cards in the smallest legal deck", ge=0, le=limits.MAX_DECK_SIZE)
    max_copies: int = parameter("Copies of one card in a legal deck", ge=1, le=limits.MAX_DECK_SIZE)
    winning_influence: int = parameter("Influence that wins the game", ge=2, le=limits.MAX_INFLUENCE)
    cards_drawn: Amount = parameter("Cards each player draws in the Ready phase")
    missions_resolved: Amount = parameter("Missions a player may resolve in a turn (see mission_limit)")
    stack_sacrifice_power: Amount = parameter("Power a unit stack gains by sacrificing a lower card")
    cylon_pass_loss: Amount = parameter("Influence lost for each pass in a Cylon attack")
    threat_reward_two_players: Amount = parameter("Influence for beating a threat, with two players")
    threat_reward_more_players: Amount = parameter("Influence for beating a threat, with three or more")
    max_turns: int = parameter("Turns after which a game is stopped as unfinished", ge=1, le=limits.MAX_TURNS)


class Options(Part):
    attack_on_equal: bool = parameter(
        "The Cylons also attack when the threat level equals fleet defence (published: false)"
    )
    base_counts_as_asset: bool = parameter("An effect that exhausts an asset can exhaust the base (published: false)")
    jump_takes_supplied_asset: bool = parameter("A jump may take an asset together with its supply cards")
    mission_limit: Literal["turn", "phase"] = parameter(
        "Whether the limit on resolving missions holds for a turn or for each Execution phase"
    )
    mission_commits_units: bool = parameter("The units that meet a mission's requirement are committed")
    sniper_forces_defence: bool = parameter("A Sniper's player may name a defender against its owner's wish")
    cylon_reward_by: Literal["starting", "live"] = parameter(
        "Whether the starting or the live players are counted for the reward for beating a threat"
    )
    linked_missions_add_threat: bool = parameter("Linked missions count towards the threat level")
    persistent_missions_add_threat: bool = parameter("Resolved Persistent missions count towards the threat level")
    first_player_tie: Literal["keep", "random"] = parameter(
        "Whether the previous first player keeps the place in a tie, or it is always drawn at random"
    )


RARITY = "How rare it is, which no game depends on"
BANNED = "No deck may hold it"
REPLACED_BY = "It is banned, and this takes its place in every deck"


class Base(Part):
    """A base card (G1.3)."""

    title: Name = parameter("The base's name", min_length=1)
    rarity: Name = parameter(RARITY, default="common")
    resource: ResourceName = parameter("The resource that the base yields")
    power: Amount = parameter("What the base adds to fleet defence")
    starting_influence: int = parameter("Its player's starting influence", ge=1, le=limits.MAX_INFLUENCE)
    hand_size: Amount = parameter("Cards in its player's opening hand")
    effect: Notation = parameter("The base's text, in the effect notation", default="")
    banned: bool = parameter(BANNED, default=False)
    replaced_by: str = parameter(REPLACED_BY, default="")

    @property
    def name(self) -> str:
        return self.title


class Cost(Part):
    persuasion: Amount = parameter("Persuasion paid to play the card", default=0)
    logistics: Amount = parameter("Logistics paid to play the card", default=0)
    security: Amount = parameter("Security paid to play the card", default=0)

    @property
    def total(self) -> int:
        return self.persuasion + self.logistics + self.security


class Card(Part):
    """A deck card (G1.4)."""

    title: Name = parameter("The card's title; singular units of one title stack", min_length=1)
    subtitle: Name = parameter("The card's subtitle; a unit that has one is singular", default="")
    type: TypeName = parameter("The card's type")
    rarity: Name = parameter(RARITY, default="common")
    cost: Cost = Cost()
    resource: ResourceName | Literal[""] = parameter("The resource that it yields as an asset", default="")
    power: Amount = parameter("The unit's power", default=0)
    mystic: Amount = parameter("The card's mystic value")
    cylon_threat: Amount = parameter("The card's Cylon threat value")
    traits: list[Name] = parameter("The card's traits, such as Cylon or Pilot", default=[])
    keywords: list[Name] = parameter("The card's keywords, such as Scramble or Link(ship)", default=[])
    resolve: Notation = parameter("The mission's requirement, such as 1 unit[Officer] + 1 ship", default="")
    effect: Notation = parameter("The card's text, in the effect notation", default="")
    red_effect: Notation = parameter("The card's text as a Cylon threat, in the effect notation", default="")
    banned: bool = parameter(BANNED, default=False)
    replaced_by: str = parameter(REPLACED_BY, default="")

    @property
    def name(self) -> str:
        """The title and the subtitle together (G1.2)."""
        return f"{self.title}, {self.subtitle}" if self.subtitle else self.title

    @property
    def is_unit(self) -> bool:
        return self.type in ("personnel", "ship")

    @property
    def is_singular(self) -> bool:
        """Whether it is a unit with a subtitle, which stacks with others of its title (G1.5)."""
        return self.is_unit and bool(self.subtitle)


class Components(Part):
    general: General
    options: Options
    bases: dict[str, Base]
    cards: dict[str, Card]
    decks: dict[str, DeckTable] = parameter("The deck's base, or its copies of this card")
    swaps: dict[str, dict[str, list[str]]] = Field(default_factory=dict)
    """For each deck and each card that a scenario adds to it, the cards whose places in the shuffle its copies take."""

    def is_banned(self, key: str) -> bool:
        face = self.cards.get(key) or self.bases.get(key)
        return face is not None and (face.banned or bool(face.replaced_by))


@cache
def shipped_components() -> Components:
    data: dict[str, Any] = {}
    for file in sorted(DATA_FOLDER.glob("*.toml")):
        data |= tomllib.loads(file.read_text(encoding="utf-8"))
    return Components.model_validate(data)
