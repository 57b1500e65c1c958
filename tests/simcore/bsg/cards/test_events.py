"""The events of both sets that share a shape."""

from ..positions import Seat
from .tables import Table, effect

ASSETS = Seat(stacks="L1; exhausted S1; P2")


@effect(
    ("BSG1-012 Bingo Fuel", "all ship alert", "Viper 442", "Viper 442: hand"),
    ("BSG1-015 Condition One", "all unit", "Viper 229", "Viper 229: alert"),
    ("BSG1-015 Condition One", "all unit", "Refugee", ""),
    ("BSG1-016 Condition Two", "all unit", "Husker", "Husker: reserve"),
    ("BSG1-019 Missile Battery", "all unit Cylon", "Pursuing", "Pursuing: +2"),
    ("BSG1-027 Fire Support", "all unit", "Husker", "Husker: +2"),
    ("BSG1-028 Fury", "all unit", "Council", "Council: +3"),
    ("BSG1-036 Outmaneuvered", "all ship", "Viper 442", "Viper 442: -2"),
    ("BSG1-038 Power Of Prayer", "all unit", "Overseer", "Overseer: +2"),
    ("BSG1-042 Sick Bay", "all personnel alert", "The Chief", "The Chief: hand; Plan B: discarded"),
    ("BSG1-047 Stranded", "all personnel reserve", "Guardian", "Guardian: deck"),
    ("BSG1-049 Test Of Faith", "A; B", "A", "A: +1"),
    ("BSG1-051 Under Arrest", "all personnel", "Husker", "Husker: deck"),
    ("BSG1-052 Serpents", "all personnel", "Husker", "Husker: -2"),
    ("BSG1-055 Yourself Over", "all unit Civilian", "Society", "Society: +2"),
    ("BSG2-007 Dosage", "all unit", "Husker", "Husker: no power_targeting"),
    ("BSG2-008 Boarding Party", "all ship", "Viper 442", "Viper 442: +Scramble; spare: hand"),
    ("BSG2-011 Crushing Reality", "all mission", "Betrayal", "Betrayal: exhausted"),
    ("BSG2-012 Cylon Surprise", "all unit Cylon Machine", "Guardian", "Guardian: +2"),
    ("BSG2-014 Determination", "all unit", "Refugee", "Refugee: restored"),
    ("BSG2-017 Green", "all personnel Cylon !Machine", "Scientist", "Scientist: -Cylon; spare: hand"),
    ("BSG2-018 Fallout Shelter", "all unit", "Husker", "Husker: no targeting"),
    ("BSG2-026 Out of Sight", "all personnel", "Colonel", "Colonel: +Scramble; spare: hand"),
    ("BSG2-031 Special Delivery", "all personnel", "Colonel", "Colonel: +1, +Scramble; spare: hand"),
    ("BSG2-033 Strafing Run", "all ship", "Viper 442", "Viper 442: +1, +Strafe; spare: hand"),
    ("BSG2-034 Wingman", "all unit mine Fighter", "Viper 113", "Viper 113: +1"),
    ("BSG2-035 Swearing In", "all unit Politician", "Sagittaron", "Sagittaron: +2"),
    ("BSG2-037 Tribunal Is Over", "all mission", "Plan B", "Plan B: discarded"),
    ("BSG2-038 To The Victor", "all personnel", "Husker", "Husker: exhausted"),
)
def test_one_target(card: str, targets: str, choice: str, changes: str) -> None:
    game = Table(card)
    assert game.ask("play self") == targets
    assert game.act(f"choose {choice}").changes == changes
    assert (game.end_phase().phase, game.effects) == ("cylon", "")


@effect(
    ("BSG2-013 On The Brain", "all personnel", "Husker", "Husker: +Cylon"),
    ("BSG2-041 Unexpected", "all ship Cylon", "Pursuing", "Pursuing: -Cylon"),
)
def test_a_trait_changes_for_the_turn(card: str, targets: str, choice: str, changes: str) -> None:
    game = Table(card)
    assert game.ask("play self") == targets
    assert game.act(f"choose {choice}").changes == changes
    assert game.end_phase().effects == changes
    assert game.next_turn().effects == ""


