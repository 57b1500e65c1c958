"""The Persistent and Link missions of both sets."""

import pytest

from ..positions import RICH, Seat
from .tables import PRINTED, SPARE, Table, effect

KEYWORDS = {key: card.keywords[0] for key, card in PRINTED.items() if getattr(card, "resolve", "") and card.keywords}
MORE = "Sharpshooter; Hadrian, Investigator; Huntress; Hunting Raider"
"""With these, the crowd meets every requirement."""


@pytest.mark.parametrize("card", KEYWORDS)
def test_it_does_nothing_until_it_is_resolved_and_then_stays(card: str) -> None:
    game = Table(card, "alert", alert=MORE)
    assert (game.changes, game.can("use self")) == ("", False)
    if KEYWORDS[card] == "Persistent":
        assert game.act("resolve self").a.persistent == PRINTED[card].name
    else:
        kind = KEYWORDS[card].removeprefix("Link(").removesuffix(")")
        assert game.ask("resolve self") == f"all {kind}"
        assert game.act("choose Viper 442" if kind == "ship" else "choose Husker").a.linked == PRINTED[card].name


@effect(
    ("BSG1-061 CAG", "", "all ship mine: +1"),
    ("BSG1-075 Loadout", "", "all unit Fighter: +1"),
    ("BSG1-085 Persistent Assault", "", "fleet: -2"),
    ("BSG1-093 Stern Leadership", "", "all unit Pilot: +1"),
    ("BSG2-048 Blackmail", "Agathon", "Agathon: +Manipulate"),
    ("BSG2-049 Caprican Ideals", "", "all unit Civilian: +1"),
    ("BSG2-050 Caprican Supplies", "Refugee", "Refugee: +1"),
    ("BSG2-052 Coming Out", "", "fleet: +4"),
    ("BSG2-054 Through The Hull", "Viper 113", "Viper 113: +Scramble"),
    ("BSG2-057 Damning Evidence", "B's Husker", "Husker: no declare_challenge"),
    ("BSG2-058 Deck Crew", "Viper 229", "Viper 229: +1"),
    ("BSG2-065 Instant Acclaim", "B's Husker", "Husker: +1"),
    ("BSG2-067 Marine Assault", "Viper 113", "Viper 113: +Scramble"),
    ("BSG2-072 Raider Swarm", "B's Viper 442", "Viper 442: no declare_challenge"),
    ("BSG2-073 Ram The Ship", "", "all ship mine: +Scramble"),
    ("BSG2-075 Sam Battery", "", "all personnel mine !Scramble: +Scramble"),
    ("BSG2-080 To Your Ships", "Agathon", "Agathon: +Scramble"),
)
def test_continuous_text(card: str, host: str, effects: str) -> None:
    assert Table(card, host=host).changes == effects
    assert Table(card, host=host, exhausted=True).changes == ""


@effect(
    ("BSG2-055 Cylon Ambush", "", "spare: +1; B's spare: +1"),
    ("BSG2-060 Explosive Rounds", "Viper 113", "Viper 113: +2"),
    ("BSG2-068 Warning", "Agathon", "Agathon: +2"),
    ("BSG2-076 Teamwork", "Viper 113", "Viper 113: +2"),
)
def test_continuous_text_for_the_cylon_phase(card: str, host: str, effects: str) -> None:
    game = Table(card, host=host)
    assert game.changes == ""
    assert game.end_phase().effects == effects


@effect(
    ("BSG2-045 Are You Alive", "Agathon", "all unit", "Husker", "Husker: -2"),
    ("BSG2-051 Clear Your Heads", "Viper 113", "all mission", "Suspicions", "Suspicions: exhausted"),
    ("BSG2-063 In Love", "Agathon", "all unit Cylon", "Assassin", "Assassin: alert"),
    ("BSG2-070 Plan B", "Agathon", "all mission alert/reserve", "Overtime", "Overtime: alert"),
    ("BSG2-082 Viral Warfare", "Viper 113", "A; B", "B", "Fury: discarded"),
)
def test_committing_the_host(card: str, host: str, targets: str, choice: str, changes: str) -> None:
    game = Table(card, host=host, b=Seat(hand="Fury"))
    assert game.ask("use self") == targets
    assert game.act(f"choose {choice}", "B: pass").changes == f"{host}: reserve; {changes}"
    assert not game.can("use self")
    assert game.end_phase().effects == ""
    game = Table(card, host="B's Viper 442" if "Viper" in host else "B's Husker")
    assert (game.can("use self"), game.act("pass").can("use self")) == (False, False)


