"""Every kind of path reaches the play, so neither the kernel nor the bot keeps a number of its own."""

import math
import re
from functools import cache

import numpy as np
import polars as pl
import pytest

from evenkeel.simcore import InputError, Study, rules, run
from evenkeel.simcore.study.resolved import resolve

VIPER, STIMS = "cards.Colonial Viper 113", "cards.Stims"
BASE = "bases.Battlestar Galactica"
RUSH = {"decks": ("rush", "fleet")}
BUILT_IN = {}
POD = {"players": 3}
WIDE = {"decks": "random:1..20"}
TWO_PHASES = {"decks": "missions", "shared": (("cards.Press Junket.effect", "resolve: special(extra_phases)"),)}
CHANGES = {
    "general.winning_influence": (18, RUSH),
    "general.cards_drawn": (3, RUSH),
    "general.missions_resolved": (2, BUILT_IN),
    "general.stack_sacrifice_power": (4, BUILT_IN),
    "general.cylon_pass_loss": (3, BUILT_IN),
    "general.threat_reward_two_players": (4, BUILT_IN),
    "general.threat_reward_more_players": (4, POD),
    "general.max_turns": (2, RUSH),
    "options.attack_on_equal": (False, BUILT_IN),
    "options.base_counts_as_asset": (False, WIDE),
    "options.jump_takes_supplied_asset": (True, BUILT_IN),
    "options.mission_limit": ("phase", TWO_PHASES),
    "options.mission_commits_units": (True, BUILT_IN),
    "options.sniper_forces_defence": (True, BUILT_IN),
    "options.cylon_reward_by": ("live", POD),
    "options.linked_missions_add_threat": (False, WIDE),
    "options.persistent_missions_add_threat": (True, WIDE),
    "options.first_player_tie": ("random", BUILT_IN),
    f"{BASE}.resource": ("logistics", RUSH),
    f"{BASE}.power": (1, RUSH),
    f"{BASE}.starting_influence": (5, RUSH),
    f"{BASE}.hand_size": (7, RUSH),
    f"{BASE}.effect": ("off", RUSH),
    f"{BASE}.replaced_by": ("Galactica", RUSH),
    "cards.Starbuck, Sharpshooter.title": ("Kara", RUSH),  # it no longer stacks with the other Starbuck
    f"{VIPER}.subtitle": ("One Of A Kind", RUSH),
    f"{VIPER}.type": ("personnel", RUSH),
    f"{VIPER}.cost.persuasion": (1, RUSH),
    f"{VIPER}.cost.logistics": (1, RUSH),
    f"{VIPER}.cost.security": (1, RUSH),
    f"{VIPER}.resource": ("none", RUSH),
    f"{VIPER}.power": (5, RUSH),
    f"{VIPER}.mystic": (9, RUSH),
    f"{VIPER}.cylon_threat": (9, RUSH),
    f"{VIPER}.traits": ("Pilot", RUSH),
    f"{VIPER}.keywords": ("Scramble", RUSH),
    "cards.Press Junket.resolve": ("1 unit", RUSH),
    f"{STIMS}.effect": ("play: gain(you,3)", RUSH),
    f"{VIPER}.red_effect": ("red: lose(all(player),2)", RUSH),
    f"{VIPER}.replaced_by": ("blank", RUSH),
    "decks.rush.base": ("Galactica", RUSH),
    "decks.rush.Angry": (4, RUSH),
}
"""A value for one path of each family, and a table at which it matters."""
LEGALITY = {"general.min_deck_size": 61, "general.max_copies": 3, f"{VIPER}.banned": True, f"{BASE}.banned": True}
LABELS = {"bases.*.title", "bases.*.rarity", "cards.*.rarity"}
BATCH, MAX_GAMES = 25, 2000
ERRORS = 4


def family(path):
    return re.sub(r"^(decks\.\*)\.(?!base$).+", r"\1.*", re.sub(r"^(bases|cards|decks)\.[^.]+", r"\1.*", path))


@cache
def engine_for(*settings, shared=(), **table):
    return resolve(Study("bsg", set=dict(shared + settings), **table)).engine(0)


def course(engine, first):
    """What the players did, and nothing that merely copies a rule's number."""
    batch = engine.play(first, BATCH)
    return np.column_stack([batch.outcomes["decisions"], batch.outcomes["ranks"], batch.states["turn"]])


def test_every_family_of_the_listing_is_tried():
    assert set(map(family, rules("bsg", blanks=True)["path"])) == {*map(family, CHANGES | LEGALITY), *LABELS}


@pytest.mark.slow
@pytest.mark.parametrize("path", CHANGES)
def test_play_changes(path):
    value, table = CHANGES[path]
    before, after = engine_for(**table), engine_for((path, value), **table)
    assert any((course(before, first) != course(after, first)).any() for first in range(0, MAX_GAMES, BATCH))


@pytest.mark.slow
def test_play_is_the_same_under_new_labels():
    labels = {f"{BASE}.title": "Bucket", f"{BASE}.rarity": "mythic", f"{VIPER}.rarity": "rare"}
    assert (course(engine_for(**RUSH), 0) == course(engine_for(*labels.items(), **RUSH), 0)).all()


@pytest.mark.slow
@pytest.mark.parametrize("path", LEGALITY)
def test_what_is_legal_changes(path):
    with pytest.raises(InputError, match=r"Deck rush (is not legal|cannot be played)"):
        resolve(Study("bsg", set={path: LEGALITY[path]}, **RUSH))


@pytest.mark.slow
def test_a_stronger_card_is_played_more_often(tmp_path):
    (tmp_path / "strong.toml").write_text('cards."Colonial Viper 113".power = 5')
    results = run(
        Study("bsg", scenarios=["baseline", tmp_path / "strong.toml"], games=400, **RUSH), out=tmp_path / "out"
    )
    played = pl.col("cards_played").list.contains("Colonial Viper 113").cast(pl.Int8)
    seats = results.seats().filter(deck="rush").select("scenario", played).collect()
    before, after = (part["cards_played"] for part in seats.partition_by("scenario"))
    assert (after - before).mean() > ERRORS * (after - before).std() / math.sqrt(len(after))
