"""Bans, replacements, swaps and blanks, and what they leave of the shuffle."""

import polars as pl
import pytest

from evenkeel.simcore import InputError, Study, run
from evenkeel.simcore.bsg.data.ids import ids_of
from evenkeel.simcore.bsg.data.plans import copies_of
from evenkeel.simcore.bsg.decks import cards_of
from evenkeel.simcore.bsg.game import BSG, Bsg
from evenkeel.simcore.bsg.setup import set_up
from evenkeel.simcore.bsg.state import State
from evenkeel.simcore.bsg.studies.card_changes import with_card_changes
from evenkeel.simcore.bsg.studies.deck_changes import with_deck_changes
from evenkeel.simcore.bsg.table import deck_card
from evenkeel.simcore.bsg.zones import shuffle
from evenkeel.simcore.game.lineup import Lineup
from evenkeel.simcore.game.parameters import Change, differences
from evenkeel.simcore.model.forward_model import Outcome

BASELINE = BSG.baseline
RUSH = Bsg(Lineup(contenders=["rush"], lists={"rush": BASELINE.decks["rush"]}))
STIMS, ANGRY, BINGO, VIPER = "BSG1-046", "BSG1-011", "BSG1-012", "BSG1-147"
AMBUSH = {f"cards.NEW-1.{field}": value for field, value in {"title": "Ambush", "type": "event"}.items()}
AMBUSH |= {"cards.NEW-1.mystic": 3, "cards.NEW-1.cylon_threat": 1}


def changed(settings, played=("rush",)):
    """The components with these settings, without compiling the effects, which is slow."""
    changes = [Change(path, value, "idea.toml") for path, value in settings.items()]
    return with_deck_changes(BASELINE, with_card_changes(BASELINE, changes)[0], changes, played)


def order(components, game):
    """The ids of the first seat's whole deck, after a shuffle."""
    state, rules, plan = State(), BSG.pack_rules(BASELINE), RUSH.plan(components, 2, "standard", [])
    ids = [key for key, _ in copies_of(components.decks["rush"])]
    assert list(plan.decks[0].faces[: len(ids)]) == list(map(ids_of(components).faces.get, ids))
    set_up(state, rules, plan, 7, game, Outcome())
    player, cards = state.players[0], [deck_card(0, place) for place in range(len(ids))]
    for place, card in enumerate(cards):
        player.deck[place] = card
    player.deck_size = len(cards)
    shuffle(state, 0)
    return [ids[cards.index(card)] for card in player.deck[: len(cards)]]


@pytest.mark.parametrize(
    ("settings", "places"),
    [
        ({"decks.rush.Stims": "Angry"}, {STIMS: ANGRY}),
        ({"decks.rush.Stims": "blank"}, {STIMS: f"blank-{STIMS}"}),
        ({"cards.Stims.replaced_by": "Blank"}, {STIMS: f"blank-{STIMS}"}),
        ({**AMBUSH, "cards.NEW-1.replaces": "Stims"}, {STIMS: "NEW-1"}),
        ({"decks.rush.Stims": "Bingo Fuel", f"decks.rush.{VIPER}": "Angry"}, {STIMS: BINGO, VIPER: ANGRY}),
        ({"cards.Stims.replaced_by": "Angry", "cards.Angry.replaced_by": "Bingo Fuel"}, {STIMS: BINGO}),
        ({"decks.rush.Stims": "Angry", "decks.rush.Angry": "Bingo Fuel"}, {STIMS: BINGO}),
        ({"decks.rush.Angry": 4, "decks.rush.Angry ": "Bingo Fuel", "decks.rush.Stims": 0}, {STIMS: BINGO}),
        (
            {"decks.rush.Bingo Fuel": 4, "decks.rush.Stims": 0, f"decks.rush.{VIPER}": 0, "decks.rush.Angry": 4},
            {STIMS: BINGO, VIPER: ANGRY},
        ),
        ({"decks.rush.Stims": "Angry", "decks.rush.Angry": "Stims"}, {}),
    ],
    ids=range(10),
)
def test_each_new_card_has_the_old_ones_place_and_nothing_else_moves(settings, places):
    assert order(changed(settings), 3) == [places.get(key, key) for key in order(BASELINE, 3)]


