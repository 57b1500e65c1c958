"""The worked cases for set-up, the Ready phase, paying and playing."""

from collections import Counter

from evenkeel.simcore.bsg.data.components import shipped_components
from evenkeel.simcore.bsg.data.plans import Entry, make_plan
from evenkeel.simcore.bsg.decks.legality import reasons_illegal
from evenkeel.simcore.bsg.setup import set_up
from evenkeel.simcore.bsg.state import State
from evenkeel.simcore.model.forward_model import Outcome

from .positions import Position, Seat

TIGH = "Saul Tigh, Colonial Colonel"
SHUTTLE = "Colonial Shuttle"


def test_gc01_deck_legality() -> None:
    components, ace_pilot, celestra = shipped_components(), "BSG1-098", "BSG1-003"
    cards: dict[str, int | str] = {f"BSG1-{number:03}": 4 for number in range(98, 113)}
    deck = cards | {"base": "BSG1-004"}
    assert not reasons_illegal(components, deck)
    for illegal in (deck | {ace_pilot: 3}, deck | {ace_pilot: 5}, deck | {celestra: 1}, cards):
        assert len(reasons_illegal(components, illegal)) == 1


def test_gc02_set_up_and_mulligan() -> None:
    game = Position()
    cards = dict.fromkeys(list(game.components.cards)[90:105], 4)
    decks = [Entry(base, {"base": base, **cards}) for base in ("BSG1-004", "BSG1-007", "BSG1-002")]
    plan = make_plan(game.components, 3, decks)
    for number in range(100):
        game.state = State()
        set_up(game.state, game.rules, plan, 0, number, Outcome())
        if game.influence == (10, 9, 12):
            break
    game.begin()
    assert (game.influence, game.fleet_defense) == ((10, 9, 12), 18)
    first_hand = game.b.hand
    game.play("A: keep", "B: mulligan")
    assert game.b.hand != first_hand
    assert [(len(game[seat].hand), len(game[seat].deck)) for seat in "ABC"] == [(4, 56)] * 3
    game.play("C: keep")
    assert [(len(game[seat].hand), len(game[seat].deck)) for seat in "ABC"] == [(6, 54)] * 3
    game.play("B: decline", "C: decline", "A: decline")


def test_gc03_first_player() -> None:
    seats = Seat(influence=8), Seat(influence=8), Seat()
    game = Position(*seats, first="B").play("B: pass", "C: pass", "A: use base", "choose B")
    assert (game.first, game.influence) == ("B", (8, 9, 10))
    assert game.end_phase().first == "A"
    firsts = Counter(Position(*seats, first="C", seed=seed).first for seed in range(40))
    assert firsts.keys() == {"A", "B"}
    assert 8 <= firsts["A"] <= 32


def test_gc04_readying_comes_before_restoring() -> None:
    reserve = "Viper 113; Press Junket; exhausted Viper 229"
    game = Position(Seat(reserve=reserve, alert=f"exhausted {TIGH}", stacks="exhausted base+1"), phase="ready")
    assert game.a.alert == "Viper 113; Press Junket; Tigh"
    assert (game.a.reserve, game.a.stacks, len(game.a.hand)) == ("Viper 229", "base+1", 2)


def test_gc05_the_resource_step() -> None:
    game = Position(Seat(hand="Presidential Aide", deck="Fire Support; Press Junket"), phase="ready")
    assert game.moves() == {
        "asset Billy Keikeya, Presidential Aide",
        "supply Billy Keikeya, Presidential Aide under base",
        "supply Fire Support under base",
        "supply Press Junket under base",
        "decline",
    }
    game.play("asset Billy")
    assert (game.a.stacks, game.a.influence, game.threat_level) == ("base; P1", 10, 0)
    assert game.to_act == "B"
    assert game.play("B: decline").phase == "execution"


