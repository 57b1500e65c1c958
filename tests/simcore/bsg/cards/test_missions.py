"""The requirement of every mission, and the one-time missions of both sets."""

import re

import pytest

from ..positions import Position, Seat
from .tables import PRINTED, Table, effect

MISSIONS = [key for key, card in PRINTED.items() if getattr(card, "resolve", "")]
STAND_INS = {
    "personnel": "Karl Agathon",
    "ship": "Colonial Shuttle",
    "unit[Civilian]": "Buccaneer",
    "unit[Cylon]": "Cruising Heavy Raider",
    "unit[Enlisted]": "The Chief",
    "unit[Fighter]": "Viper 113",
    "unit[Officer]": "Colonial Colonel",
    "unit[Pilot]": "Husker",
    "unit[Politician]": "Council Member",
    "personnel[Cylon]": "Centurion Assassin",
    "personnel[Cylon,!Machine]": "Overseer",
    "ship[Cylon]": "Cruising Heavy Raider",
}
MORE = {
    "alert": "Sharpshooter; Instigator; Secretary of Education; Maverick; Huntress; Viper 1026",
    "reserve": "Tour Guide; Madame President; Savior",
}
"""With these, the crowd meets every requirement, and has a unit of each trait in reserve."""
THEIR_RESERVE = Seat(reserve="High Society Player; Sagittaron; Colonial Commander", stacks="L1; exhausted S1; P2")


@pytest.mark.parametrize("card", MISSIONS)
def test_a_mission_needs_each_unit_of_its_requirement(card: str) -> None:
    terms = re.findall(r"(\d) (\S+)", PRINTED[card].resolve)
    units = [STAND_INS[kind] for count, kind in terms for _ in range(int(count))]
    targets = Seat(alert="Overseer; Viper 442", linked="Plan B on Overseer", stacks="L1")

    def can_resolve(alert: list[str], reserve: str) -> bool:
        seat = Seat(alert=";".join([card, *alert]), reserve=reserve, hand="Viper 113; Colonial Colonel", filler=0)
        return bool(Position(seat, targets).moves("resolve"))

    assert can_resolve(units, "")
    for unit in {0, len(units) - 1}:
        assert not can_resolve(units[:unit] + units[unit + 1 :], units[unit])


@effect(
    ("BSG1-057 Alert Five", "all unit Fighter reserve: alert"),
    ("BSG1-060 Scriptures", "A: +5"),
    ("BSG1-062 Colonial Day", "all unit Civilian reserve !exhausted: alert"),
    ("BSG1-066 Freedom Points", "A: +4"),
    ("BSG1-067 Your Wings", "all unit Pilot reserve: alert"),
    ("BSG1-069 Formal Dress", "all unit Officer alert: reserve"),
    ("BSG1-070 Full Scale", "all unit mine: +1"),
    ("BSG1-073 Hand Of God", "2 spare: hand"),
    ("BSG1-084 Overtime", "Viper 229: alert; Raptor 168: alert"),
    ("BSG1-087 Press Junket", "A: +2"),
    ("BSG1-092 Shuttle Diplomacy", "A: +3"),
    ("BSG1-095 Trying Times", "A: +4"),
    ("BSG1-097 Working Together", "all unit Politician reserve: alert"),
)
def test_no_target(card: str, changes: str) -> None:
    game = Table(card, b=THEIR_RESERVE, **MORE)
    assert game.act("resolve self").changes == changes
    assert game.end_phase().effects == ""


@effect(
    ("BSG1-072 Normal Human", "all unit Cylon", "Pursuing", "Pursuing: hand; B: +2"),
    ("BSG1-072 Normal Human", "all unit Cylon", "Overseer", "Overseer: hand; A: +2"),
    ("BSG1-077 Investigation", "all personnel", "Husker", "Husker: deck; B: -2"),
    ("BSG1-078 Last Gleaming", "all personnel", "Husker", "Husker: deck"),
    ("BSG1-083 Obliterate", "B's L1; B's S1", "L1", "B's L1: discarded"),
    ("BSG1-089 Evil Cylon", "all unit Cylon", "Guardian", "Guardian: hand; B: -2"),
    ("BSG1-091 Relieved", "all personnel alert", "Husker", "Husker: hand"),
    ("BSG1-094 Suspicions", "A; B", "B", "B: -2"),
    ("BSG2-077 The Hunters", "Plan B", "Plan B", "Plan B: discarded"),
    ("BSG2-078 Outside The Box", "B's L1; B's S1", "S1", "B's S1: discarded"),
)
def test_one_target(card: str, targets: str, choice: str, changes: str) -> None:
    game = Table(card, b=THEIR_RESERVE, **MORE)
    assert game.ask("resolve self") == targets
    assert game.act(f"choose {choice}").changes == changes