def test_one_copy_can_be_swapped():
    after = order(changed({"decks.rush.Stims": 3, "decks.rush.blank Stims": 1}), 0)
    assert [pair for pair in zip(order(BASELINE, 0), after, strict=True) if len(set(pair)) > 1] == [
        (STIMS, f"blank-{STIMS}")
    ]


def test_a_card_added_or_cut_leaves_the_others_in_order():
    after = order(changed({"decks.rush.Stims": 0}), 0)
    assert after == [key for key in order(BASELINE, 0) if key != STIMS]
    assert [key for key in order(changed({"decks.rush.Angry": 2}), 0) if key != ANGRY] == order(BASELINE, 0)


def test_a_replacement_reaches_every_deck_that_is_played_and_no_other():
    holders = [name for name, deck in BASELINE.decks.items() if VIPER in deck]
    assert len(holders) > 1
    after = changed({**AMBUSH, f"cards.{VIPER}.replaced_by": "Ambush"}, holders[1:])
    assert [name for name in holders if VIPER in cards_of(after.decks[name])] == holders[:1]
    assert all(after.decks[name]["NEW-1"] == BASELINE.decks[name][VIPER] for name in holders[1:])


def test_a_replaced_card_is_no_idle_change_unless_no_deck_held_it():
    assert RUSH.warnings(changed({"cards.Stims.replaced_by": "Angry"})) == []
    assert RUSH.warnings(changed({"cards.Angry.banned": True})) == [
        "These changed cards are not played in this study: Angry."
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cards.Stims.banned": True}, '"Stims" is banned. Name its replacement, as in cards.BSG1-046.replaced_by'),
        ({"bases.BSG1-002.banned": "yes"}, "as in bases.BSG1-002.replaced_by"),
        ({"cards.Stims.replaced_by": "Angry", "decks.rush.Stims": 1}, '"Stims" is banned. Take it out'),
        ({"cards.Stims.replaced_by": VIPER}, 'It has 8 copies of "Colonial Viper 113"'),
        ({"cards.Stims.replaced_by": "Angri"}, "idea.toml: there is no card 'Angri'. Did you mean \"Angry\""),
        ({"cards.Stims.replaced_by": "Galactica"}, "is a base, not a deck card"),
        ({"cards.Stims.replaced_by": "Angry", "cards.Angry.replaced_by": "Stims"}, "would be replaced by itself"),
        ({"cards.Angry.replaces": "Angry"}, "would be replaced by itself"),
        ({"decks.rush.Angry": "Stims"}, "there is no copy of 'Angry' to swap"),
        ({"cards.*.replaced_by": "blank"}, "at most 511 cards and bases"),
        ({**AMBUSH, "cards.NEW-1.cost": 3}, "does not say what Ambush costs in each resource"),
        ({"cards.Stims.cost": "2S+1S"}, "Write it as in 3S"),
        ({"cards.Stims.cost": "2X"}, "Write it as in 3S"),
        ({"cards.Stims.cost": "99S"}, "cost.security cannot be 99"),
        ({"cards.Angry.like": "Stims"}, "'Angry' is not new"),
        ({"cards.NEW-1.like": "Stims"}, "it also needs: title"),
        ({"cards.NEW-1.like": "Stms", "cards.NEW-1.title": "A"}, 'Did you mean "Stims"'),
        ({"*.BSG1-046.replaced_by": "Angry"}, "a path cannot start with"),
    ],
    ids=range(18),
)
def test_refusals(settings, message):
    with pytest.raises(InputError, match=message):
        RUSH.warnings(changed(settings))


