"""The events of Betrayal that have a shape of their own."""

from dataclasses import replace

from ..positions import RICH, Seat
from .tables import Table, effect


@effect(
    *[
        ("BSG2-007 Dosage", event, False)
        for event in ("Fire Support", "Fury", "Power Of Prayer", "Serpents", "Special Delivery", "Lest We Forget")
    ],
    ("BSG2-007 Dosage", "Condition Two", True),
    ("BSG2-018 Fallout Shelter", "Fire Support", False),
    ("BSG2-018 Fallout Shelter", "Condition Two", False),
)
def test_a_unit_is_shielded_from_targeting(card: str, event: str, can_target: bool) -> None:
    game = Table(card, b=Seat(stacks=RICH, hand=event)).start("play self", "choose Agathon", f"B: play {event}")
    assert (game.can("choose Agathon"), game.can("choose Buccaneer")) == (can_target, True)


@effect(
    ("BSG2-007 Dosage", Seat(hand="Decoys"), ("play Decoys", "accept")),
    ("BSG2-007 Dosage", Seat(hand="Firepower"), ("play Firepower",)),
    ("BSG2-007 Dosage", Seat(hand="Vulnerable Supplies"), ("play Supplies",)),
    ("BSG2-007 Dosage", Seat(hand="Covering Fire"), ("play Covering", "choose Husker")),
    ("BSG2-007 Dosage", Seat(alert="Expert ECO"), ("use ECO",)),
    ("BSG2-007 Dosage", Seat(alert="Guide To The Prophet"), ("use Guide",)),
    ("BSG2-007 Dosage", Seat(linked="Trust The Lords on Husker"), ("use Trust",)),
)
def test_the_dosage_stops_power_that_comes_in_a_later_step(card: str, theirs: Seat, moves: tuple[str, ...]) -> None:
    game = Table(card, b=replace(theirs, stacks=RICH)).start("play self", "choose Agathon", *moves)
    assert (game.can("choose Agathon"), game.can("choose Buccaneer")) == (False, True)


@effect("BSG1-014 Channel", "BSG2-019 False Sense", "BSG2-032 Spot Judgment")
def test_a_waiting_mystic_value_lapses_with_the_turn(card: str) -> None:
    game = Table(card, crowd=False, alert="Karl Agathon", b=Seat(alert="Husker")).act("play self").next_turn()
    game.end_phase().play("challenge B with Agathon", "defend with Husker")
    assert (len(game.a.deck), len(game.b.deck)) == (7, 7)


@effect("BSG2-019 False Sense")
def test_false_sense_ignores_a_value_for_a_threat(card: str) -> None:
    game = Table(card).act("play self").end_phase()
    assert not game.offers("challenge B's threat with Agathon", "pass", "pass")
    assert game.offers("B: challenge threat with Husker", "pass", "pass")


@effect("BSG2-018 Fallout Shelter")
def test_fallout_shelter_does_not_stop_what_has_no_target(card: str) -> None:
    game = Table(card, b=Seat(stacks=RICH, hand="Ghost Town")).act("play self", "choose Buccaneer", "B: play Ghost")
    assert "Buccaneer" in game.a.discard_pile


@effect("BSG2-009 Firepower")
def test_concentrated_firepower(card: str) -> None:
    game = Table(card, stacks="S6; exhausted L4", b=Seat(stacks="P3"))
    assert game.ask("play self") == "all unit"
    assert game.ask("choose Husker") == "base; S6; L4"
    assert game.act("choose L4").changes == "Husker: +3"
    assert game.end_phase().effects == ""


@effect("BSG2-010 Covering Fire")
def test_covering_fire(card: str) -> None:
    game = Table(card)
    assert game.ask("play self") == "all unit mine alert !exhausted"
    assert game.ask("choose Council") == "all unit !Politician; Sagittaron"
    assert game.act("choose Viper 113").changes == "Council: reserve; Viper 113: +2"
    assert not Table(card, crowd=False, alert="Husker").can("play self")


@effect(
    ("BSG2-015 Discourage Pursuit", "Husker", "Husker: discarded; Agathon: exhausted"),
    ("BSG2-015 Discourage Pursuit", "Society", "Society: discarded; Agathon: exhausted, reserve"),
)
def test_discourage_pursuit(card: str, challenger: str, changes: str) -> None:
    game = Table(card, to_act="B")
    assert game.ask(f"challenge A with {challenger}", "defend with Agathon", "A: play self") == "Agathon"
    assert game.play("choose Agathon").changes == changes
    assert "Overseer" in game.play("challenge B with Overseer", "defend with Sagittaron").a.reserve
    assert not Table(card).act("challenge B with Agathon", "defend with Husker").can("play self")
    game = Table(card, to_act="B").act("challenge A with Viper 442", "defend with Viper 113", "B: pass")
    assert not game.can("play self")


@effect("BSG2-016 Double Trouble")
def test_double_trouble(card: str) -> None:
    stacks = "Saboteur / Raptor Pilot; Military Surgeon / Bad News"
    game = Table(card, alert=stacks, b=Seat(alert="Huntress / Temptress"))
    assert game.ask("play self") == "Saboteur"
    assert game.ask("choose Saboteur") == "Saboteur; Raptor Pilot"
    assert game.act("choose Raptor Pilot").changes == "Raptor Pilot: reserve"