@effect("BSG2-082 Viral Warfare")
def test_viral_warfare_takes_one_card_of_the_victims_choice(card: str) -> None:
    game = Table(card, host="Viper 113", b=Seat(hand="Fury; Stims")).act("use self", "choose B", "B: choose Fury")
    assert game.b.hand == "Stims"


@effect("BSG1-063 Air Patrol")
def test_combat_air_patrol(card: str) -> None:
    game = Table(card, alert="Maverick", reserve="Savior")
    assert game.ask("use self") == "Ace Pilot; Maverick"
    assert game.act("choose Ace", "B: pass", "use self").changes == "Ace Pilot: reserve; Maverick: reserve; A: +2"


@effect("BSG1-064 Difference")
def test_difference_of_opinion(card: str) -> None:
    game = Table(card, to_act="B", c=Seat()).play("challenge A with Husker")
    assert game.changes == "B's base: exhausted; Husker: reserve; A: -4"
    assert game.play("C: pass").play("A: challenge B with Agathon").a.stacks == "base"
    assert (game.can("challenge A with Colonel"), game.can("challenge C with Colonel")) == (False, True)
    assert not Table(card, to_act="B", persistent=card).moves("challenge")
    assert Table(card, phase="cylon", b=Seat(stacks="exhausted base")).act("pass").moves("challenge")


@effect("BSG1-065 Dradis Contact")
def test_dradis_contact(card: str) -> None:
    game = Table(
        card, stacks=RICH, hand="Standoff; Full Disclosure; Protector", b=Seat(stacks=RICH, hand="Full Disclosure")
    )
    assert game.act("play Disclosure", "accept").influence == (11, 10)
    assert (game.offers("B: play Disclosure"), game.influence) == (False, (11, 10))
    assert not Table(card, stacks=RICH, hand="Protector").offers("play Protector")


@effect(
    ("BSG1-068 Flight School", "", ("Viper 113", "Viper 442"), ("Agathon", "Husker"), "self: discarded"),
    ("BSG1-081 Misdirection", "", ("Agathon", "Husker"), ("Viper 113", "Viper 442"), "self: discarded"),
    (
        "BSG2-047 Beyond Insane",
        "Viper 229",
        ("Agathon", "Husker"),
        ("Viper 113", "Viper 442"),
        "self: discarded; Viper 229: discarded",
    ),
)
def test_a_defeat_is_prevented(card: str, host: str, saved: tuple[str, str], lost: tuple[str, str], cost: str) -> None:
    game = Table(card, host=host).play(f"challenge B with {saved[0]}", f"defend with {saved[1]}", "accept")
    assert game.changes == f"{saved[1]}: reserve; {cost}"
    for mine, theirs in (lost, ("Overseer", "Society"), ("Squadron", "Viper 442")):
        game = Table(card, host=host, alert="Squadron 800")
        assert not game.offers(f"challenge B with {mine}", f"defend with {theirs}", "pass", "pass")


@effect("BSG2-047 Beyond Insane")
def test_beyond_insane_cannot_give_up_an_opponents_ship(card: str) -> None:
    game = Table(card, host="B's Viper 442")
    assert not game.offers("challenge B with Agathon", "defend with Husker", "pass", "pass")


@effect(("BSG1-071 Has A Plan", "Accused", "+4"), ("BSG1-071 Has A Plan", "Fury", "+3"))
def test_god_has_a_plan(card: str, top: str, bonus: str) -> None:
    seat = {"stacks": RICH, "hand": "Power Of Prayer", "deck": top}
    game = Table(card, b=Seat(**seat), **seat).act("play Prayer", "choose Agathon", "B: play Prayer", "choose Husker")
    assert game.effects == f"Agathon: {bonus}; Husker: +3"