@pytest.mark.parametrize(
    ("field", "value", "found"),
    [
        ("cost", 4, {"cost.logistics": 4}),
        ("cost", "0", {"cost.logistics": 0}),
        ("cost", "1 security, 2P", {"cost.persuasion": 2, "cost.logistics": 0, "cost.security": 1}),
        ("keywords", "off", {"keywords": []}),
        ("keywords", "Sniper; Link(unit[Pilot,Cylon])", {"keywords": ["Sniper", "Link(unit[Pilot,Cylon])"]}),
        ("traits", '["Pilot", "Ace"]', {"traits": ["Pilot", "Ace"]}),
        ("resource", "S", {"resource": "security"}),
        ("threat", 5, {"cylon_threat": 5}),
        ("removed", True, {"banned": True}),
        ("type", "Ship", {"type": "ship"}),
    ],
)
def test_shorthands(field, value, found):
    after = differences(BASELINE, changed({f"cards.Apollo, Ace Pilot.{field}": value}))
    assert {path.removeprefix("cards.BSG1-098."): new for path, (_, new) in after.items()} == found


@pytest.mark.parametrize("word", ["off", "None", False, ""])
def test_an_ability_is_switched_off(word):
    after = changed({"cards.Stims.effect": word, "bases.*.ability": word})
    assert {after.cards[STIMS].effect, *(base.effect for base in after.bases.values())} == {""}


def test_a_new_card_can_start_as_a_copy():
    after = changed({"cards.NEW-1.cost": 5, "cards.NEW-1.like": "Apollo, Ace Pilot", "cards.NEW-1.subtitle": "Rookie"})
    apollo = BASELINE.cards["BSG1-098"].model_dump()
    assert after.cards["NEW-1"].model_dump() == apollo | {
        "subtitle": "Rookie",
        "cost": apollo["cost"] | {"logistics": 5},
    }


def test_a_later_change_can_undo_an_earlier_one():
    assert changed({"cards.*.mystic": 1, "cards.Stims.mystic": 4}).cards[STIMS] == BASELINE.cards[STIMS]


def test_a_base_that_has_anothers_decks_stands_in_for_it():
    for settings, name in [
        ({"bases.Celestra.replaces": "Battlestar Galactica"}, "Celestra"),
        ({"decks.rush.base": "Celestra"}, "Celestra"),
        ({"bases.BSG1-002.title": "Bucket"}, "Bucket"),
    ]:
        assert BSG.replacements(changed(settings))["base"] == {name: "Battlestar Galactica"}
    assert BSG.replacements(changed({"decks.rush.base": "Galactica"})) == {}  # which has a deck of its own
    assert BSG.replacements(BASELINE) == {}


def test_a_blank_is_never_played_and_sightings_tell_what_came_into_play(tmp_path):
    settings = {
        **AMBUSH,
        "cards.NEW-1.cost": "30P",
        "cards.NEW-1.replaces": "Stims",
        "decks.rush.Colonial Viper 113": "blank",
        "cards.Colonial Viper 442.power": 4,
        "cards.Fire Support.cost": 30,
        "cards.Angry.mystic": 1,
        "bases.Celestra.power": 1,
        "bases.BSG1-002.power": 6,
    }
    results = run(Study("bsg", decks="rush", bots=["random", "heuristic"], set=settings, games=40), out=tmp_path)
    after, seats = results.study.components(0), results.seats().collect()
    blank, viper = after.cards[f"blank-{VIPER}"], after.cards[VIPER]
    assert (blank.resource, blank.mystic, blank.cylon_threat) == (viper.resource, viper.mystic, viper.cylon_threat)
    held = seats.select(pl.col("cards_played", "cards_made_resource").list.contains(blank.name).any())
    assert held.row(0) == (False, True)
    assert {name: seats.select(seen.any()).item() for name, seen in BSG.usage_conditions(BASELINE, after).items()} == {
        "Battlestar Galactica": True,
        "Celestra": False,
        "Ambush": False,
        "Angry": False,
        "Blank Colonial Viper 113": True,
        "Colonial Viper 442": True,
        "Fire Support": True,
    }
    assert BSG.usage_conditions(after, after) == {}
