"""The events of the base set that have a shape of their own."""

from ..positions import Seat
from .tables import SPARE, Table, effect


@effect("BSG1-009 Contrition")
def test_act_of_contrition(card: str) -> None:
    game = Table(card, hand="Angry", b=Seat(hand="Fury; Stims"))
    assert game.ask("play self") == "A; B"
    assert game.ask("choose B") == "Fury; Stims"
    assert game.act("A: choose Fury").changes == "Fury: discarded"
    assert (game.seen_by("Stims"), game.seen_by("Angry")) == ("AB", "A")


@effect("BSG1-010 Advanced Planning")
def test_advanced_planning(card: str) -> None:
    game = Table(card, deck="Fury; Stims; Angry; Decoys; Setback; Standoff")
    assert game.ask("play self") == "Fury; Stims; Angry; Decoys; Setback"
    game.act("choose Fury", "choose Stims", "choose Decoys", "choose Setback")
    assert (game.a.top(2), game.changes, game.seen_by("Angry")) == ("Angry; Standoff", "", "A")
    assert sorted(game.a.bottom(4)) == ["Decoys", "Fury", "Setback", "Stims"]


@effect("BSG1-013 Catastrophe")
def test_catastrophe(card: str) -> None:
    game = Table(card, reserve="CAG")
    assert game.ask("play self") == "CAG; Betrayal"
    assert game.act("choose Betrayal").changes == "Betrayal: discarded"


@effect("BSG1-014 Channel")
def test_channel_adds_a_second_mystic_value_once(card: str) -> None:
    game = Table(card).play("play self", "B: pass", "challenge B with Agathon", "defend with Husker")
    assert game.changes == "Agathon: reserve; Husker: discarded"
    assert "Buccaneer" in game.play("B: pass", "challenge B with Buccaneer", "defend with Colonel").a.discard_pile
    game = Table(card).play("play self").end_phase().play("challenge B's threat with Agathon")
    assert game.a.discard_pile == f"Channel; 2 {SPARE}"


@effect("BSG1-017 Crackdown")
def test_crackdown(card: str) -> None:
    game = Table(card, hand="Angry", b=Seat(hand="Fury; Stims"))
    assert game.ask("play self") == "B"
    assert game.act("choose B", "B: choose Fury").changes == "Fury: discarded"


@effect("BSG1-018 Virus")
def test_cylon_computer_virus(card: str) -> None:
    game = Table(card, hand="Angry", b=Seat(base="Celestra", hand="Fury; Stims")).act("play self")
    assert game.changes == "Angry: discarded; Fury: discarded; Stims: discarded; 4 spare: hand; 5 B's spare: hand"


@effect("BSG1-020 Look Like Humans")
def test_cylons_look_like_humans(card: str) -> None:
    mine = {"alert": "Overseer; Accused; Husker", "persistent": "Cylon Ambush", "linked": "Are You Alive on Husker"}
    game = Table(card, crowd=False, hand="Saboteur", b=Seat(reserve="exhausted Cylon Scientist"), **mine)
    assert game.act("play self").changes == ""
    assert (game.a.discard_pile, game.b.discard_pile) == (f"Humans; 4 {SPARE}", SPARE)


@effect("BSG1-021 Decoys")
def test_decoys(card: str) -> None:
    game = Table(card)
    assert game.ask("play self", "accept") == "all unit"
    assert game.ask("choose Overseer") == "all unit mine alert !exhausted"
    assert (
        game.act("choose Agathon", "choose Viper 113").changes == "Agathon: reserve; Viper 113: reserve; Overseer: +4"
    )
    assert game.end_phase().effects == ""


@effect(
    ("BSG1-031 High Stakes", "Fury; Stims", "Angry; Stims", "B: +2"),
    ("BSG1-031 High Stakes", "Pulling Rank", "Angry; Stims", "A: +2"),
    ("BSG1-031 High Stakes", "Fury; Stims", "Angry", "A: +2; B: +2"),
    ("BSG1-031 High Stakes", "", "", ""),
)
def test_high_stakes_game(card: str, mine: str, theirs: str, changes: str) -> None:
    game = Table(card, hand=mine, b=Seat(hand=theirs))
    assert game.act("play self").changes == changes
    assert not theirs or game.seen_by("Angry") == "AB"