def test_gc06_legal_payments_and_lost_excess() -> None:
    seat = Seat(stacks="L3; L2; L1", hand="Viper 229; Raptor 101; Viper 516")
    game = Position(seat).start("play Viper 229")
    assert game.moves() == {"spend L3", "spend L2"}
    assert game.start("spend L2").moves() == {"spend L1"}
    game = Position(seat).start("play Raptor 101")
    assert game.moves() == {"spend L3", "spend L2"}
    game.play("spend L3", "B: pass")
    assert (game.a.reserve, game.moves("play")) == ("Raptor 101", {"play Colonial Viper 229"})


def test_gc07_the_base_pays_or_acts() -> None:
    seats = Seat(), Seat(stacks="base+1; L2", hand="Cylon Centurion")
    game = Position(*seats, to_act="B").play("play Centurion", "A: pass")
    assert (game.b.stacks, game.b.reserve) == ("exhausted base+1; exhausted L2", "Cylon Centurion")
    assert game.moves() == {"pass"}
    game = Position(*seats, to_act="B").play("use base", "choose A", "A: pass")
    assert (game.a.influence, game.moves(), game.fleet_defense) == (9, {"pass"}, 11)


def test_gc08_freighters_need_a_spent_stack() -> None:
    cards = {"alert": "2 Supply Freighter", "hand": "Viper 229; Raptor 101"}
    game = Position(Seat(stacks="exhausted base; L1", **cards)).play("play Viper 229")
    assert (game.a.stacks, game.a.reserve) == ("exhausted base; exhausted L1", "2 Freighter; Viper 229")
    assert not Position(Seat(stacks="exhausted base; exhausted L1", **cards)).moves("play")


def test_gc09_expedite() -> None:
    hand = f"{SHUTTLE}; Test Of Faith"
    game = Position(Seat(stacks="base+3", hand=hand)).play("play Shuttle", "expedite Faith", "choose A")
    assert (game.a.influence, game.a.reserve, game.a.discard_pile, game.to_act) == (11, SHUTTLE, "Faith", "B")
    game = Position(Seat(stacks="base+3", hand=hand)).play("play Shuttle", "decline")
    assert (game.a.influence, game.a.hand, game.a.reserve, game.to_act) == (10, "Test Of Faith", SHUTTLE, "B")
    assert Position(Seat(stacks="base+2; P1", hand=hand)).start("play Shuttle", "spend base").to_act == "B"


def test_gc10_building_a_unit_stack() -> None:
    ace, commander = "Apollo, Ace Pilot", "Apollo, Commander Air Group"
    game = Position(Seat(alert=ace), Seat(alert=f"exhausted {ace}", stacks="base+2", hand=commander), to_act="B")
    game.play("play Apollo")
    assert (game.a.alert, game.b.alert, game.b.reserve) == (ace, f"{commander} / {ace}", "")
    assert (game.power("B's Apollo"), game.has("B's Apollo", "Scramble"), game.threat_level) == (2, False, 3)
    game.next_turn().play("decline", "decline", "B: raise Ace Pilot")
    assert game.b.alert == f"{ace} / {commander}"


def test_gc11_using_and_losing_a_stack() -> None:
    seats = (
        Seat(alert="Presidential Aide / Press Secretary; Viper 113", stacks="S3", hand="Viper 113", deck=SHUTTLE),
        Seat(alert=TIGH, deck=SHUTTLE),
    )
    game = Position(*seats).play("shed Press Secretary", "B: pass", "challenge B with Billy")
    assert game.influence == (10, 7)
    game = Position(*seats).play("challenge B with Billy", "defend with Tigh")
    assert game.a.discard_pile == "Presidential Aide; Press Secretary; Shuttle"
    game = Position(*seats).play("play Viper")
    assert "Viper 113" in game.a.alert
    assert game.a.reserve == "Viper 113"


def test_gc12_passing() -> None:
    game = Position(Seat(), Seat(), Seat(hand="Press Junket"))
    game.play("A: pass", "B: pass", "C: play Press Junket", "A: pass", "B: pass")
    assert (game.phase, game.c.reserve, game.c.stacks) == ("execution", "Press Junket", "base")
    assert (game.play("C: pass").phase, game.influence) == ("turn over", (10, 10, 10))


def test_gc13_no_legal_target() -> None:
    game = Position(Seat(alert="Press Junket"), Seat(stacks="base+1; Viper 113", hand="Fire Support"), to_act="B")
    assert game.moves() == {"use base", "pass"}
    assert game.start("use base").moves() == {"choose A", "choose B"}


