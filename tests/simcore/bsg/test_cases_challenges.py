"""The worked cases for challenges between players."""

from .positions import Position, Seat

TIGH = "Saul Tigh, Colonial Colonel"
SHUTTLE = "Colonial Shuttle"


def test_gc15_undefended_and_who_acts_next() -> None:
    game = Position(Seat(alert=TIGH)).play("challenge B with Tigh")
    assert (game.influence, game.a.reserve, game.to_act) == ((10, 7), TIGH, "B")
    assert len(game.a.deck) == len(game.b.deck) == 10
    game = Position(Seat(alert=TIGH), Seat(), Seat()).play("challenge C with Tigh")
    assert (game.influence, game.a.reserve, game.to_act) == ((10, 10, 7), TIGH, "B")


def test_gc16_the_challenger_wins_a_tie() -> None:
    game = Position(Seat(alert="Viper 442", deck=SHUTTLE), Seat(alert="Viper 113", deck="Viper 113"))
    game.play("challenge B with Viper", "defend with Viper")
    assert (game.a.reserve, game.a.discard_pile, game.b.discard_pile) == ("Viper 442", SHUTTLE, "2 Viper 113")
    assert game.influence == (10, 10)


def test_gc17_the_defender_wins() -> None:
    game = Position(Seat(alert=TIGH, deck="Boomer, Saboteur"), Seat(alert="Press Secretary", deck=SHUTTLE))
    game.play("challenge B with Tigh", "defend with Billy")
    assert (game.a.discard_pile, game.b.reserve, game.influence) == ("Tigh; Boomer", "Billy", (10, 10))


def test_gc18_legal_defenders() -> None:
    alert = f"Ace Pilot; {TIGH}; Raptor 689; Viper 113; Secret Companion; exhausted Viper 229"
    seats = Seat(alert="Viper 442; Alex Quartararo"), Seat(alert=alert, reserve="Karl Agathon")
    scramblers = ("Apollo, Ace Pilot", "Raptor 689")
    for challenger, defender in (("Viper", "Colonial Viper 113"), ("Crashdown", TIGH)):
        game = Position(*seats).start(f"challenge B with {challenger}")
        assert game.moves() == {"decline", *(f"defend with {unit}" for unit in (*scramblers, defender))}
    assert Position(*seats).play("pass").moves("challenge") == {
        f"challenge A with {unit}" for unit in (*scramblers, TIGH, "Colonial Viper 113")
    }


def test_gc19_vulnerable() -> None:
    seats = Seat(alert="Raptor 312"), Seat(alert=f"{TIGH}; Viper 113")
    assert len(Position(*seats).start("challenge B with Raptor").moves("defend")) == 2
    game = Position(*seats).start("pass", "challenge A with Tigh")
    assert not game.moves("defend")
    assert game.play().influence == (7, 10)


def test_gc20_sniper() -> None:
    seats = (
        Seat(alert="Starbuck, Sharpshooter", deck=SHUTTLE),
        Seat(alert=f"Alex Quartararo; {TIGH}; Viper 113", deck="Viper 229"),
    )
    game = Position(*seats).play("challenge B with Starbuck", "B: decline")
    assert (game.influence, len(game.b.alert)) == ((10, 6), 3)
    game = Position(*seats, sniper_forces_defence=True).start("challenge B with Starbuck")
    assert (game.to_act, len(game.moves("defend"))) == ("A", 2)
    assert (game.start("decline").to_act, len(game.moves("defend"))) == ("B", 2)
    game = Position(*seats).start("challenge B with Starbuck", "B: accept")
    assert game.moves() == {"defend with B's Crashdown, Alex Quartararo", f"defend with B's {TIGH}"}
    game.play("A: defend with Crashdown")
    assert (game.b.discard_pile, game.a.reserve, game.influence) == ("Crashdown; Viper", "Starbuck", (10, 10))


def test_gc21_strafe() -> None:
    seats = Seat(alert="Boomer's Ride"), Seat(alert="Viper 442", stacks="base+1", hand="Vision Of Serpents")
    game = Position(*seats).start("challenge B with Raider", "strafe as personnel")
    assert (game.to_act, game.moves("defend")) == ("A", set())
    assert not game.start("A: pass").moves("play")
    assert game.play().influence == (10, 8)
    assert Position(*seats).start("challenge B with Raider", "strafe as ship").can("defend with Viper")


def test_gc22_manipulate() -> None:
    for choice, influence in (("manipulate", (14, 10)), ("decline", (10, 6))):
        game = Position(Seat(alert="Colonial Commander")).play("challenge B with Adama", choice)
        assert (game.influence, game.a.reserve) == (influence, "Adama")


