"""The activated abilities of the personnel and ships of both sets."""

from ..positions import Seat
from .tables import Table, effect

UNRESOLVED = "all mission alert/reserve"


@effect(
    ("BSG1-116 Security Advisor", "all personnel !self", "Husker", "Husker: +2"),
    ("BSG1-118 Science Advisor", "all personnel exhausted", "Quartararo", "Quartararo: discarded"),
    ("BSG1-120 CPO", "all ship", "Viper 229", "Viper 229: alert"),
    ("BSG1-122 Flight Officer", "all unit Pilot", "Husker", "Husker: +2"),
    ("BSG1-132 Secret Companion", "all personnel !self", "Husker", "Husker: exhausted"),
    ("BSG2-085 Distant Son", "all personnel !self", "Agathon", "Agathon: +Strafe"),
    ("BSG2-090 Cally", "all ship", "Raptor 101", "Raptor 101: restored"),
    ("BSG2-092 Harasser", "all personnel", "Husker", "Husker: reserve"),
    ("BSG2-097 Tour Guide", "all ship", "Viper 442", "Viper 442: exhausted"),
    ("BSG2-101 Bad News", "all personnel", "Husker", "Husker: -2"),
    ("BSG2-105 Behind The XO", "all unit Officer", "Colonel", "Colonel: +2"),
    ("BSG2-107 Guide To The Prophet", "all unit !self", "Overseer", "Overseer: +2"),
    ("BSG2-111 Investigator", "all personnel Enlisted/Cylon", "Scientist", "Scientist: reserve, exhausted"),
    ("BSG2-116 Instigator", UNRESOLVED, "Overtime", "Overtime: alert"),
    ("BSG2-117 Secretary", "all personnel !self", "Husker", "Husker: +2"),
    ("BSG2-118 Leoben", "all personnel", "Husker", "Husker: +Cylon"),
    ("BSG2-124 Caring Doctor", "all personnel", "Refugee", "Refugee: restored"),
    ("BSG2-130 Tactician", "all personnel !self", "Agathon", "Agathon: +Sniper"),
    ("BSG2-132 Hitch in the Plan", UNRESOLVED, "Suspicions", "Suspicions: reserve, exhausted"),
    ("BSG2-140 Viper 0205", "all ship !self", "Viper 113", "Viper 113: +2"),
    ("BSG2-150 Gideon", "all ship", "Viper 442", "Viper 442: reserve"),
    ("BSG2-162 Raptor 659", "all ship !self", "Viper 113", "Viper 113: +Strafe"),
)
def test_committing_for_one_target(card: str, targets: str, choice: str, changes: str) -> None:
    game = Table(card)
    assert game.ask("use self") == targets
    assert game.act(f"choose {choice}", "B: pass").changes == f"self: reserve; {changes}"
    assert not game.can("use self")
    assert (game.end_phase().phase, game.effects) == ("cylon", "")


@effect(
    ("BSG1-111 Sensor Operator", "Fury; Protector; Saboteur; Accused; Hunting Raider", "Fury", "Fury: hand"),
    ("BSG1-117 Award Winner", "Protector; Saboteur", "Protector", "Protector: hand"),
    ("BSG1-131 Caprican Operative", "all personnel Cylon !self", "Assassin", "Assassin: alert"),
    ("BSG1-156 Gemenon", "Saboteur; Accused; Hunting Raider", "Accused", "Accused: hand"),
    ("BSG2-089 Savior", "Huntress; Maverick", "Huntress", "Huntress: hand"),
    ("BSG2-102 Doc", "Protector; Saboteur", "Saboteur", "Saboteur: hand"),
    ("BSG2-123 Disciplinarian", "all personnel", "Husker", "Husker: reserve, exhausted"),
    ("BSG2-126 Maverick", "all personnel alert", "Husker", "Husker: hand"),
    ("BSG2-127 Resistance Fighter", "base; B's base; B's L3", "L3", "B's L3: exhausted"),
    ("BSG2-128 Uncooperative", "all personnel Cylon", "Guardian", "Guardian: discarded"),
)
def test_committing_and_exhausting_for_one_card(card: str, targets: str, choice: str, changes: str) -> None:
    piles = {"discard_pile": "Fury; Protector; Saboteur; Accused; Hunting Raider", "deck": "Huntress; Maverick"}
    game = Table(card, b=Seat(stacks="L3", discard_pile="Temptress", deck="Seductress"), **piles)
    assert game.ask("use self") == targets
    assert game.act(f"choose {choice}").changes == f"self: reserve, exhausted; {changes}"
    assert not Table(card, "reserve", **piles).can("use self")


