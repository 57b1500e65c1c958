"""The cards with routines of their own, and the triggers that are hardest to get in order."""

from ..positions import FORCE_ATTACK, RICH, Position, Seat

TIGH = "Saul Tigh, Colonial Colonel"
SHUTTLE = "Colonial Shuttle"


def test_networked_computers_repeats_a_tie() -> None:
    game = Position(
        Seat(stacks=RICH, hand="Networked Computers", deck=f"Viper 113; {SHUTTLE}"),
        Seat(deck="Viper 113; Viper 229"),
    )
    assert game.play("play Networked", "B: choose Viper 229").b.hand == "Viper 229"


def test_meet_the_new_boss_needs_equal_power() -> None:
    seat = Seat(alert="Meet The New Boss; Refugee; Karl Agathon", hand=f"Ace Pilot; {TIGH}")
    game = Position(seat).play("resolve Boss")
    assert (game.a.alert, game.a.hand) == ("Refugee; Apollo", "Tigh; Helo")


def test_well_see_you_again_keeps_cylons_apart() -> None:
    game = Position(Seat(persistent="See You Again", alert="Hell Of A Pilot", stacks=RICH, hand="Saboteur"))
    assert (game.play("play Boomer").a.alert, game.a.reserve) == ("Hell Of A Pilot", "Saboteur")


def test_double_trouble_takes_the_top_card_and_leaves_the_link() -> None:
    seat = Seat(alert="Saboteur / Hell Of A Pilot", linked="Blackmail on Boomer", stacks=RICH, hand="Double Trouble")
    game = Position(seat).play("play Double", "choose Saboteur", "choose Saboteur")
    assert (game.a.alert, game.a.reserve) == ("Hell Of A Pilot", "Saboteur")
    assert (game.has("Hell Of A Pilot", "Manipulate"), game.has("Saboteur", "Manipulate")) == (True, False)


def test_blockading_base_star_spares_a_player_the_red_text() -> None:
    game = Position(Seat(base="Blockading", reserve=FORCE_ATTACK), Seat(deck="Saboteur"), phase="cylon")
    assert game.play("accept", "choose Boomer", "choose A").influence == (10, 9)


def test_cylon_betrayal_names_the_first_player() -> None:
    game = Position(Seat(persistent="Cylon Betrayal"), Seat(influence=12)).play("use Betrayal", "choose B")
    assert game.end_phase().first == "B"


def test_false_peace_adds_two_phases() -> None:
    seat = Seat(alert="False Peace; Hell Of A Pilot; Cruising Heavy Raider; Press Junket")
    for limit, may_resolve in (("turn", False), ("phase", True)):
        game = Position(seat, mission_limit=limit).play("resolve False Peace")
        assert (game.phase, game.state.phases, game.can("resolve Junket")) == ("execution", 3, may_resolve)
        assert game.end_phase().phase == "turn over"


def test_the_conspirator_fills_two_slots() -> None:
    game = Position(Seat(alert="Life Has A Melody; Cylon Conspirator", deck="Viper 113; Hunting Raider"))
    assert game.play("resolve Melody", "choose Raider").a.hand == "Hunting Raider"
    assert game.seen_by("Raider") == "AB"


def test_cards_fill_slots_without_units() -> None:
    seat = Seat(base="Heavy 798", alert="Trojan Horse; Accused; Karl Agathon")
    game = Position(seat).start("resolve Accused", "choose Helo")
    assert game.moves() == {"use base", "use Olympic Carrier, Trojan Horse"}
    assert game.play("use base").has("Helo", "Cylon")
    assert not Position(Seat(base="Heavy 798", alert="Shuttle Diplomacy; Viper 113")).moves("resolve")


def test_raptor_432_defends_from_the_hand() -> None:
    game = Position(Seat(alert=SHUTTLE, deck=SHUTTLE), Seat(stacks="L3", hand="Raptor 432"))
    game.play("challenge B with Shuttle", "B: accept", "defend with Raptor")
    assert (game.a.discard_pile, game.b.reserve, game.b.stacks) == ("2 Shuttle", "Raptor", "base; exhausted L3")


def test_a_new_mystic_value_gets_its_bonus_once_in_either_order() -> None:
    for order in (["trigger Starbuck"], ["trigger Roslin"]):
        game = Position(
            Seat(
                alert="Risk Taker; Leader Of Prophecy",
                stacks=RICH,
                hand="Power Of Prayer",
                deck=f"{SHUTTLE}; Viper 229",
            )
        )
        assert game.play("play Prayer", "choose Roslin", *order, "accept").power("Roslin") == 4 + 3 + 1


def test_one_defeat_of_many_is_prevented_and_the_others_set_off_their_text() -> None:
    game = Position(
        Seat(stacks=RICH, hand="Left Behind"),
        Seat(
            alert="Viper 113; Viper 229; Prisoner Of The Cylons",
            persistent="Flight School",
            linked="Hero To The End on Helo",
        ),
    )
    game.play("play Left Behind", "trigger School for Viper 229", "accept")
    assert (game.b.alert, game.b.influence) == ("Viper 229", 14)


def test_discourage_pursuit_trades_the_defender_for_the_winner() -> None:
    game = Position(Seat(alert=TIGH), Seat(alert="Karl Agathon", stacks=RICH, hand="Discourage Pursuit"))
    game.play("challenge B with Tigh", "defend with Helo", "B: play Discourage")
    assert (game.a.discard_pile, game.b.alert) == ("Tigh; Luxury Liner", "exhausted Helo")


def test_a_discount_holds_for_the_extra_action_only() -> None:
    seat = Seat(alert="Refinery Ship", stacks="L2", hand="Viper 229")
    assert Position(seat).play("use Refinery", "A: play Viper").a.reserve == "exhausted Refinery; Viper"
    assert not Position(seat).play("use Refinery", "A: pass", "B: use base", "choose A").moves("play")


def test_a_unit_stack_goes_on_the_deck_in_its_owners_order() -> None:
    game = Position(Seat(stacks=RICH, hand="Under Arrest"), Seat(alert="Ace Pilot / Distant Son"))
    assert game.play("play Arrest", "B: place Distant Son").b.top(2) == "Ace Pilot; Distant Son"
