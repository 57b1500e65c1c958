"""A designer adds, rewrites and swaps cards in a scenario, with no Python."""

import polars as pl
import pytest

from evenkeel.analysis import win_rates
from evenkeel.simcore import InputError, Study, replay, rules, run
from evenkeel.simcore.bsg.decks import NamedDeck, deck_text
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.study.resolved import resolve

NEW_CARD = """
[cards.NEW-1]
title = "Dr. Landslide"
type = "event"
mystic = 3
cylon_threat = 0
effect = "play: gain(you,19)"
"""
SWAP = '[decks.rush]\n"Stims" = 0\n"Dr. Landslide" = 4\n'
LOOP = "on(draws(you)): move(all(card[hand,mine]),deck_top); draw(you,1)"


@pytest.fixture
def scenario(tmp_path):
    def write(text, name="idea"):
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
        return tmp_path / f"{name}.toml"

    return write


def changes(settings, **others):
    return resolve(Study("bsg", set=settings, **others)).scenarios[0].changes


def test_a_new_card_takes_an_old_ones_place_in_every_shuffle_and_changes_the_game(tmp_path, scenario):
    study = Study("bsg", decks=["rush", "fleet"], scenarios=["baseline", scenario(NEW_CARD + SWAP)], games=200)
    results = run(study, out=tmp_path / "results")
    seats = results.seats().filter(~pl.col("mulligan").any().over("game"), deck="rush").collect()
    before, after = (part["cards_in_opening_hand"] for part in seats.partition_by("scenario"))
    assert [{"Dr. Landslide" if name == "Stims" else name for name in hand} for hand in before] == list(map(set, after))
    played = results.seats().filter(pl.col("cards_played").list.contains("Dr. Landslide")).collect()
    assert set(played.select("scenario", "deck", "win_share").rows()) == {("idea", "rush", 1.0)}
    assert "play Dr. Landslide" in replay(results, played["game"][0], scenario="idea")


def test_a_deck_file_may_name_a_new_card_and_its_paths_reach_the_file(tmp_path, scenario):
    deck = tmp_path / "v1.2.txt"
    deck.write_text("Dr. Landslide\n" + deck_text(BSG.baseline, NamedDeck("rush", BSG.baseline.decks["rush"])))
    settings = {"decks.V1.2.dr landslide": 3, "decks.v1.2.base": "Colonial One"}
    found = changes(settings, decks=deck, scenarios=scenario(NEW_CARD))
    assert (found["decks.v1.2.NEW-1"], found["decks.v1.2.base"]) == ((1, 3), ("BSG1-002", "BSG1-004"))
    with pytest.raises(InputError, match=r"(?s)v1\.2 cannot be played.*no card 'NEW-1'"):
        resolve(Study("bsg", decks=deck, scenarios=["baseline", scenario(NEW_CARD)]))


@pytest.mark.parametrize(
    ("path", "value", "found"),
    [
        ("cards.BSG1-098.power", 9, "cards.BSG1-098.power"),
        ("Cards.apollo - ace pilot.Power", "9", "cards.BSG1-098.power"),
        ("cards.Mr. Gaeta, Brilliant Officer.cost.security", 9, "cards.BSG2-119.cost.security"),
        ('cards."Apollo, Ace Pilot".traits', "Pilot, Ace", "cards.BSG1-098.traits"),
        ("bases.Colonial One.starting_influence", 9, "bases.BSG1-004.starting_influence"),
        ("decks.rush.Apollo, Ace Pilot", 2, "decks.rush.BSG1-098"),
        ("decks.random:3.bsg1-098", 1, "decks.random:3.BSG1-098"),
    ],
)
def test_a_name_may_stand_for_an_id(path, value, found):
    assert list(changes({path: value}, decks=["rush", "random:3"])) == [found]


def test_a_card_can_be_added_by_flags_alone_and_a_star_reaches_every_deck():
    card = {"title": "Pilots'", "type": "ship", "mystic": "1", "cylon_threat": "0", "keywords": "Scramble"}
    found = changes({f"cards.X1.{field}": value for field, value in card.items()} | {"decks.*.X1": 1})
    assert found["cards.X1"] == (None, card | {"mystic": 1, "cylon_threat": 0, "keywords": ["Scramble"]})
    assert all(found[f"decks.{name}.X1"] == (None, 1) for name in BSG.baseline.decks)


def test_random_decks_come_from_the_baseline(scenario):
    plain, changed = (resolve(Study("bsg", decks="random:340", scenarios=one)) for one in ((), scenario(NEW_CARD)))
    assert changed.components(0).decks["random:340"] == plain.lineup.lists["random:340"]
    assert changed.scenarios[0].cautions == ["These changed cards are not played in this study: Dr. Landslide."]