def test_gc14_extra_actions() -> None:
    game = Position(Seat(alert=f"Agent Provocateur; Viper 113; {TIGH}")).play("use Six")
    assert game.a.discard_pile == "Number Six"
    assert game.play("A: challenge B with Viper", "A: pass", "B: pass").influence == (10, 8)
    assert game.play("A: challenge B with Tigh", "A: pass", "B: pass").influence == (10, 5)
    assert game.to_act == "B"


def test_gc28_resolving_and_the_limit() -> None:
    alert = f"Shuttle Diplomacy; Press Junket; {TIGH}"
    game = Position(Seat(alert=f"{alert}; Viper 113"))
    assert game.moves("resolve") == {"resolve Shuttle Diplomacy", "resolve Press Junket"}
    game.play("resolve Diplomacy", "B: pass")
    assert (game.a.influence, game.a.discard_pile) == (13, "Shuttle Diplomacy")
    assert (game.a.alert, game.moves("resolve")) == ("Press Junket; Tigh; Viper", set())
    game = Position(Seat(alert=f"{alert}; Viper 113"), mission_commits_units=True)
    assert game.play("resolve Diplomacy", "commit Tigh").a.reserve == "Tigh; Viper"
    assert not Position(Seat(alert=alert, reserve="Viper 113")).moves("resolve")
    assert not Position(Seat(alert=f"{alert}; exhausted Viper 113")).moves("resolve")


def test_gc29_one_unit_one_slot() -> None:
    assert not Position(Seat(alert="In Love With A Machine; Hell Of A Pilot")).moves("resolve")
    for units in ("Hell Of A Pilot; Hunting Raider", "Hunting Raider; Hell Of A Pilot"):
        game = Position(Seat(alert=f"In Love With A Machine; {units}")).play("resolve Love")
        assert game.state.cards[game.card("In Love")].attached == game.card("Boomer")


def test_gc30_persistent() -> None:
    seats = Seat(alert=f"CAG; {TIGH}", reserve="Viper 113"), Seat(alert="Viper 229")
    game = Position(*seats)
    assert game.threat_level == 6
    game.play("resolve CAG")
    assert (game.a.persistent, game.a.stacks, game.threat_level) == ("CAG", "base", 5)
    assert (game.power("Viper 113"), game.power("Viper 229")) == (3, 2)
    assert game.next_turn().power("Viper 113") == 3
    assert Position(*seats, persistent_missions_add_threat=True).play("resolve CAG").threat_level == 6


def test_gc31_link_on_an_opponents_unit() -> None:
    seats = Seat(alert="Damning Evidence; Hell Of A Pilot", stacks="base+1", hand="Sick Bay"), Seat(alert=TIGH)
    game = Position(*seats).play("resolve Evidence", "choose Tigh")
    assert (game.moves("challenge"), game.threat_level) == (set(), 5)
    game.play("B: pass", "play Sick Bay", "choose Tigh")
    assert (game.b.hand, game.a.discard_pile) == (TIGH, "Damning Evidence; Sick Bay")
    game = Position(*seats, linked_missions_add_threat=False).play("resolve Evidence", "choose Tigh")
    assert game.threat_level == 4
    assert game.start("B: pass", "challenge B with Boomer").can("defend with Tigh")


def test_gc32_reshuffling() -> None:
    game = Position(Seat(filler=1, discard_pile="5 Viper 113"), phase="ready")
    assert (game.a.hand, len(game.a.deck), game.a.discard_pile) == ("Luxury Liner; Viper 113", 4, "")
    game = Position(Seat(filler=2, discard_pile="5 Viper 113"), phase="ready")
    assert (len(game.a.deck), len(game.a.discard_pile)) == (0, 5)
    game = Position(Seat(alert="Viper 113", deck=SHUTTLE), Seat(alert="Viper 442", filler=0))
    game.play("challenge B with Viper", "defend with Viper")
    assert (game.b.discard_pile, game.influence) == ("Viper 442", (10, 10))
