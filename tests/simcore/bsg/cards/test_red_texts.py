"""The red text of both sets. A reveals the card, and B a spare one, so that the fleet does not jump."""

from typing import Any

from ..positions import Seat
from .tables import Table, red


def attack(card: str, theirs: Seat | None = None, **mine: Any) -> Table:
    return Table(card, "deck", phase="cylon", b=theirs, **mine)


@red(
    ("BSG1-106 Ambusher", "ship reserve", "Viper 229", "Raptor 563", "discarded"),
    ("BSG1-108 Slayer", "unit", "Viper 113", "Guardian", "discarded"),
    ("BSG1-112 Cylon Centurion", "personnel reserve", "Refugee", "Guardian", "discarded"),
    ("BSG1-113 Fleet News", "personnel !exhausted", "Assassin", "Husker", "exhausted"),
    ("BSG1-114 Reporter", "personnel alert", "Agathon", "Husker", "reserve"),
    ("BSG1-132 Secret Companion", "personnel alert", "Agathon", "Husker", "reserve"),
    ("BSG1-160 Doomed Liner", "ship alert", "Viper 113", "Viper 442", "reserve"),
    ("BSG2-087 Conspirator", "personnel !exhausted", "Assassin", "Husker", "exhausted"),
    ("BSG2-088 Human-Lover", "unit Cylon alert", "Cruising", "Scientist", "reserve"),
    ("BSG2-094 Tracker", "personnel !exhausted", "Assassin", "Husker", "exhausted"),
    ("BSG2-124 Caring Doctor", "personnel !exhausted", "Assassin", "Husker", "exhausted"),
    ("BSG2-131 Assault Heavy Raider", "personnel", "Refugee", "Husker", "discarded"),
    ("BSG2-135 Kara's Pet", "ship reserve !exhausted", "Viper 229", "Viper 516", "alert"),
    ("BSG2-147 Cruising", "ship alert", "Viper 113", "Viper 442", "reserve"),
    ("BSG2-152 Menacing", "unit alert", "Viper 113", "Husker", "reserve"),
    ("BSG2-156 Pouncing", "unit reserve !exhausted", "Viper 229", "Guardian", "exhausted"),
)
def test_each_player_picks_a_unit(card: str, choices: str, mine: str, theirs: str, change: str) -> None:
    game = attack(card)
    assert game.ask() == f"all mine {choices}"
    assert game.ask(f"A: choose {mine}") == f"all !mine {choices}"
    assert game.act(f"B: choose {theirs}").changes == f"{mine}: {change}; {theirs}: {change}"


@red("BSG2-122 Temptress")
def test_each_player_commits_and_exhausts_a_personnel(card: str) -> None:
    game = attack(card)
    assert game.ask() == "all personnel mine !exhausted"
    assert (
        game.act("A: choose Agathon", "B: choose Guardian").changes
        == "Agathon: reserve, exhausted; Guardian: exhausted"
    )


@red(
    ("BSG1-131 Caprican Operative", "base; L1; P1; S2", "L1; P1; S2"),
    ("BSG2-091 Guardian", "base; L1; P1", "L1; P1"),
    ("BSG2-120 Huntress", "base; L1; P1; S2", "base; L1; P1; S2"),
    ("BSG2-157 Pursuing", "base; L1; P1", "L1; P1"),
)
def test_each_player_exhausts_a_stack(card: str, choices: str, published_choices: str) -> None:
    stacks = "L1; P1; S2; exhausted S1"
    game = attack(card, Seat(stacks=stacks), stacks=stacks)
    assert game.ask() == choices
    assert game.act("A: choose L1", "B: choose P1").changes == "L1: exhausted; B's P1: exhausted"
    assert attack(card, stacks=stacks, options={"base_counts_as_asset": False}).ask() == published_choices


@red(
    ("BSG1-104 Raptor Pilot", "discarded"),
    ("BSG1-171 Scouting", "deck"),
    ("BSG1-172 Skirmishing", "discarded"),
    ("BSG2-093 Centurion Hunter", "discarded"),
    ("BSG2-121 Seductress", "discarded"),
)
def test_each_player_gives_up_a_card_from_the_hand(card: str, place: str) -> None:
    game = attack(card, Seat(hand="Angry; Decoys"), hand="Fury; Stims")
    assert game.ask() == "Fury; Stims"
    assert game.act("A: choose Fury", "B: choose Angry").changes == f"Fury: {place}; Angry: {place}"
    assert place != "deck" or (game.a.top(1), game.b.top(1)) == ("Fury", "Angry")


@red("BSG1-107 Assassin", "BSG1-135 Shelley", "BSG1-157 Hunting Raider", "BSG2-125 Scientist")
def test_each_deck_loses_its_top_card(card: str) -> None:
    game = attack(card, Seat(deck="Standoff; Angry; Decoys"), deck="Fury; Stims")
    assert game.act().changes == "Fury: discarded; Angry: discarded" + (
        "; self: discarded" if card == "BSG1-135" else ""
    )


@red(
    ("BSG1-105 Saboteur", "A: -1; B: -1"),
    ("BSG1-130 Provocateur", "base: exhausted; B's base: exhausted"),
    ("BSG2-095 Overseer", "self: +1; B's spare: +1"),
    ("BSG2-096 Public Relations", "A: -1; B: -1"),
    ("BSG2-097 Tour Guide", "all unit Politician: -1"),
    ("BSG2-118 Leoben", "all unit Officer: -1"),
    ("BSG2-153 Nuclear", "all ship: -1"),
)
def test_no_choice(card: str, changes: str) -> None:
    game = attack(card, stacks="L1")
    assert game.act().changes == changes
    assert game.next_turn().effects == ""


@red("BSG2-092 Harasser")
def test_each_player_names_an_opponent_to_sacrifice(card: str) -> None:
    game = attack(card, c=Seat(alert="Protector"))
    assert game.ask() == "B; C"
    assert game.ask("A: choose B") == "all personnel !mine !Officer; Colonel; Quartararo"
    game.act("B: choose Husker", "B: choose C", "C: choose B", "B: choose Colonel")
    assert game.changes == "Husker: discarded; Protector: discarded; Colonel: discarded"


@red("BSG2-134 Boomer's Ride")
def test_each_player_takes_back_a_personnel(card: str) -> None:
    game = attack(card, Seat(discard_pile="Huntress; Stims"), discard_pile="Protector; Maverick; Fury; Viper 1026")
    assert game.ask() == "Protector; Maverick"
    assert game.act("choose Protector").changes == "Protector: hand; Huntress: hand"