def test_a_mistake_in_an_effect_is_shown_at_its_column_in_its_own_file(tmp_path, scenario):
    parent = scenario(NEW_CARD.replace("gain(you,19)", "gain(you,1); drow(you,1)"), "cards")
    with pytest.raises(InputError) as caught:
        run(
            Study("bsg", scenarios=scenario('extends = "cards.toml"\ncards.NEW-1.mystic = 2')), out=tmp_path / "results"
        )
    message, text, mark = str(caught.value).split("\n")
    assert message.startswith(f"{parent}: cards.NEW-1.effect, column 20: ")
    assert "draw" in message
    assert text[mark.index("^") :].startswith("drow")
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('cards."Apolo, Ace Pilot".power = 3', 'Did you mean "Apollo, Ace Pilot".*To add a new one, give its title'),
        ("cards.Apollo.power = 3", "'Apollo' could be"),
        ("cards.BSG1-098.powr = 3", "Did you mean cards.BSG1-098.power"),
        ("cards.BSG1-098.power = 99", "power cannot be 99"),
        ("cards.BSG1-098.effect = [1]", "must be text in quotes"),
        ("cards.BSG1-004.power = 3", "is a base, not a deck card"),
        ("cards.Stims.power = 3", "only a personnel or a ship has power"),
        ("cards = 3", "there is no card ''"),
        ('cards.NEW-1.title = "A"', "is new, so it also needs: type, mystic, cylon_threat"),
        (NEW_CARD.replace('"event"', '"spell"'), "type cannot be 'spell'"),
        (NEW_CARD.replace("Dr. Landslide", "Stims"), "NEW-1 and BSG1-046 are both called 'Stims'"),
        (NEW_CARD.replace("Dr. Landslide", "a\\nb"), "one line of text"),
        (NEW_CARD.replace("NEW-1", '"a*"'), "cannot be an id"),
        ("decks.rsh.Stims = 1", "no deck 'rsh'. Did you mean rush"),
        ("decks.rush.Stms = 1", 'Did you mean "Stims"'),
        ("decks.rush.Stims = -1", "number of copies from 0 to 120"),
        ('decks.rush.base = "Stims"', "is a deck card, not a base"),
        ("decks.rush = 1", "is a whole deck"),
    ],
)
def test_a_wrong_change_names_its_file_and_the_fix(scenario, text, message):
    with pytest.raises(InputError, match=rf"idea\.toml: .*{message}"):
        resolve(Study("bsg", scenarios=scenario(text)))


def test_a_scenario_that_breaks_a_deck_is_refused_by_name(scenario):
    with pytest.raises(InputError, match=r"(?s)Scenario idea: Deck rush is not legal.*Add 4"):
        resolve(Study("bsg", scenarios=["baseline", scenario("decks.rush.Stims = 0")]))


def test_the_listing_shows_a_new_card(scenario):
    listed = rules("bsg", filter="NEW-1", scenario=scenario(NEW_CARD + SWAP))
    assert {("cards.NEW-1.effect", "play: gain(you,19)"), ("decks.rush.NEW-1", "4")} <= set(listed[:, :2].rows())


def test_a_loop_of_effects_ends_as_a_counted_unfinished_game_that_can_be_replayed(tmp_path):
    settings = {"bases.Battlestar Galactica.effect": LOOP}
    results = run(Study("bsg", decks=["rush", "fleet", "politics"], set=settings, games=12), out=tmp_path)
    seats = results.seats().join(results.games(), on="game").collect()
    looped = seats.filter((pl.col("deck") == "rush").any().over("game"))
    assert set(looped.select("ending", "win_share", "rank").rows()) == {("unfinished", None, None)}
    assert win_rates(results).select("deck", "n", "unfinished").rows() == [
        ("fleet", 4, 0.5),
        ("politics", 4, 0.5),
        ("rush", 0, 1.0),
    ]
    log = replay(results, looped["game"][0])
    assert "Battlestar Galactica: its text is set off" in log
    assert "Result in turn 1: unfinished" in log


def test_a_full_table_is_stored_as_a_fault(tmp_path):
    effect = "on(draws(you)): " + "; ".join(["next(on(loses(you)))@turn{gain(you,1)}"] * 11)
    results = run(Study("bsg", decks="rush", set={"bases.BSG1-002.effect": effect}, games=2), out=tmp_path)
    assert results.games().collect()["ending"].to_list() == ["fault"] * 2
    assert results.seats().collect()["win_share"].null_count() == 4
    assert "a fault" in replay(results, 1)
