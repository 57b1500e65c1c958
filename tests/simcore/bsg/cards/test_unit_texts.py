"""The continuous and triggered text of the personnel and ships of both sets."""

from ..positions import RICH, Seat
from .tables import Table, effect


@effect(
    ("BSG1-099 Commander Air Group", "Ace Pilot: +1; Savior: +1"),
    ("BSG1-100 Political Liaison", "Agathon: +Politician"),
    ("BSG1-114 Reporter", "self: no declare_challenge"),
    ("BSG1-136 Hotshot", "self: +2"),
    ("BSG2-084 Resistance Leader", "Buccaneer: +1; Refugee: +1"),
    ("BSG2-112 Master-At-Arms", "fleet: +1"),
    ("BSG2-137 Vacation Ship", "Buccaneer: +1; Refugee: +1"),
    ("BSG2-138 Administration", "Council: +1"),
    ("BSG2-149 Launch Platform", "Viper 113: +1; Viper 229: +1"),
)
def test_continuous_text(card: str, effects: str) -> None:
    assert Table(card, "reserve", reserve="exhausted Savior").changes == effects
    assert Table(card, exhausted=True).changes == ""


@effect(
    ("BSG1-115 Dradis Operator", "self: +2"),
    ("BSG2-142 Viper 1104", "self: +2"),
    ("BSG2-148 Defender of the Fleet", "spare: -1; B's spare: -1"),
)
def test_continuous_text_for_the_cylon_phase(card: str, effects: str) -> None:
    game = Table(card)
    assert game.changes == ""
    assert game.end_phase().effects == effects


@effect(
    ("BSG1-143 The Old Man", "Husker", "Viper 113", "+2"),
    ("BSG2-088 Human-Lover", "Karl Agathon", "Husker", "+1"),
    ("BSG2-135 Kara's Pet", "Maverick", "Husker", "+1"),
)
def test_power_beside_an_alert_friend(card: str, friend: str, stranger: str, bonus: str) -> None:
    assert Table(card, crowd=False, alert=f"2 {friend}").changes == f"self: {bonus}"
    assert Table(card, crowd=False, alert=stranger, reserve=friend, b=Seat(alert=friend)).changes == ""


@effect(
    ("BSG1-102 Press Secretary", "", "self: +2"),
    ("BSG1-112 Cylon Centurion", "self: +2", ""),
    ("BSG1-170 Raptor 816", "", "self: +1"),
    ("BSG2-145 Viper 4267", "", "self: +1"),
)
def test_power_on_one_side_of_a_challenge(card: str, challenging: str, defending: str) -> None:
    challenger = "Husker" if card in ("BSG1-102", "BSG1-112") else "Viper 442"
    assert Table(card).changes == ""
    assert Table(card).act("challenge B with self", "defend with Husker").changes == challenging
    assert Table(card, to_act="B").act(f"challenge A with {challenger}", "defend with self").changes == defending


@effect("BSG1-124 Raptor ECO")
def test_power_against_a_cylon_personnel(card: str) -> None:
    assert Table(card).act("challenge B with self", "defend with Scientist").changes == "self: +3"
    assert Table(card).act("challenge B with self", "defend with Husker").changes == ""
    game = Table(card, b=Seat(alert="Pouncing Raider"))
    assert game.act("challenge B with self", "defend with Pouncing").changes == ""
    assert Table(card, to_act="B").act("challenge A with Scientist", "defend with self").changes == ""
    assert Table(card, phase="cylon", deck="Boomer, Savior").act("challenge Savior with self").changes == ""


@effect("BSG1-144 Prison Ship")
def test_the_prison_ship_helps_defending_personnel(card: str) -> None:
    assert Table(card, to_act="B").act("challenge A with Husker", "defend with Agathon").changes == "Agathon: +1"
    assert Table(card, to_act="B").act("challenge A with Viper 442", "defend with Viper 113").changes == ""
    assert Table(card).act("challenge B with Agathon", "defend with Husker").changes == ""


@effect("BSG2-087 Conspirator")
def test_the_conspirator_fills_two_slots(card: str) -> None:
    missions = "Life Has A Melody; Accused; Overtime; Persistent Assault; Colonial Day; Press Junket"
    resolvable = {"resolve Life Has A Melody", "resolve Accused"}
    assert Table(card, crowd=False, alert=missions).moves("resolve") == resolvable
    assert not Table(card, "reserve", crowd=False, alert=missions).moves("resolve")


@effect(("BSG1-101 Presidential Aide", "A: +1"), ("BSG1-104 Raptor Pilot", "spare: hand"))
def test_entering_play(card: str, changes: str) -> None:
    assert Table(card, "hand").act("play self").changes == f"self: reserve; {changes}"
    assert Table(card, stacks=RICH, hand="Bad News").act("play Bad News").changes == "Bad News: reserve"