@effect(
    ("BSG1-105 Saboteur", "A: -1; B: -1; C: -1"),
    ("BSG1-125 Colonial President", "spare: hand"),
    ("BSG1-127 Madame President", "A: +1"),
)
def test_committing_with_no_target(card: str, changes: str) -> None:
    assert Table(card, c=Seat()).act("use self").changes == f"self: reserve; {changes}"
    assert not Table(card, exhausted=True).can("use self")


@effect("BSG1-110 Expert ECO", "BSG1-113 Fleet News", "BSG1-142 Patriotic Soldier")
def test_power_for_another_challenger(card: str) -> None:
    game = Table(card)
    assert game.ask("challenge B with Viper 113", "use self") == "all unit !self"
    assert game.play("choose Viper 113").changes == "self: reserve; Viper 113: +2, reserve; B: -4"
    assert Table(card).act("challenge B with Viper 113", "use self", "choose Agathon").changes == "self: reserve"


@effect("BSG1-129 Tactical Officer")
def test_power_for_another_challenger_of_a_threat(card: str) -> None:
    game = Table(card, phase="cylon")
    assert game.ask("challenge B's threat with Viper 113", "use self") == "all unit !self"
    assert game.act("choose Viper 113").changes == "self: reserve; Viper 113: +2"
    assert Table(card).act("challenge B with Viper 113", "use self", "choose Viper 113").changes == "self: reserve"


@effect("BSG2-114 Protector")
def test_power_for_another_defender(card: str) -> None:
    game = Table(card, to_act="B")
    assert game.ask("challenge A with Colonel", "defend with Agathon", "A: use self") == "Agathon"
    assert game.play("choose Agathon").changes == "self: reserve; Agathon: +2, reserve; Colonel: discarded"
    for challenger, defender in (("Colonel", "self"), ("Viper 442", "Viper 113")):
        game = Table(card, to_act="B").act(f"challenge A with {challenger}", f"defend with {defender}", "B: pass")
        assert not game.can("use self")


@effect(
    ("BSG2-093 Centurion Hunter", "Overseer; Huntress", "reserve", "+2", False),
    ("BSG2-098 Defense Contractor", "all personnel mine alert !self", "reserve", "+1", True),
    ("BSG2-100 Survivor", "all personnel mine alert", "discarded", "+3", False),
)
def test_power_at_the_cost_of_a_personnel(card: str, targets: str, cost: str, bonus: str, repeats: bool) -> None:
    game = Table(card, alert="Huntress")
    assert game.ask("use self") == targets
    assert game.act("choose Overseer", "B: pass").changes == f"Overseer: {cost}; self: {bonus}"
    assert game.can("use self") == repeats
    assert game.end_phase().effects == ""
    assert (game.next_turn().end_phase().to_act, game.can("use self")) == ("A", True)


@effect("BSG1-106 Ambusher")
def test_centurion_ambusher(card: str) -> None:
    assert not Table(card).can("use self")
    game = Table(card, phase="cylon")
    assert game.ask("challenge B's threat with Agathon", "use self") == "spare; B's spare"
    assert game.play("choose B's threat").changes == "self: reserve; B's spare: +2; Agathon: discarded"