@effect(("BSG1-077 Investigation", "AB"), ("BSG1-078 Last Gleaming", ""))
def test_on_top_of_the_deck_or_shuffled_in(card: str, seen_by: str) -> None:
    game = Table(card, **MORE).act("resolve self", "choose Husker")
    assert (game.seen_by("Husker"), game.b.top(1) == "Husker") == (seen_by, bool(seen_by))


@effect("BSG1-056 Accused")
def test_accused(card: str) -> None:
    game = Table(card)
    assert game.ask("resolve self") == "all personnel"
    assert game.act("choose Husker").changes == "Husker: +Cylon"
    assert game.end_phase().effects == "Husker: +Cylon"
    assert game.next_turn().effects == ""


@effect(
    ("BSG1-058 Arrow", "Fury; Hunting Raider; Accused; spare", "Fury", "A"),
    ("BSG1-079 Melody", "Hunting Raider; Accused", "Accused", "AB"),
)
def test_a_search(card: str, choices: str, choice: str, seen_by: str) -> None:
    game = Table(card, deck="Hunting Raider; Fury; Accused", b=Seat(deck="Saboteur"))
    assert game.ask("resolve self") == choices
    assert game.act(f"choose {choice}").changes == f"{choice}: hand"
    assert (game.seen_by(choice), game.seen_by("Hunting Raider")) == (seen_by, "")


@effect("BSG1-059 Article 23")
def test_article_23(card: str) -> None:
    game = Table(card, c=Seat())
    assert game.ask("resolve self", "A: first") == "all personnel mine"
    assert game.act("choose Refugee", "B: second").changes == "Refugee: discarded; B: -2; C: -2"


@effect("BSG1-059 Article 23")
def test_article_23_cannot_be_met_with_a_loss_that_is_banned(card: str) -> None:
    game = Table(card, stacks="P2", hand="Executive Privilege").act("play Privilege", "B: pass")
    assert game.start("resolve self").moves() == {"first"}


@effect("BSG1-074 Tylium")
def test_hunt_for_tylium(card: str) -> None:
    game = Table(card, hand="Fury; Protector", stacks="L1", b=Seat(hand="Stims"))
    assert game.ask("resolve self") == "Fury; Protector"
    assert (game.act("choose Fury", "supply under L1").changes, game.a.stacks) == ("Fury: supply", "base; L2")


@effect("BSG1-080 New Boss")
def test_meet_the_new_boss(card: str) -> None:
    game = Table(card, hand="Presidential Aide; Bad News; Sharpshooter; Viper 1026", b=Seat(hand="Maverick"))
    assert game.ask("resolve self") == "Presidential Aide; Bad News"
    assert game.ask("choose Aide") == "Agathon; Buccaneer; Council; Ace Pilot; Assassin"
    assert game.act("choose Agathon").changes == "Agathon: hand; Presidential Aide: alert"
    game = Table(card, hand="Bad News").act("resolve self")
    assert game.changes == "Refugee: hand; Bad News: reserve, exhausted"


@effect("BSG1-086 Picking Sides")
def test_picking_sides(card: str) -> None:
    game = Table(
        card, alert="Gideon", b=Seat(reserve="Flight Officer"), c=Seat(alert="exhausted Prisoner Of The Cylons")
    )
    assert game.ask("resolve self") == "all personnel mine !Machine"
    assert game.act("choose Agathon").changes == "Flight Officer: discarded; Prisoner: discarded"


@effect("BSG1-088 Pulling Rank")
def test_pulling_rank(card: str) -> None:
    game = Table(card)
    assert game.ask("resolve self") == "all personnel"
    assert game.act("choose Husker", "choose Colonel").changes == "Husker: reserve; Colonel: reserve"
    assert not Table(card, crowd=False, alert="Karl Agathon").can("resolve self")


@effect("BSG1-090 Refueling")
def test_refueling_operation(card: str) -> None:
    game = Table(card, discard_pile="Fury; Protector", b=Seat(discard_pile="Stims"), **MORE)
    assert (game.act("resolve self").changes, game.seen_by("Fury")) == ("Fury: deck; Protector: deck", "")


@effect("BSG2-046 Assassination")
def test_assassination(card: str) -> None:
    game = Table(card)
    assert game.ask("resolve self") == "all personnel mine alert"
    assert game.ask("choose Overseer") == "all personnel"
    assert game.act("choose Husker").changes == "Overseer: reserve, exhausted; Husker: discarded"
    assert not Table(card, crowd=False, alert="Centurion Slayer").can("resolve self")


@effect("BSG2-061 False Peace")
def test_false_peace(card: str) -> None:
    game = Table(card).act("resolve self")
    assert [game.phase, *(game.end_phase().phase for _ in range(3))] == ["cylon", "execution", "cylon", "turn over"]
    assert ("Viper 229" in game.a.reserve, game.a.hand) == (True, "")