@effect(
    ("BSG1-139 Political Prisoner", "all personnel; self", "Husker", "Husker: discarded"),
    ("BSG2-109 Crew Chief", "Viper 229; Raptor 168", "Viper 229", "Viper 229: alert"),
)
def test_entering_play_with_a_choice(card: str, choices: str, choice: str, changes: str) -> None:
    game = Table(card, "hand")
    assert game.ask("play self") == choices
    assert game.act(f"choose {choice}").changes == f"self: reserve; {changes}"


@effect("BSG1-139 Political Prisoner")
def test_the_political_prisoner_alone_defeats_himself(card: str) -> None:
    assert Table(card, "hand", crowd=False).act("play self").changes == "self: discarded"


@effect("BSG1-171 Scouting Raider")
def test_scouting_raider(card: str) -> None:
    game = Table(card, "hand", b=Seat(deck="Fury; Stims"))
    assert game.ask("play self") == "A; B"
    assert game.act("choose B").changes == "self: reserve"
    assert (game.seen_by("Fury"), game.seen_by("Stims")) == ("A", "")


@effect("BSG1-121 The Chief")
def test_the_chief_readies_a_new_ship(card: str) -> None:
    seat = {"stacks": RICH, "hand": "Viper 1026; Bad News"}
    assert Table(card, **seat).act("play Viper", "accept").changes == "self: reserve; Viper 1026: alert"
    assert not Table(card, **seat).offers("play Bad News")
    assert not Table(card, "reserve", **seat).offers("play Viper")
    assert not Table(card, b=Seat(**seat), to_act="B").offers("play Viper")


@effect("BSG1-126 Leader Of Prophecy")
def test_the_leader_of_prophecy_adds_to_her_players_mystic_values(card: str) -> None:
    game = Table(card, "reserve").play("challenge B with Agathon", "defend with Colonel")
    assert game.changes == "Agathon: reserve; Colonel: discarded"
    assert "Buccaneer" in game.play("B: pass", "challenge B with Buccaneer", "defend with Husker").a.discard_pile
    game = Table(card, phase="cylon").play("pass", "B: challenge A's threat with Sagittaron")
    assert game.influence == (9, 12)


@effect("BSG1-137 Risk Taker")
def test_the_risk_taker_replaces_a_mystic_value(card: str) -> None:
    game = Table(card, deck="Fury; Stims").play("challenge B with Agathon", "defend with Husker", "accept")
    assert game.changes == "self: reserve; Fury: discarded; Stims: discarded; Agathon: reserve; Husker: discarded"
    game = Table(card, deck="Stims").play("challenge B with Agathon", "defend with Colonel", "accept")
    assert game.changes == "self: reserve; Stims: discarded; Agathon: discarded; Colonel: reserve"
    game = Table(card, to_act="B", b=Seat(stacks=RICH, hand="Power Of Prayer"))
    assert not game.offers("play Prayer", "choose Husker")


@effect("BSG1-128 Of The Watch", "BSG2-115 Toaster-Lover")
def test_a_challenger_is_readied_once_a_turn(card: str) -> None:
    game = Table(card, alert="Savior").play("challenge B with self", "accept")
    assert game.changes == f"B: -{game.printed.power}"
    assert not game.offers("B: pass", "challenge B with self")
    assert game.play().changes == f"self: reserve; B: -{2 * game.printed.power}"
    game = Table(card, alert="Savior").play("challenge B with self", "accept", "defend with Husker")
    assert game.changes == "self: discarded; Husker: reserve"
    assert not Table(card, alert="Savior").offers("challenge B with Overseer")


@effect("BSG2-115 Toaster-Lover")
def test_the_toaster_lover_needs_an_alert_boomer(card: str) -> None:
    assert not Table(card, reserve="Savior", b=Seat(alert="Saboteur")).offers("challenge B with self")


@effect("BSG1-134 Executive Officer")
def test_the_executive_officer_steps_in(card: str) -> None:
    game = Table(card, "reserve", to_act="B").play("challenge A with Society", "accept", "defend with self")
    assert game.changes == "self: exhausted; Society: discarded"
    assert Table(card, to_act="B").play("challenge A with Husker").changes == "Husker: reserve; A: -4"
    assert not Table(card, "reserve").offers("challenge B with Agathon")


@effect("BSG1-145 Cruise Ship")
def test_the_cruise_ship_lessens_a_loss(card: str) -> None:
    game = Table(card, to_act="B").play("challenge A with Husker", "accept")
    assert game.changes == "self: reserve; Husker: reserve; A: -3"
    assert not Table(card).offers("challenge B with Agathon", "pass", "pass")
    assert not Table(card, "reserve", to_act="B").offers("use base", "choose A")


@effect("BSG1-153 Viper 762")
def test_viper_762(card: str) -> None:
    game = Table(card, reserve="Savior")
    assert game.ask("challenge B with self", "accept") == "Ace Pilot"
    assert game.play("choose Ace").changes == "Ace Pilot: reserve; self: +3, reserve; B: -6"
    assert not Table(card).offers("challenge B with Viper 113")