@effect("BSG1-032 Martial Law")
def test_martial_law_covers_a_later_politician(card: str) -> None:
    game = Table(card, b=Seat(stacks="S4", hand="Political Liaison")).play("play self", "B: play Liaison")
    game.start("challenge B with Agathon")
    assert [game.can(f"defend with {unit}") for unit in ("Sagittaron", "Colonel", "Husker")] == [False, False, True]


@effect("BSG1-034 Network Hacking")
def test_network_hacking(card: str) -> None:
    game = Table(card)
    assert game.ask("play self", "A: first") == "Overseer; Cruising"
    assert game.act("choose Overseer", "B: second").changes == "Overseer: reserve; all ship !mine alert: reserve"


@effect("BSG1-035 Networked Computers")
def test_networked_computers(card: str) -> None:
    game = Table(card, deck="Stims", discard_pile="Fury", b=Seat(discard_pile="Angry"))
    assert game.ask("play self") == "Stims; Fury"
    assert game.act("choose Fury").changes == "Stims: discarded; Fury: hand"
    game = Table(card, deck=SPARE, b=Seat(deck=f"{SPARE}; Stims"))
    assert game.act("play self", "B: choose Stims").changes == "Stims: hand"


@effect("BSG1-038 Power Of Prayer")
def test_power_of_prayer_turns_up_a_card(card: str) -> None:
    assert Table(card, deck="Stims").act("play self", "choose Husker").changes == "Stims: discarded; Husker: +4"


@effect("BSG1-040 Reformat")
def test_reformat(card: str) -> None:
    game = Table(card, hand="Fury; Stims; Angry", b=Seat(hand="Decoys"))
    assert game.ask("play self") == "Fury; Stims; Angry"
    assert game.act("choose Fury", "choose Angry").changes == "Fury: discarded; Angry: discarded; 2 spare: hand"


@effect("BSG1-047 Stranded")
def test_stranded_shuffles(card: str) -> None:
    game = Table(card, b=Seat(deck="Fury; Stims")).act("play self", "choose Guardian")
    assert [name for name in game.b.top(3) if name in ("Fury", "Stims")] != ["Fury", "Stims"]
    assert game.seen_by("Guardian") == ""


@effect("BSG1-037 Painful Recovery")
def test_painful_recovery_puts_the_cylon_on_top(card: str) -> None:
    assert Table(card).act("play self", "accept", "choose Overseer", "choose Husker").a.top(1) == "Overseer"


@effect("BSG1-051 Under Arrest")
def test_under_arrest_puts_the_personnel_on_top(card: str) -> None:
    assert Table(card).act("play self", "choose Husker").b.top(1) == "Husker"


@effect("BSG1-048 Suicide Bomber")
def test_suicide_bomber(card: str) -> None:
    game = Table(card)
    assert game.ask("play self", "accept") == "all personnel"
    assert game.ask("choose Husker", "choose Colonel") == "Overseer; Assassin"
    assert game.act("choose Assassin").changes == "Assassin: discarded; Husker: discarded; Colonel: discarded"
    assert not Table(card, crowd=False, alert="Overseer").offers("play self")


@effect("BSG1-054 Wounded In Action")
def test_wounded_in_action(card: str) -> None:
    game = Table(card, to_act="B")
    assert game.ask("challenge A with Husker", "A: play self") == "Husker"
    assert game.play("choose Husker").changes == "Husker: -2, reserve; A: -2"
    assert not Table(card, to_act="B").act("challenge A with Husker", "defend with Agathon", "B: pass").can("play self")
    assert not Table(card).act("challenge B with Agathon").can("play self")
    assert not Table(card, to_act="B", c=Seat()).act("challenge C with Husker", "B: pass", "C: pass").can("play self")
