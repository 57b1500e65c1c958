"""The bases of both sets."""

from ..positions import Seat
from .tables import Table, effect


@effect(
    ("BSG1-004 Colonial One", "A; B", "B", "B: +1"),
    ("BSG1-005 Cylon Base Star", "all unit Cylon", "Assassin", "Assassin: alert"),
    ("BSG1-007 Galactica", "A; B", "B", "B: -1"),
    ("BSG2-001 Assault Base Star", "all unit Cylon", "Cruising", "Cruising: +2"),
)
def test_abilities_with_a_target(card: str, targets: str, choice: str, changes: str) -> None:
    game = Table(card)
    assert game.ask("use self") == targets
    assert game.act(f"choose {choice}", "B: pass").changes == f"base: exhausted; {changes}"
    assert not game.can("use self")
    assert game.end_phase().effects == ""


@effect(
    ("BSG1-002 Battlestar Galactica", "Agathon", "+2"),
    ("BSG2-005 Delphi", "Agathon; Colonel", "+1"),
)
def test_power_in_a_challenge(card: str, targets: str, bonus: str) -> None:
    game = Table(card)
    assert not game.can("use self")
    assert game.ask("challenge B with Agathon", "defend with Colonel", "use self") == targets
    assert game.play("choose Agathon").changes == f"base: exhausted; Agathon: {bonus}, reserve; Colonel: discarded"
    assert game.end_phase().effects == ""


@effect("BSG2-003 BS-75")
def test_power_against_a_threat(card: str) -> None:
    assert not Table(card).act("challenge B with Agathon", "defend with Colonel").can("use self")
    game = Table(card, phase="cylon")
    assert game.ask("challenge B's threat with Agathon", "use self") == "Agathon"
    assert game.act("choose Agathon").changes == "base: exhausted; Agathon: +3"


@effect(
    ("BSG1-001 Agro Ship", "all personnel", "Assassin", "Society"),
    ("BSG1-006 Flattop", "all ship", "Viper 229", "Viper 442"),
)
def test_a_unit_is_readied_for_one_challenge(card: str, targets: str, unit: str, challenger: str) -> None:
    assert not Table(card).offers("challenge B with Agathon")
    assert not Table(card, exhausted=True, to_act="B").offers(f"challenge A with {challenger}")
    game = Table(card, to_act="B")
    assert game.ask(f"challenge A with {challenger}", "accept") == targets
    assert game.start(f"choose {unit}").can(f"defend with {unit}")
    assert game.act().changes == f"base: exhausted; {unit}: alert"
    assert unit in game.play().a.reserve


@effect("BSG1-003 Celestra")
def test_celestra(card: str) -> None:
    game = Table(card, deck="Fury; Stims; Angry")
    assert game.ask("use self") == "Fury; Stims"
    assert game.act("choose Fury").changes == "base: exhausted"
    assert (game.a.top(2), game.a.bottom(1)) == ("Stims; Angry", "Fury")
    assert (game.seen_by("Stims"), game.seen_by("Angry")) == ("A", "")


@effect(("BSG1-008 I.H.T.", "Colonel", "A: -1"), ("BSG1-008 I.H.T.", "The Chief", ""))
def test_a_loss_is_two_less(card: str, challenger: str, loss: str) -> None:
    game = Table(card, to_act="B").play(f"challenge A with {challenger}", "A: accept")
    assert game.changes == f"base: exhausted; {challenger}: reserve; {loss}"
    assert not Table(card).offers("challenge B with Agathon", "A: pass", "B: pass")


@effect(
    ("BSG2-002 Blockading", "Saboteur", "", "B: -1"),
    ("BSG2-002 Blockading", "Agent Provocateur", "", "B's base: exhausted"),
    ("BSG2-002 Blockading", "Centurion Harasser", "", ""),
    ("BSG2-002 Blockading", "Centurion Slayer", "B: choose Husker", "Husker: discarded"),
    ("BSG2-002 Blockading", "Tour Guide", "", "Sagittaron: -1"),
    ("BSG2-002 Blockading", "Overseer", "", "spare: +1; B's Overseer: +1"),
)
def test_a_player_is_spared_one_red_text(card: str, threat: str, choice: str, changes: str) -> None:
    game = Table(card, phase="cylon", b=Seat(deck=threat))
    assert game.ask("accept") == f"spare; B's {threat}"
    assert game.ask(f"choose B's {threat}") == "A; B"
    assert game.act("choose A", *filter(None, [choice])).changes == f"base: exhausted; {changes}"


@effect("BSG2-002 Blockading")
def test_the_other_red_text_is_not_blocked(card: str) -> None:
    game = Table(card, phase="cylon", deck="Public Relations", b=Seat(deck="Saboteur"))
    assert game.act("accept", "choose Saboteur", "choose A").influence == (9, 8)


@effect("BSG2-004 Heavy 798")
def test_the_base_stands_in_for_one_civilian(card: str) -> None:
    missions = "Colonial Day; Trying Times; Overtime; Suspicions"
    game = Table(card, crowd=False, alert=f"Council Member; {missions}", reserve="Refugee")
    assert game.moves("resolve") == {"resolve Colonial Day"}
    assert game.act("resolve Day", "use self").changes == "base: exhausted; Colonial Day: discarded; Refugee: alert"
    assert not Table(card, crowd=False, exhausted=True, alert=f"Council Member; {missions}").moves("resolve")


@effect("BSG2-006 Ragnar")
def test_two_logistics_become_three_of_a_kind(card: str) -> None:
    game = Table(card, crowd=False, stacks="L2", hand="Viper 113; Raptor 478; Viper 229; Viper 442")
    assert game.moves("play") == {"play Colonial Viper 229"}
    assert game.act("use self").moves("play") == {
        "play Colonial Viper 113",
        "play Raptor 478",
        "play Colonial Viper 229",
    }
    assert game.act("A: play Viper 113").changes == "base: exhausted; L2: exhausted; Viper 113: reserve"
    assert game.to_act == "B"
    assert not Table(card, crowd=False, stacks="L1", hand="Viper 113").act("use self").moves("play")
    game = Table(card, crowd=False, stacks="L2", hand="Viper 113")
    assert not game.act("use self", "A: pass", "B: use base", "choose A").moves("play")
