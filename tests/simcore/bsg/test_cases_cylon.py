"""The worked cases for the Cylon phase."""

import pytest

from evenkeel.simcore.bsg.table import ready

from .positions import FORCE_ATTACK, Position, Seat

TIGH = "Saul Tigh, Colonial Colonel"
SHUTTLE = "Colonial Shuttle"


@pytest.mark.parametrize(
    ("seat", "levels", "by_default", "as_published"),
    [
        (Seat(alert="Viper 229"), (10, 11), False, False),
        (Seat(alert="Viper 442"), (11, 11), True, False),
        (Seat(alert="Squadron 800"), (12, 11), True, True),
        (Seat(alert="Viper 442", reserve="Master-At-Arms"), (11, 12), False, False),
    ],
)
def test_gc33_the_attack_test(seat: Seat, levels: tuple[int, int], by_default: bool, as_published: bool) -> None:
    for on_equal, attacks in ((True, by_default), (False, as_published)):
        game = Position(Seat(reserve="2 Squadron 800"), seat, phase="cylon", attack_on_equal=on_equal)
        assert (game.threat_level, game.fleet_defense) == levels
        assert (game.state.stats.attacks, len(game.a.deck), len(game.b.deck)) == (attacks, 10 - attacks, 10 - attacks)


def test_gc34_what_counts_towards_the_threat_level() -> None:
    game = Position(
        Seat(alert="Commander Air Group / Ace Pilot; exhausted Squadron 800", reserve="Suspicions", stacks="Viper 442"),
        Seat(alert="Viper 442", reserve="Boomer, Saboteur", stacks="exhausted base"),
        phase="cylon",
    )
    assert (game.threat_level, game.fleet_defense, game.state.stats.attacks) == (10, 11, 0)


def test_gc35_a_jump() -> None:
    seats = Seat(reserve=FORCE_ATTACK, stacks="base+1; L1; S2", deck="Boomer, Saboteur"), Seat(deck="Accused")
    game = Position(*seats, phase="cylon")
    choices = {"sacrifice Luxury Liner from base", "sacrifice L1", "sacrifice Luxury Liner from S2"}
    assert (game.influence, game.moves()) == ((9, 9), choices)
    game.play("sacrifice L1")
    assert (game.phase, game.influence) == ("turn over", (9, 9))
    assert (game.a.discard_pile, game.a.stacks) == ("Boomer; Heavy Transport", "base+1; S2")
    assert (game.b.discard_pile, game.b.stacks) == ("Accused", "base")
    game = Position(*seats, phase="cylon", jump_takes_supplied_asset=True)
    assert game.moves() == choices | {"sacrifice S2"}
    assert (game.play("sacrifice S2").a.stacks, len(game.a.discard_pile)) == ("base+1; L1", 3)


def test_gc36_beating_a_threat_with_two_players() -> None:
    game = Position(
        Seat(reserve=FORCE_ATTACK, alert="Viper 442", deck="Nuclear-Armed Raider; Viper 229"),
        Seat(deck=f"2 {SHUTTLE}"),
        phase="cylon",
    )
    assert (game.power("Raider"), game.power("Viper 442"), game.b.discard_pile) == (4, 2, SHUTTLE)
    game.play("challenge Raider with Viper")
    assert "Viper 442" in game.a.reserve
    assert (game.phase, game.influence) == ("turn over", (12, 10))
    assert len(game.a.discard_pile) == len(game.b.discard_pile) == 2


def test_gc37_losing_to_a_threat_and_paying_for_each_pass() -> None:
    game = Position(
        Seat(reserve=FORCE_ATTACK, deck="Viper 442; Viper 113"),
        Seat(alert=TIGH, deck=f"Viper 229; {SHUTTLE}"),
        phase="cylon",
    )
    game.play("A: pass", "B: challenge Viper 442 with Tigh")
    assert (game.b.alert, game.a.threat) == ("", "Viper 442")
    game.play("A: pass", "B: pass")
    assert (game.phase, game.influence) == ("turn over", (8, 9))
    assert (len(game.a.discard_pile), len(game.b.discard_pile)) == (2, 3)