@effect("BSG1-076 Quorum")
def test_interim_quorum(card: str) -> None:
    game = Table(card)
    assert game.ask("use self") == "Council"
    assert game.ask("choose Council") == "all personnel !Politician; Sagittaron"
    assert game.act("choose Agathon").changes == "Council: reserve, exhausted; Agathon: +3"
    assert not Table(card, crowd=False, alert="Council Member").can("use self")


@effect("BSG1-082 Multiple Contacts")
def test_multiple_contacts(card: str) -> None:
    game = Table(card, crowd=False).next_turn()
    assert (game.a.hand, game.b.hand) == (f"3 {SPARE}", f"2 {SPARE}")
    assert Table(card, crowd=False, exhausted=True).next_turn().a.hand == f"2 {SPARE}"


@effect("BSG1-096 See You Again")
def test_well_see_you_again(card: str) -> None:
    game = Table(card, stacks=RICH, hand="Tour Guide; Protector", b=Seat(stacks=RICH, hand="Saboteur"))
    game.act("play Guide", "B: play Saboteur", "A: play Protector")
    assert (
        game.changes == "Tour Guide: reserve; Saboteur: reserve; Hell Of: covered; Protector: alert; Agathon: covered"
    )


@effect("BSG2-053 Critical Component")
def test_critical_component(card: str) -> None:
    game = Table(card, stacks="P2; S2; L1; exhausted L3", hand="Viper 315; Viper 670", b=Seat(stacks="L2"))
    assert game.ask("use self") == "P2; S2"
    assert game.act("choose P2").moves("play") == {"play Colonial Viper 315"}
    assert game.act("A: play Viper").changes == "self: exhausted; P2: exhausted; S2: exhausted; Viper 315: reserve"
    assert game.to_act == "B"


@effect("BSG2-074 Still")
def test_rudimentary_still(card: str) -> None:
    game = Table(card, host="Agathon", stacks="S2; exhausted L3", hand="Viper 2220; Viper 315")
    assert game.ask("use self") == "base; S2"
    assert game.act("choose base").moves("play") == {"play Colonial Viper 2220"}
    assert game.act("A: play Viper").changes == "Agathon: reserve; base: exhausted; S2: exhausted; Viper 2220: reserve"
    assert game.to_act == "B"
    assert not Table(card, host="Agathon").act("challenge B with Overseer").can("use self")


@effect("BSG2-056 Cylon Betrayal")
def test_cylon_betrayal(card: str) -> None:
    game = Table(card, b=Seat(influence=15))
    assert game.ask("use self") == "A; B"
    assert game.act("choose B").changes == "self: discarded"
    assert (game.end_phase().first, game.to_act, game.next_turn().first) == ("B", "B", "A")
    game = Table(card, phase="cylon", b=Seat(influence=15))
    game.play("challenge B's threat with Agathon", "use self", "choose B").next_turn()
    assert (game.end_phase().end_phase().phase, game.first) == ("cylon", "A")


@effect("BSG2-059 Drawing Strength")
def test_drawing_strength_from_loss(card: str) -> None:
    def influence_after(phase: str, *moves: str) -> int:
        game = Table(card, host="Viper 229", phase=phase, stacks=RICH, hand="Left Behind", b=Seat(deck="Angry"))
        return game.play(*moves).a.influence

    assert influence_after("cylon", "challenge threat Angry with Agathon") == 12
    assert influence_after("cylon", "challenge threat Angry with Viper 113") == 10
    assert influence_after("cylon", "challenge threat Angry with Agathon", "play Left Behind") == 10
    assert influence_after("cylon", "pass", "B: challenge threat Angry with Society") == 9
    assert influence_after("execution", "challenge B with Agathon", "defend with Husker") == 10