@effect(
    ("BSG1-161 Ordnance Freighter", "S2", "Viper 2220", "Raptor 478"),
    ("BSG1-174 Supply Freighter", "L2", "Viper 1026", "Viper 2220"),
    ("BSG1-175 Troop Freighter", "P2", "Raptor 478", "Viper 1026"),
)
def test_a_freighter_adds_a_resource(card: str, stack: str, unit: str, other: str) -> None:
    seat = {"stacks": f"exhausted base; {stack}", "hand": f"{unit}; {other}; Viper 315; Viper 1104; Instigator"}
    game = Table(card, **seat)
    assert len(game.moves("play")) == 1
    assert game.act(f"play {unit}").changes == f"self: reserve; {stack}: exhausted; {unit}: reserve"
    assert not Table(card, "reserve", **seat).moves("play")
    assert not Table(card, stacks="exhausted base", hand="Crackdown; Advanced Planning; Outmaneuvered").moves("play")


@effect("BSG1-172 Skirmishing", "BSG2-094 Tracker")
def test_a_challenger_is_sacrificed_afterwards(card: str) -> None:
    game = Table(card, persistent="Flight School; Misdirection")
    assert not game.offers("challenge B with self", "pass", "pass")
    assert game.changes == "self: discarded; B: -4"
    challenger = "Viper 442" if card == "BSG1-172" else "Colonel"
    game = Table(card, to_act="B").play(f"challenge A with {challenger}", "defend with self")
    assert game.changes == f"self: reserve; {challenger}: discarded"
    game = Table(card, phase="cylon").play("challenge B's threat with self")
    assert game.changes == "self: discarded; B's spare: discarded; A: +2"


@effect("BSG2-113 Prisoner Of The Cylons")
def test_the_prisoner_gains_by_his_defeat(card: str) -> None:
    assert Table(card).play("challenge B with self", "defend with Husker").influence == (12, 10)
    assert Table(card).play("challenge B with Agathon", "defend with Husker").influence == (10, 10)
    assert Table(card, alert="Survivor").play("use Survivor", "choose self").influence == (10, 10)
    assert Table(card, exhausted=True, stacks=RICH, hand="Left Behind").play("play Left").influence == (10, 10)


@effect("BSG2-121 Seductress")
def test_the_seductress_helps_an_undefended_personnel(card: str) -> None:
    assert (
        Table(card).play("challenge B with Agathon", "accept").changes == "self: reserve; Agathon: +2, reserve; B: -4"
    )
    assert Table(card, to_act="B").play("challenge A with Husker", "A: accept").influence == (4, 10)
    assert not Table(card).offers("challenge B with Viper 113")
    assert not Table(card).offers("challenge B with Agathon", "defend with Husker")
    assert not Table(card, phase="cylon").offers("challenge B's threat with Agathon")


@effect("BSG2-153 Nuclear")
def test_the_nuclear_raider_defeats_an_asset_when_it_wins(card: str) -> None:
    game = Table(card, stacks="P1", deck="Stims", b=Seat(stacks="L1; S2"))
    assert game.ask("challenge B with self", "defend with Viper 442", "pass", "pass") == "P1; B's L1"
    assert game.act("choose L1").changes == "self: reserve; Stims: discarded; Viper 442: discarded; B's L1: discarded"
    assert Table(card, stacks="P1", phase="cylon").play("challenge B's threat with self").a.stacks == "base"
    assert Table(card, stacks="P1").play("challenge B with self").changes == "self: reserve; B: -2"
    assert Table(card, stacks="P1").play("challenge B with self", "defend with Husker").a.stacks == "base; P1"


@effect("BSG2-154 Trojan Horse")
def test_the_trojan_horse_fills_two_slots_of_a_cylon_mission(card: str) -> None:
    game = Table(card, "reserve", crowd=False, alert="Cylon Ambush; Overtime")
    assert game.moves("resolve") == {"resolve Cylon Ambush"}
    assert game.act("resolve Ambush").changes == "self: discarded; Ambush: persistent"


@effect("BSG2-161 Raptor 432")
def test_raptor_432(card: str) -> None:
    game = Table(card, "hand", stacks="L3", to_act="B").act("challenge A with Viper 442", "accept", "defend with self")
    assert game.changes == "self: reserve; L3: exhausted"
    assert game.play().changes == "self: discarded; L3: exhausted; Viper 442: reserve"
    assert not Table(card, "hand", to_act="B").offers("challenge A with Husker")
    assert not Table(card, "hand", stacks="L2", to_act="B").offers("challenge A with Viper 442")
    assert not Table(card, "reserve", stacks="L3", to_act="B").offers("challenge A with Viper 442")
    assert not Table(card, "hand").offers("challenge B with Viper 113")