@effect(
    ("BSG1-119 Vice President", 1, "Suspicions", "reserve"),
    ("BSG1-119 Vice President", 2, "Overtime", "alert"),
)
def test_the_vice_president_moves_a_mission_either_way(card: str, ability: int, mission: str, area: str) -> None:
    game = Table(card)
    assert game.ask(f"use self ability {ability}") == UNRESOLVED
    assert game.act(f"choose {mission}").changes == f"self: reserve; {mission}: {area}"


@effect("BSG1-130 Provocateur")
def test_the_agent_provocateur_gives_two_more_actions(card: str) -> None:
    game = Table(card).act("use self")
    assert game.changes == "self: discarded"
    assert game.play("A: challenge B with Agathon").play("A: challenge B with Overseer").to_act == "B"
    assert not Table(card, "reserve").can("use self")
    assert not Table(card).act("challenge B with Agathon").can("use self")


@effect("BSG1-135 Shelley")
def test_shelley_godfrey(card: str) -> None:
    game = Table(card, hand="Maverick", b=Seat(hand="Fury; Protector; Huntress; Viper 1026"))
    assert game.ask("use self") == "B"
    assert game.ask("choose B") == "Protector; Huntress"
    assert game.act("A: choose Protector").changes == "self: reserve; Protector: deck"
    assert (game.b.top(1), game.seen_by("Fury"), game.seen_by("Maverick")) == ("Protector", "AB", "A")


@effect("BSG1-159 Mining Ship")
def test_mining_ship(card: str) -> None:
    game = Table(card, deck="Fury; Stims", c=Seat())
    assert game.ask("use self") == "B; C"
    assert game.ask("choose C") == "Fury; Stims"
    assert game.act("C: choose Stims").changes == "self: reserve; Fury: hand"
    assert (game.a.bottom(1), game.seen_by("Fury")) == ("Stims", "ABC")


@effect("BSG1-160 Doomed Liner")
def test_the_doomed_liner_works_from_reserve(card: str) -> None:
    game = Table(card, "reserve")
    assert game.ask("use self") == "all unit mine Cylon"
    assert game.act("choose Overseer").changes == "self: exhausted; Overseer: hand"


@effect(("BSG1-173 Space Park", "accept", -1), ("BSG1-173 Space Park", "decline", 0))
def test_space_park(card: str, answer: str, place: int) -> None:
    game = Table(card, deck="Fury; Stims").act("use self", answer)
    assert game.seen_by("Stims") == ""
    assert (game.changes, game.a.deck[place], game.seen_by("Fury")) == ("self: reserve", "Fury", "A")


@effect(("BSG2-086 Man Of The Hour", "B's threat", "B's spare"), ("BSG2-086 Man Of The Hour", "threat Fury", "Fury"))
def test_the_man_of_the_hour_removes_a_threat(card: str, choice: str, threat: str) -> None:
    assert not Table(card).act("challenge B with Agathon").can("use self")
    game = Table(card, phase="cylon", deck="Fury")
    assert game.ask("challenge B's threat with Agathon", "use self") == "Fury; B's spare"
    assert game.play(f"choose {choice}").changes == f"self: reserve; Agathon: reserve; {threat}: discarded"


@effect("BSG2-089 Savior")
def test_the_savior_shows_what_she_finds(card: str) -> None:
    game = Table(card, deck="Protector; Maverick").act("use self", "choose Protector")
    assert (game.seen_by("Protector"), game.seen_by("Maverick")) == ("AB", "")


@effect(
    ("BSG2-103 Surgeon", "Husker", "Agathon: exhausted; Husker: reserve"),
    ("BSG2-103 Surgeon", "Society", "Agathon: reserve; Society: exhausted"),
)
def test_the_surgeon_saves_the_loser(card: str, defender: str, changes: str) -> None:
    assert not Table(card).can("use self")
    game = Table(card).play("challenge B with Agathon", f"defend with {defender}", "use self")
    assert game.changes == f"self: reserve; {changes}"
    game = Table(card, phase="cylon").play("challenge B's threat with Agathon", "use self")
    assert game.changes == "self: reserve; Agathon: reserve; B's spare: discarded; A: +2"