@effect(
    ("BSG2-062 Hero", "Agathon", "Sick Bay", "Agathon", (12, 10)),
    ("BSG2-062 Hero", "B's Husker", "Under Arrest", "Husker", (10, 12)),
    ("BSG2-062 Hero", "Buccaneer", "Ghost Town", "", (12, 10)),
    ("BSG2-062 Hero", "Agathon", "Sick Bay", "Husker", (10, 10)),
    ("BSG2-062 Hero", "Agathon", "Tribunal Is Over", "Hero", (10, 10)),
)
def test_hero_to_the_end(card: str, host: str, event: str, choice: str, influence: tuple[int, int]) -> None:
    game = Table(card, host=host, stacks=RICH, hand=event).act(
        f"play {event}", *([f"choose {choice}"] if choice else [])
    )
    assert game.influence == influence


@effect("BSG2-064 Independent Tribunal")
def test_independent_tribunal(card: str) -> None:
    game = Table(card, host="Agathon", b=Seat(linked="Instant Acclaim on Sagittaron")).start("challenge B with Agathon")
    units = ("Husker", "Colonel", "Sagittaron", "Scientist", "Society")
    assert [game.can(f"defend with {unit}") for unit in units] == [True, True, True, False, False]
    assert Table(card, host="Agathon").start("challenge B with Buccaneer").can("defend with Society")


@effect("BSG2-066 Last Word")
def test_last_word(card: str) -> None:
    game = Table(card, host="Overseer", to_act="B", deck="Stims")
    assert game.play("challenge A with Society", "defend with Overseer").influence == (14, 10)
    game = Table(card, host="Overseer", to_act="B")
    assert game.play("challenge A with Society", "defend with Agathon").influence == (10, 10)
    assert Table(card, host="Overseer").play("challenge B with Overseer", "defend with Society").influence == (10, 10)


@effect("BSG2-069 But The Rain")
def test_nothing_but_the_rain(card: str) -> None:
    for unit, influence in (("Overseer", 13), ("Agathon", 12)):
        game = Table(card, host="Overseer", phase="cylon")
        assert game.play(f"challenge B's threat with {unit}").influence == (influence, 10)
    assert Table(card, host="Overseer").play("challenge B with Overseer", "defend with Society").influence == (10, 10)


@effect("BSG2-071 Prophetic Visions")
def test_prophetic_visions(card: str) -> None:
    game = Table(card, host="Agathon", b=Seat(deck="Fury; Stims; Angry"))
    assert game.ask("use self") == "A; B"
    assert game.ask("choose B") == "Fury; Stims"
    assert game.act("A: choose Fury").changes == "Agathon: reserve"
    assert (game.b.top(2), game.b.bottom(1), game.seen_by("Stims")) == ("Stims; Angry", "Fury", "A")


@effect("BSG2-079 Noose")
def test_tightening_the_noose(card: str) -> None:
    game = Table(card, alert="Hand Of God", hand="Fury; Stims", b=Seat(alert="Colonial President"))
    game.act("resolve Hand", "choose Fury", "choose Stims", "B: use President")
    assert (game.a.hand, game.b.hand, game.b.discard_pile) == (f"2 {SPARE}", "", SPARE)
    assert game.next_turn().act().b.hand == f"2 {SPARE}"


@effect("BSG2-079 Noose")
def test_every_noose_answers_every_card_of_a_long_draw(card: str) -> None:
    game = Table(card, crowd=False, persistent=f"3 {card}", hand=f"Reformat; 20 {SPARE}", stacks="L1; S1", filler=20)
    game.act("play Reformat", *["choose spare"] * 20)
    assert (game.a.hand, game.a.deck, game.to_act) == ("", "", "B")


@effect("BSG2-081 Trust The Lords")
def test_trust_the_lords_of_kobol(card: str) -> None:
    game = Table(card, host="Council")
    assert game.ask("use self") == "all unit"
    assert game.act("choose Agathon").changes == "Council: reserve"
    game.play("B: pass", "challenge B with Agathon", "defend with Colonel")
    assert (game.changes, len(game.a.deck)) == ("Council: reserve; Agathon: +3, reserve; Colonel: discarded", 10)
    game = Table(card, host="Council").play("use self", "choose Agathon", "B: pass")
    assert "Agathon" in game.play("challenge B with Agathon", "defend with Husker").a.discard_pile