def test_gc38_abilities_in_a_challenge_against_a_threat() -> None:
    game = Position(
        Seat(base="BS-75", reserve=FORCE_ATTACK, alert="Dradis Operator", deck="Squadron 800; Hunting Raider"),
        Seat(deck=f"{SHUTTLE}; Viper 113"),
        phase="cylon",
    )
    assert (game.threat_level, game.fleet_defense, game.moves("use")) == (14, 12, set())
    game.start("challenge Squadron with Dee", "A: use base", "B: use base", "choose A")
    assert (game.a.influence, game.power("Dee")) == (9, 6)
    assert game.play().influence == (11, 10)


def test_gc39_threat_rounds() -> None:
    game = Position(
        Seat(reserve="4 Squadron 800", alert="Viper 442", deck=f"Viper 229; {SHUTTLE}"),
        Seat(influence=8, alert=TIGH, deck=f"Viper 113; {SHUTTLE}; Viper 229"),
        Seat(influence=9, deck=f"{SHUTTLE}; Viper 113"),
        phase="cylon",
    )
    assert (game.first, game.c.discard_pile) == ("B", SHUTTLE)
    game.play("B: challenge Viper 229 with Tigh").play("C: pass", "A: challenge Viper 113 with Viper 442")
    assert (game.phase, game.influence, game.c.discard_pile) == ("turn over", (11, 9, 8), "Shuttle; Viper 113")


def test_gc40_boundary_and_jump() -> None:
    def attack(last_threat: str, on_equal: bool = True) -> Position:
        return Position(
            Seat(stacks="base+1", reserve="4 Squadron 800", deck="Hunting Raider"),
            Seat(stacks="base+1", reserve="Viper 442", deck="Hell Of A Pilot"),
            Seat(stacks="base+1", deck="Cylon Missile Battery"),
            Seat(stacks="base+1", deck=last_threat),
            phase="cylon",
            attack_on_equal=on_equal,
        ).play()

    game = attack("Accused", on_equal=False)
    assert [(game[seat].stacks, game[seat].discard_pile) for seat in "ABCD"] == [("base+1", "")] * 4
    game = attack("Accused")
    assert (game.threat_level, game.fleet_defense, game.influence) == (19, 19, (10,) * 4)
    assert [(game[seat].stacks, len(game[seat].discard_pile)) for seat in "ABCD"] == [("base", 3)] * 4
    game = attack("Viper 113")
    assert [game.power(f"{seat}'s threat") for seat in "ABCD"] == [3, 2, 3, 1]
    assert game.end_phase().influence == (9,) * 4
    assert [len(game[seat].discard_pile) for seat in "ABCD"] == [2] * 4


def test_gc41_is_the_base_an_asset() -> None:
    seats = Seat(reserve=FORCE_ATTACK, deck="Centurion Guardian"), Seat(stacks="L1", deck="Viper 113")
    game = Position(*seats, phase="cylon").play()
    assert (game.a.stacks, game.to_act, game.moves()) == ("exhausted base", "B", {"choose base", "choose L1"})
    assert game.play("choose base").fleet_defense == 11
    game = Position(*seats, phase="cylon", base_counts_as_asset=False).play()
    assert (game.a.stacks, game.b.stacks) == ("base", "base; exhausted L1")


@pytest.mark.parametrize(("counted", "reward"), [("starting", 1), ("live", 2)])
def test_gc42_elimination_lowers_fleet_defence(counted: str, reward: int) -> None:
    game = Position(
        Seat(alert=TIGH, reserve="2 Squadron 800", deck="Viper 113"),
        Seat(reserve="Viper 113", deck="Viper 113"),
        Seat(influence=3),
        cylon_reward_by=counted,
    )
    assert (game.threat_level, game.fleet_defense) == (11, 15)
    game.play("challenge C with Tigh").play("B: pass", "A: pass")
    assert (game.phase, game.threat_level, game.fleet_defense) == ("cylon", 11, 11)
    assert game.a.threat == game.b.threat == "Viper 113"
    ready(game.state, game.card("Tigh"))  # The case leaves nobody an alert unit to beat a threat with.
    game.begin()
    game.play("A: challenge B's threat with Tigh")
    assert game.a.influence == 10 + reward