@effect(
    ("BSG1-022 Dissension", "all card reserve !exhausted: exhausted"),
    ("BSG1-026 Executive Privilege", "A: no influence_loss; B: no influence_loss"),
    ("BSG1-032 Martial Law", "all unit Politician: no defend"),
    ("BSG1-043 Sneak Attack", "all unit Fighter alert: reserve"),
    ("BSG1-044 Standoff", "A: no influence_gain; B: no influence_gain"),
    ("BSG2-022 Left Behind", "all unit: discarded; Plan B: discarded"),
    ("BSG2-024 Ghost Town", "all unit Civilian: discarded"),
    ("BSG2-025 Massive Assault", "Viper 229: alert; Viper 516: alert; Defender of the Fleet: alert"),
    ("BSG2-029 Showdown", "A: no declare_challenge; B: no declare_challenge"),
    ("BSG2-030 Site of Betrayal", "all mission alert/reserve: discarded"),
)
def test_no_target(card: str, changes: str) -> None:
    game = Table(card, reserve="Defender of the Fleet; exhausted Viper 1026; Colonial Day")
    assert game.act("play self").changes == changes
    assert not any(": no " in change for change in game.end_phase().effects)


@effect(
    (
        "BSG1-011 Angry",
        ("all personnel mine alert !exhausted", "Agathon", "all personnel", "Husker"),
        "Agathon: reserve, exhausted; Husker: discarded",
    ),
    (
        "BSG1-023 Distraction",
        ("all unit", "Viper 442", "all personnel mine alert !exhausted", "Agathon"),
        "Agathon: reserve; Viper 442: reserve, exhausted",
    ),
    (
        "BSG1-033 Military Coup",
        ("all personnel mine !exhausted", "Assassin", "all personnel !mine", "Husker"),
        "Assassin: exhausted; Husker: exhausted",
    ),
    (
        "BSG1-037 Painful Recovery",
        ("all unit mine Cylon", "Cruising", "all personnel", "Husker"),
        "Cruising: deck; Husker: reserve, exhausted",
    ),
    (
        "BSG1-050 Them Or Us",
        ("all personnel", "Husker", "all ship mine !exhausted", "Viper 229"),
        "Viper 229: discarded; Husker: discarded",
    ),
)
def test_an_optional_cost_and_a_target(card: str, choices: tuple[str, str, str, str], changes: str) -> None:
    game = Table(card)
    assert game.ask("play self", "accept") == choices[0]
    assert game.ask(f"choose {choices[1]}") == choices[2]
    assert game.act(f"choose {choices[3]}").changes == changes
    assert Table(card).act("play self", "decline").changes == ""
    game = Table(card, crowd=False, b=Seat(alert="Husker"))
    assert (game.offers("play self"), game.changes) == (False, "")


@effect(
    ("BSG1-024 Downed Pilot", "first", "all ship !mine alert", "Viper 442", "reserve"),
    ("BSG1-024 Downed Pilot", "second", "all personnel !mine", "Guardian", "discarded"),
    ("BSG1-025 Endless Task", "first", "all unit !mine alert", "Husker", "reserve"),
    ("BSG1-025 Endless Task", "second", "all unit !mine !exhausted", "Viper 516", "exhausted"),
    ("BSG1-029 Grounded", "first", "all ship !mine alert", "Viper 442", "reserve"),
    ("BSG1-030 Deck Fire", "first", "all ship !mine", "Raptor 563", "discarded"),
    ("BSG1-041 Setback", "first", "all unit !mine alert !exhausted", "Husker", "exhausted"),
    ("BSG1-041 Setback", "second", "all unit !mine reserve !exhausted", "Guardian", "exhausted"),
    ("BSG1-045 No Contact", "first", "all personnel !mine alert", "Husker", "reserve"),
    ("BSG1-045 No Contact", "second", "all personnel !mine", "Husker", "discarded"),
)
def test_the_victim_picks_a_loss(card: str, branch: str, choices: str, choice: str, change: str) -> None:
    game = Table(card, b=ASSETS)
    assert game.ask("play self") == ("A; B" if card in ("BSG1-025", "BSG1-041") else "B")
    assert game.ask("choose B", f"B: {branch}") == choices
    assert game.act(f"B: choose {choice}").changes == f"{choice}: {change}"