@effect(
    ("BSG2-019 False Sense", Seat(deck="Stims"), "accept", "Colonel"),
    ("BSG2-019 False Sense", Seat(deck="Stims"), "decline", "Overseer"),
)
def test_false_sense_of_security(card: str, opponent: Seat, answer: str, loser: str) -> None:
    game = Table(card, b=opponent)
    assert game.ask("play self") == "B"
    game.play("choose B", "B: pass", "challenge B with Overseer", "defend with Colonel", f"A: {answer}")
    assert loser in (game.b if loser == "Colonel" else game.a).discard_pile
    assert len(game.b.deck) == 9


@effect(("BSG2-032 Spot Judgment", "accept", "Husker"), ("BSG2-032 Spot Judgment", "decline", "Agathon"))
def test_spot_judgment(card: str, answer: str, loser: str) -> None:
    game = Table(card, deck="Fury; Stims").play("play self", "B: pass")
    game.play("challenge B with Agathon", "defend with Husker", f"A: {answer}")
    winner = "Agathon" if loser == "Husker" else "Husker"
    assert game.changes == f"Fury: discarded; Stims: discarded; {loser}: discarded; {winner}: reserve"


@effect("BSG2-020 Full Disclosure")
def test_full_disclosure(card: str) -> None:
    game = Table(card, hand="Fury", deck="Angry", b=Seat(hand="Stims"))
    assert game.act("play self").changes == ""
    assert [game.seen_by(name) for name in ("Fury", "Stims", "Angry")] == ["AB", "AB", ""]


@effect("BSG2-021 Malfunction")
def test_full_system_malfunction(card: str) -> None:
    game = Table(card, hand="Fury", b=Seat(hand="Stims; Angry"))
    assert game.act("play self").changes == "Fury: discarded; Stims: discarded; Angry: discarded"


@effect("BSG2-023 Lest We Forget")
def test_lest_we_forget(card: str) -> None:
    game = Table(card, phase="cylon")
    assert game.ask("challenge B's threat with Agathon", "play self") == "all unit"
    assert game.act("choose Agathon").changes == "Agathon: +2; spare: hand"
    assert game.play().effects == ""
    game = Table(card, phase="cylon").play("challenge B's threat with Agathon", "play self", "choose Buccaneer")
    assert game.act("B: pass", "challenge threat with Buccaneer").effects == "Buccaneer: +2"
    assert Table(card).act("challenge B with Agathon", "play self", "choose Agathon").changes == "spare: hand"


@effect("BSG2-027 Raiding Farms")
def test_raiding_farms(card: str) -> None:
    game = Table(card, stacks="L6; P1", b=Seat(stacks="L1; exhausted S1; P2"))
    assert game.ask("play self") == "P1; B's L1; B's S1"
    assert game.act("choose B's S1", "spend L6").changes == "B's S1: discarded"


@effect("BSG2-028 Resupply")
def test_resupply(card: str) -> None:
    game = Table(card, stacks="L6; P3; exhausted S4", b=Seat(stacks="S2"))
    assert game.ask("play self") == "base; L6; P3"
    assert game.act("choose P3").changes == "2 spare: hand"
    assert Table(card).act("play self", "choose L6").changes == "5 spare: hand"


@effect("BSG2-029 Showdown")
def test_showdown(card: str) -> None:
    game = Table(card).act("play self")
    assert not game.moves("challenge")
    assert game.end_phase().moves("challenge")
    assert not Table(card, phase="cylon").act("challenge B's threat with Agathon").can("play self")


@effect("BSG2-034 Wingman")
def test_strange_wingman_counts_each_cylon_ship(card: str) -> None:
    game = Table(card, reserve="exhausted Hunting Raider; Pouncing Raider")
    assert game.act("play self", "choose Pouncing").changes == "Pouncing: +3"


@effect("BSG2-036 Many Copies")
def test_there_are_many_copies(card: str) -> None:
    game = Table(card, discard_pile="Saboteur; Protector; Hunting Raider; Accused", b=Seat(discard_pile="Huntress"))
    assert game.ask("play self") == "Saboteur"
    assert game.act("choose Saboteur").changes == "Saboteur: hand"


@effect("BSG2-039 Top Off")
def test_top_off_the_tank(card: str) -> None:
    game = Table(card, stacks="L3; S1").act("play self", "supply under S1")
    assert (game.changes, game.a.stacks) == ("self: supply; L3: exhausted", "base; exhausted L3; S2")


@effect("BSG2-040 Toaster")
def test_treacherous_toaster(card: str) -> None:
    assert not Table(card).can("play self")
    game = Table(card, phase="cylon")
    assert game.ask("challenge B's threat with Agathon", "play self") == "spare; B's spare"
    assert game.play("choose B's threat").changes == "B's spare: +2; spare: hand; Agathon: discarded"


@effect("BSG2-042 Sign")
def test_sign(card: str) -> None:
    game = Table(card).play("challenge B with Viper 113", "defend with Viper 442", "play self")
    assert (game.changes, game.to_act, len(game.a.deck)) == ("Viper 113: reserve; Viper 442: reserve", "B", 10)
    assert not Table(card).can("play self")
    assert not Table(card).act("challenge B with Viper 113").can("play self")
    assert not Table(card).act("challenge B with Viper 113", "defend with Husker").can("play self")
    assert not Table(card, phase="cylon").act("challenge B's threat with Viper 113").can("play self")
    game = Table(card, b=Seat(alert="Pouncing Raider"))
    assert not game.act("challenge B with Agathon", "defend with Pouncing").can("play self")


@effect("BSG2-044 Vulnerable Supplies")
def test_vulnerable_supplies(card: str) -> None:
    game = Table(card, stacks="S6; P1", b=Seat(stacks="L1; exhausted S1; P2"), c=Seat(stacks="L1"))
    assert game.ask("play self") == "all unit !mine"
    assert game.act("choose Husker").changes == "Husker: -2"