def test_gc23_an_effect_round() -> None:
    game = Position(
        Seat(alert="Viper 113; Expert ECO", deck="Viper 229"),
        Seat(alert="Viper 229", deck="Viper 113"),
        Seat(hand="Outmaneuvered"),
    )
    game.start("challenge B with Viper", "defend with Viper", "A: pass", "B: pass")
    game.start("C: play Outmaneuvered", "choose Viper 113", "A: use Crashdown", "choose Viper 113")
    assert game.start("B: pass", "C: pass").state.challenge.under_way
    game.start("A: pass")
    assert (game.b.discard_pile, game.a.reserve) == ("Viper 229; Viper 113", "Viper 113; Crashdown")
    assert (game.c.stacks, game.to_act) == ("exhausted base", "B")


def test_gc24_a_power_change_lasts_for_the_phase() -> None:
    game = Position(Seat(alert="Viper 113; Tyrol, CPO", stacks="S2", hand="Fire Support"))
    assert game.play("challenge B with Viper", "A: play Fire Support", "choose Viper").b.influence == 6
    assert game.play("B: pass", "use Tyrol", "B: pass", "challenge B with Viper").b.influence == 2
    assert game.end_phase().power("Viper") == 2


def test_gc25_a_unit_is_moved_during_the_challenge() -> None:
    def defended() -> Position:
        return Position(
            Seat(alert="Viper 442", stacks="base+1", hand="Bingo Fuel", deck=SHUTTLE),
            Seat(alert="Viper 113", stacks="base+1; P2", hand="Bingo Fuel; Condition Two", deck=SHUTTLE),
        ).start("challenge B with Viper", "defend with Viper")

    game = defended().play("A: play Bingo Fuel", "choose Viper 113")
    assert "Viper 113" in game.b.hand
    assert (game.a.reserve, len(game.a.deck), len(game.b.deck), game.b.influence) == ("Viper 442", 11, 11, 10)
    game = defended().play("B: play Bingo Fuel", "choose Viper 442")
    assert "Viper 442" in game.a.hand
    assert (game.b.alert, len(game.a.deck), len(game.b.deck), game.b.influence) == ("Viper 113", 11, 11, 10)
    game = defended().play("B: play Condition Two", "choose Viper 442")
    assert (game.a.reserve, game.b.discard_pile) == ("Viper 442", "Viper 113; Condition Two; Shuttle")


def test_gc26_text_that_triggers_on_being_challenged() -> None:
    game = Position(Seat(alert="Karl Agathon", deck=SHUTTLE), Seat(), Seat(), Seat(reserve=TIGH, deck=SHUTTLE))
    game.play("challenge D with Helo", "D: accept", "choose Tigh", "defend with Tigh")
    assert (game.a.discard_pile, game.d.reserve) == ("Helo; Shuttle", TIGH)
    assert (game.d.stacks, game.to_act) == ("exhausted base", "B")


def test_gc27_reducing_and_preventing_a_loss() -> None:
    seat = Seat(alert=f"{TIGH}; {SHUTTLE}", stacks="base+1", hand="Executive Privilege")
    for challenger, left in (("Tigh", 9), ("Shuttle", 10)):
        game = Position(seat, Seat(base="I.H.T.")).play(f"challenge B with {challenger}", "B: accept")
        assert game.b.influence == left
    game = Position(seat).play("play Executive Privilege", "B: use base", "choose A")
    assert (game.a.influence, game.b.stacks) == (10, "exhausted base")
    assert not game.end_phase().has("A", "influence_loss")


def test_gc43_winning_in_the_middle_of_a_challenge() -> None:
    game = Position(Seat(influence=19, alert="Madame President"), Seat(alert=TIGH), to_act="B")
    game.play("challenge A with Tigh", "A: decline", "B: pass", "A: use Roslin")
    assert (game.phase, game.winners, game.influence) == ("game over", "A", (20, 10))


def test_gc44_ties() -> None:
    seats = Seat(influence=1, alert="Boomer, Saboteur"), Seat(influence=1)
    game = Position(*seats).play("use Boomer")
    assert (game.phase, game.winners, game.influence) == ("game over", "AB", (0, 0))
    game = Position(*seats, Seat(influence=2)).play("use Boomer")
    assert (game.winners, game.c.influence) == ("C", 1)
    game = Position(
        Seat(influence=18, stacks="base+1", hand="High Stakes Game; Condition One"),
        Seat(influence=19, hand="Condition One"),
    )
    assert (game.play("play High Stakes").winners, game.influence) == ("AB", (20, 21))
