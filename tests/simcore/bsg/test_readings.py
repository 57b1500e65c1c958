"""The rules and options that no worked case reaches."""

import pytest

from evenkeel.simcore.bsg.knowledge import determinize

from .positions import FORCE_ATTACK, RICH, Position, Seat

TIGH = "Saul Tigh, Colonial Colonel"
VIPER_TEXT = "cards.BSG1-147.effect"
FIRE_SUPPORT_TEXT = "cards.BSG1-027.effect"


def test_an_exhausted_challenger_loses_its_printed_keywords() -> None:
    game = Position(Seat(alert="Colonial Commander"), Seat(stacks=RICH, hand="To The Victor"))
    game.start("challenge B with Adama", "B: play To The Victor", "choose Adama").reach("A: pass")
    assert not game.has("Adama", "Manipulate")
    assert game.play().influence == (10, 6)
    assert game.next_turn().has("Adama", "Manipulate")


def test_an_exhausted_unit_keeps_a_granted_keyword() -> None:
    assert Position(Seat(alert=f"exhausted {TIGH}", linked="Blackmail on Tigh")).has("Tigh", "Manipulate")


def test_the_later_of_a_continuous_grant_and_a_strip_wins() -> None:
    changes = {VIPER_TEXT: "static: grant(all(personnel),Cylon)"}
    seat = Seat(alert=f"Viper 113; {TIGH}", stacks=RICH + "; S3", hand="Everyone's Green; Viper 113")
    game = Position(seat, changes=changes).play("play Green")
    assert not game.has("Tigh", "Cylon")
    assert game.play("B: pass", "play Viper 113").has("Tigh", "Cylon")


@pytest.mark.parametrize(
    ("changes", "moves"),
    [
        ({FIRE_SUPPORT_TEXT: "play: ongoing@phase{grant(all(personnel),Cylon)}"}, "play Fire Support"),
        ({"cards.BSG1-061.effect": "static: grant(all(personnel),Cylon)"}, "resolve CAG"),
    ],
)
def test_continuous_text_that_starts_later_beats_a_strip(changes: dict[str, str], moves: str) -> None:
    seat = Seat(alert=f"CAG; {TIGH}; Hell Of A Pilot", stacks=RICH + "; S2", hand="Everyone's Green; Fire Support")
    game = Position(seat, changes=changes).play("play Green")
    assert not game.has("Boomer", "Cylon")
    assert game.play("B: pass", moves).has("Boomer", "Cylon")


@pytest.mark.parametrize(("flipped", "influence"), [("card", 12), ("card[!mine]", 11), ("card[mine]", 10)])
def test_a_value_revealed_for_a_threat_is_nobodys_own(flipped: str, influence: int) -> None:
    game = Position(
        Seat(alert=TIGH, reserve=FORCE_ATTACK, deck="Viper 229"),
        Seat(reserve="Viper 113"),
        phase="cylon",
        changes={VIPER_TEXT: f"on(flipped({flipped})): gain(you,1)"},
    )
    assert game.play("challenge Viper 229 with Tigh").b.influence == influence


@pytest.mark.parametrize(("limit", "can_resolve"), [("turn", False), ("phase", True)])
def test_the_mission_limit_after_false_peace(limit: str, can_resolve: bool) -> None:
    alert = f"False Peace; Shuttle Diplomacy; {TIGH}; Hunting Raider; Hell Of A Pilot"
    game = Position(Seat(alert=alert), mission_limit=limit).play("resolve False Peace")
    assert (game.phase, game.state.turn, game.can("resolve Diplomacy")) == ("execution", 1, can_resolve)


@pytest.mark.parametrize(("tie", "firsts"), [("keep", {"B"}), ("random", {"A", "B"})])
def test_a_tie_for_first_player(tie: str, firsts: set[str]) -> None:
    seats = Seat(), Seat(), Seat(influence=11)
    assert {Position(*seats, first="B", seed=seed, first_player_tie=tie).first for seed in range(12)} == firsts


def test_a_number_too_large_for_its_field_is_a_fault() -> None:
    with pytest.raises(AssertionError, match="fault"):
        Position(
            Seat(alert="Viper 113", hand="40 CAG"), changes={VIPER_TEXT: "static: power(self,99*count(card[hand]))"}
        )


def test_others_lose_track_of_top_cards_that_a_player_can_reorder() -> None:
    game = Position(Seat(stacks=RICH, hand="Under Arrest"), Seat(base="Celestra", alert=TIGH))
    assert game.play("play Under Arrest").seen_by("Tigh") == "AB"
    assert game.play("use base", "choose Tigh").seen_by("Tigh") == "B"


def supplies_sampled(game: Position) -> set[str]:
    sampled = set()
    for key in range(16):
        determinize(game.state, 0, key)
        sampled.add(game.b.supplies[0])
    return sampled


def test_a_reshuffle_does_not_give_away_which_card_became_a_supply_card() -> None:
    game = Position(Seat(), Seat(hand="Viper 113", discard_pile="2 Viper 229", filler=0), phase="ready")
    game.play("A: decline", "B: supply Viper 113")
    assert supplies_sampled(game) == {"Colonial Viper 113", "Colonial Viper 229"}


def test_a_reshuffled_deck_is_known_to_hold_just_the_discard_pile() -> None:
    game = Position(Seat(), Seat(stacks="base+1", discard_pile="4 Viper 229", filler=0), phase="ready")
    game.play("A: decline", "B: supply Viper 229")
    for key in range(8):
        determinize(game.state, 0, key)
        assert game.b.deck == "2 Viper 229"