@effect(
    ("BSG1-029 Grounded", "all personnel !mine alert: reserve"),
    ("BSG1-030 Deck Fire", "B's Luxury Liner: discarded"),
)
def test_the_second_loss_needs_no_pick(card: str, changes: str) -> None:
    assert Table(card, b=ASSETS).act("play self", "choose B", "B: second").changes == changes


@effect(
    ("BSG1-024 Downed Pilot", Seat(alert="Husker", reserve="Viper 442"), "Husker: discarded"),
    ("BSG1-025 Endless Task", Seat(reserve="Husker"), "Husker: exhausted"),
    ("BSG1-029 Grounded", Seat(alert="Viper 442", reserve="Husker"), "Viper 442: reserve"),
    ("BSG1-030 Deck Fire", Seat(alert="Viper 442", stacks="L1"), "Viper 442: discarded"),
    ("BSG1-041 Setback", Seat(alert="exhausted Viper 442", reserve="Husker"), "Husker: exhausted"),
    ("BSG1-045 No Contact", Seat(reserve="Husker"), "Husker: discarded"),
)
def test_a_loss_that_is_none_cannot_be_picked(card: str, victim: Seat, changes: str) -> None:
    assert Table(card, crowd=False, b=victim).act("play self", "choose B").changes == changes


@effect(
    ("BSG1-039 Candidate", "B", ("Colonel", "Council"), ("Sagittaron", "Agathon"), "Council", "+2"),
    ("BSG1-046 Stims", "A", ("Ace Pilot", "Husker"), ("Agathon", "Husker"), "Ace Pilot", "+4"),
    ("BSG1-053 Winning Hand", "A", ("Agathon", "Husker"), ("Viper 113", "Husker"), "Agathon", "+2"),
    ("BSG2-043 Visitor", "A", ("Overseer", "Scientist"), ("Cruising", "Husker"), "Overseer", "+4"),
)
def test_power_for_one_side_of_a_challenge(
    card: str, challenger: str, right: tuple[str, str], wrong: tuple[str, str], target: str, bonus: str
) -> None:
    def fight(units: tuple[str, str]) -> Table:
        game = Table(card, to_act=challenger).act(f"challenge with {units[0]}", f"defend with {units[1]}")
        return game if challenger == "A" else game.act("B: pass")

    assert not Table(card).can("play self")
    assert not fight(wrong).can("play self")
    assert card != "BSG2-043" or not fight(("Agathon", "Scientist")).can("play self")
    game = fight(right)
    assert game.ask("play self") == target
    assert game.act(f"choose {target}").changes == f"{target}: {bonus}"


@effect(
    ("BSG1-046 Stims", "Ace Pilot", "Ace Pilot: +4, reserve, exhausted"),
    ("BSG2-043 Visitor", "Overseer", "Overseer: discarded"),
)
def test_the_price_of_power_comes_at_the_end(card: str, unit: str, changes: str) -> None:
    game = Table(card).play(f"challenge B with {unit}", "defend with Husker", "play self")
    assert game.changes == f"Husker: discarded; {changes}"


@effect(
    ("BSG1-026 Executive Privilege", ("B: challenge A with Husker",), (10, 10)),
    ("BSG1-044 Standoff", ("B: challenge A with Society", "manipulate"), (10, 10)),
    ("BSG1-044 Standoff", ("B: challenge A with Husker",), (6, 10)),
)
def test_influence_is_frozen_one_way(card: str, moves: tuple[str, ...], influence: tuple[int, int]) -> None:
    assert Table(card).play("play self", *moves).influence == influence