@effect("BSG2-107 Guide To The Prophet")
def test_the_guide_leaves_the_card_on_the_deck(card: str) -> None:
    game = Table(card, deck="Stims", alert="Leader Of Prophecy").act("use self", "choose Agathon")
    assert (game.changes, game.a.top(1), game.seen_by("Stims")) == ("self: reserve; Agathon: +4", "Stims", "AB")


@effect("BSG2-108 Priestess")
def test_the_priestess_adds_a_mystic_value_in_this_challenge(card: str) -> None:
    assert not Table(card).can("use self")
    game = Table(card).play("challenge B with Agathon", "defend with Husker", "use self")
    assert game.changes == "self: reserve; Agathon: reserve; Husker: discarded"
    game = Table(card).play("challenge B with Overseer", "use self")
    assert "Agathon" in game.play("B: challenge A with Colonel", "defend with Agathon").a.discard_pile


@effect("BSG2-110 Head Of Tribunal")
def test_the_head_of_tribunal_goes_by_current_power(card: str) -> None:
    theirs = Seat(alert="Husker; Sagittaron; Cylon Scientist; Viper 113", linked="Instant Acclaim on Scientist")
    game = Table(card, crowd=False, reserve="Refugee", b=theirs)
    assert game.ask("use self") == "Refugee; Sagittaron"
    assert game.act("choose Sagittaron").changes == "self: reserve; Sagittaron: reserve, exhausted; Scientist: +1"


@effect("BSG2-119 Brilliant Officer")
def test_the_brilliant_officer_lowers_the_threat_level(card: str) -> None:
    game = Table(card)
    level = game.threat_level
    assert game.ask("use self") == "all card"
    assert game.act("choose Husker").changes == "self: reserve; Husker: threat -1"
    assert game.end_phase().threat_level == level - 1
    assert game.next_turn().effects == ""


@effect("BSG2-133 Platform for Revolution")
def test_the_platform_exhausts_two_personnel(card: str) -> None:
    game = Table(card)
    assert game.ask("use self") == "all personnel"
    game.act("choose Husker", "choose Guardian")
    assert game.changes == "self: reserve, exhausted; Husker: exhausted; Guardian: exhausted"
    assert not Table(card, crowd=False, b=Seat(alert="Husker")).can("use self")


@effect("BSG2-136 Transport Hub")
def test_the_transport_hub_ends_a_challenge(card: str) -> None:
    game = Table(card, to_act="B").play("challenge A with Husker", "defend with Agathon", "A: use self")
    assert (game.changes, game.to_act) == ("self: reserve; Agathon: reserve, exhausted; Husker: reserve", "A")
    assert not Table(card).act("challenge B with Agathon", "defend with Husker").can("use self")


@effect("BSG2-136 Transport Hub")
def test_the_transport_hub_needs_a_defending_personnel(card: str) -> None:
    game = Table(card, to_act="B").act("challenge A with Viper 442", "defend with Viper 113", "B: pass")
    assert not game.can("use self")


@effect("BSG2-139 President's Ship")
def test_the_presidents_ship(card: str) -> None:
    game = Table(card)
    assert not game.can("challenge B with self")
    assert game.ask("use self") == "A; B"
    assert game.act("choose A").changes == "self: reserve, no declare_challenge; A: +1"


@effect("BSG2-164 Refinery")
def test_refinery_ship(card: str) -> None:
    game = Table(card, stacks="S2", hand="Viper 2220; Viper 315").act("use self")
    assert game.moves("play") == {"play Colonial Viper 2220"}
    assert game.act("A: play Viper").changes == "self: reserve, exhausted; S2: exhausted; Viper 2220: reserve"
    assert game.to_act == "B"
