"""What is typed after a flag is read as it was meant, and anything else ends in an `InputError`."""

import math
import operator
import shlex
from contextlib import suppress
from pathlib import Path

import polars as pl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from evenkeel.analysis.balancing.constraints import constraints_of
from evenkeel.analysis.experiments.ranges import size_of, values_in, values_text
from evenkeel.analysis.tables.selection import conditions
from evenkeel.simcore import InputError, ResultSet, Study
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.bsg.studies.card_changes import with_card_changes
from evenkeel.simcore.bsg.studies.deck_changes import with_deck_changes
from evenkeel.simcore.files.toml import as_typed, parse_toml, toml_value
from evenkeel.simcore.files.values import inline_value
from evenkeel.simcore.game.measures import COMMON_MEASURES
from evenkeel.simcore.game.parameters import Change, differences, flatten, parameters_of
from evenkeel.simcore.study.bots import find_bot
from evenkeel.simcore.study.command_line import flags_of
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.strategies import kinds_of

RESULTS = ResultSet(Path(__file__).parents[1] / "stored" / "format-1" / "bsg")
SEATS = RESULTS.seats().collect()
ODD = [
    "",
    " ",
    "\0",
    "\n",
    "~",
    "*",
    ".",
    ",",
    "=",
    ":",
    "+",
    "-",
    '"',
    "'",
    "{",
    "}",
    "[",
    "]",
    "²",
    "٣",
    "1e999",
    "nan",
    "9" * 40,
]
GAPS = st.sampled_from(["", " ", "  ", "\u00a0", "\u3000"])
CASES = st.sampled_from([str, str.upper, str.title])
few = settings(max_examples=25)


def full_width(text):
    return "".join(chr(ord(letter) + 0xFEE0) if "!" <= letter <= "~" else letter for letter in text)


WIDTHS = st.sampled_from([str, full_width])


def jumbles(*pieces):
    return st.lists(st.sampled_from([*pieces, *pieces, *ODD]), max_size=7).map("".join) | st.text(max_size=12)


def changes_of(game, *pairs):
    return differences(game.baseline, game.changed([Change(path, value, "--set") for path, value in pairs]))


# --set

TOML_VALUES = st.recursive(
    st.integers(-(2**62), 2**62) | st.booleans() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)


@few
@given(TOML_VALUES)
def test_a_value_that_is_written_as_toml_reads_back(value):
    assert parse_toml(f"a = {toml_value(value)}") == {"a": value}


AMOUNTS = [
    one
    for one in parameters_of(BARRAGE.baseline)
    if ".reward." in one.path and type(one.value) is int and one.value > 1
]


@few
@given(st.sampled_from(AMOUNTS), CASES, WIDTHS, GAPS, st.sampled_from(["{}", "+{}", "{}.0", "0{}"]))
def test_a_setting_changes_just_its_path_however_it_is_typed(one, case, width, gap, form):
    path, value = width(case(one.path.replace(".", f"{gap}."))), width(gap + form.format(one.value - 1))
    assert changes_of(BARRAGE, (path, value)) == {one.path: (one.value, one.value - 1)}


@few
@given(st.sampled_from(sorted(BSG.baseline.cards)), st.booleans(), CASES, st.integers(0, 30))
def test_a_path_finds_a_card_by_its_id_or_name(key, by_name, case, mystic):
    card = BSG.baseline.cards[key]
    after, _ = with_card_changes(
        BSG.baseline, [Change(case(f"cards.{card.name if by_name else key}.mystic"), str(mystic), "--set")]
    )
    assert after.cards == BSG.baseline.cards | {key: card.model_copy(update={"mystic": mystic})}


def paths(*levels):
    keys = [st.sampled_from([*level, *level, "*", ""]) for level in levels]
    return st.builds(
        lambda keys, length: ".".join(keys[:length]), st.tuples(*keys), st.sampled_from([1, 2, 3, 3, 3, 4, 4])
    )


def values(*pieces):
    return st.sampled_from(pieces) | jumbles(*pieces) | TOML_VALUES | st.floats() | st.dates()


@settings(max_examples=50)
@given(
    paths(
        [
            "officers",
            "companies",
            "contracts.red",
            "contracts",
            "tiles.advanced",
            "setup.headstream_tiles",
            "construction",
        ],
        ["viktor", "usa", "R01", "base_1", "new", "spaces", "1"],
        ["ability", "like", "replaces", "removed", "name", "reward", "effect", "handicap", "drops", "income"],
        ["kind", "vp", "floor", "1", "base"],
    ),
    values(
        "none", "jill", "production_floor", "true", "3", "{kind='none'}", "{like='jill',name='N'}", "[1,2]", "[{fee=1}]"
    ),
)
def test_any_setting_of_barrage_is_applied_or_refused_by_its_origin(path, value):
    try:
        after = BARRAGE.changed(list(flatten({path: value}, "--set")))
    except InputError as error:
        outcome = str(error).startswith("--set: ")
    else:
        outcome = BARRAGE.model.model_validate_json(after.model_dump_json(by_alias=True)) == after
    assert outcome


@settings(max_examples=50)
@given(
    paths(
        ["cards", "bases", "decks", "decks"],
        ["Shuttle", "Mr. Gaeta, Brilliant Officer", "Galactica", "NEW-1", "rush"],
        ["cost", "like", "replaces", "replaced_by", "banned", "title", "traits", "base", "Stims", "type"],
        ["security", "1"],
    ).filter(lambda path: not path.startswith("cards.*")),  # which is slow
    values("2S", "1L+2P", "Stims", "blank", "Galactica", "true", "3", "Cylon,Pilot", "ship"),
)
def test_any_setting_of_bsg_is_applied_or_refused_by_its_origin(path, value):
    try:
        changes = list(flatten({path: value}, "--set"))
        after = with_deck_changes(BSG.baseline, with_card_changes(BSG.baseline, changes)[0], changes, ["rush"])
    except InputError as error:
        outcome = str(error).startswith("--set: ")
    else:
        outcome = BSG.model.model_validate_json(after.model_dump_json()) == after
    assert outcome


def test_nothing_after_an_inline_table_is_dropped():
    with pytest.raises(ValueError, match="must be written as in TOML"):
        inline_value("{vp = 1}\ncredits = 3")


def test_the_command_of_a_study_sets_the_same_values():
    given = {
        "construction.spaces": [{"engineers": 1, "fee": 0}],
        "officers.jill.name": 'Zoë, "J" O\'Neil',
        "start.tiles_standard": ["base", "wild"],
    }
    study = Study("barrage", set=given)
    words = shlex.split(flags_of(study, resolved := resolve(study)))
    assert resolve(Study("barrage", set=dict(word.split("=", 1) for word in words if "=" in word))) == resolved
    assert [resolved.scenarios[0].changes[path][1] for path in list(given)[1:]] == list(given.values())[1:]


def test_an_item_in_quotes_may_hold_a_comma():
    keywords = ["Link(unit[Cylon,Pilot])", "Scramble"]
    after, _ = with_card_changes(BSG.baseline, [Change("cards.Shuttle.keywords", as_typed(keywords), "--set")])
    assert after.cards["BSG2-165"].keywords == keywords


# --vary, --tune and --keep


@few
@given(
    st.integers(-2000, 2000), st.integers(1, 9), st.integers(1, 30), GAPS, WIDTHS, st.sampled_from(["..", "...", "…"])
)
def test_a_range_has_both_its_ends(first, steps, step, gap, width, dots):
    text = width(gap.join([str(first), dots, str(first + steps * step), *([":", str(step)] if step > 1 else [])]))
    assert list(values_in(text, "path")) == [first + place * step for place in range(steps + 1)]


@few
@given(st.lists(st.integers(-2000, 2000), min_size=2, max_size=6, unique=True), GAPS, WIDTHS)
def test_a_list_of_numbers_is_read_in_rising_order(numbers, gap, width):
    assert values_in(width(f"{gap},{gap}".join(map(str, numbers))), "path") == sorted(numbers)


@pytest.mark.parametrize("text", ["500,1,000", "1,000", "1,050, 2,000"])
def test_a_thousands_separator_is_not_taken_to_part_values(text):
    with pytest.raises(InputError, match=r"commas part the values, so write 1,0\d0 as 10\d0"):
        values_in(text, "path")


@pytest.mark.parametrize(
    ("path", "given"),
    [
        ("construction.powerhouse_mixers", [[1, 2, 3, 4], [2, 2, 2, 2]]),
        ("options.act_with_no_engineers", [True, False]),
        ("officers.jill.name", ["Jill, Junior", "Jill"]),
        ("officers.jill.ability", [{"kind": "production_floor", "floor": 3}, "none"]),
    ],
)
def test_the_values_in_the_command_of_a_sweep_set_what_was_swept(path, given):
    typed = values_in(values_text(given), path)
    assert [changes_of(BARRAGE, (path, one)) for one in typed] == [changes_of(BARRAGE, (path, one)) for one in given]


@given(jumbles("1", "20", "..", "…", ",", ":", "true"))
def test_any_text_is_two_values_or_more_or_is_refused(text):
    with suppress(InputError):
        assert size_of(values_in(text, "path")) >= 2


@given(jumbles("score", "score:", "1.5", "%", "±"))
def test_any_tolerance_is_above_zero_and_reads_back_or_is_refused(text):
    try:
        (keep,) = constraints_of(text, COMMON_MEASURES)
    except InputError:
        return
    assert 0 < keep.amount < math.inf
    assert constraints_of(str(keep), COMMON_MEASURES)[0].amount == pytest.approx(keep.amount, rel=1e-5)


# --where

SIGNS = {
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
    "<>": operator.ne,
    "≠": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    "≤": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "≥": operator.ge,
}


def meeting(*where):
    return SEATS.select(pl.all_horizontal(conditions(RESULTS, where))).to_series().to_list()


@few
@given(st.sampled_from(list(SIGNS)), st.integers(-1, 21), st.sampled_from([1, 2]), GAPS, CASES, WIDTHS)
def test_conditions_on_numbers_count_the_seats_that_meet_them(sign, score, seat, gap, case, width):
    sign, compare = (sign if sign == "<>" else width(sign)), SIGNS[sign]
    text = gap.join([width(case("score")), sign, width(str(score))]) + case(" and ") + f"seat={seat}"
    assert meeting(text) == [compare(one, score) and at == seat for one, at in SEATS.select("score", "seat").rows()]


@few
@given(
    st.sampled_from(sorted(set(SEATS["cards_played"].explode().drop_nulls()))),
    CASES,
    st.sampled_from(["{}", '"{}"', "“{}”"]),
    st.booleans(),
)
def test_a_condition_on_a_list_finds_a_name_with_commas_in_it(name, case, form, is_held):
    text = f"cards_played{'=' if is_held else '!='}{form.format(case(name))}"
    assert meeting(text) == [(name in played) == is_held for played in SEATS["cards_played"].to_list()]


@given(
    st.sampled_from(
        ["score", "deck", "went_first", "cards_drawn", "influence_by_turn", "eliminated_turn", "win_share", ""]
    ),
    st.sampled_from(["=", "!=", "<", ">=", "==", ""]),
    jumbles("1", "0.5", "rush", "true", " and ", "seat=1", "Shuttle"),
)
@example("score", "=", "1e39")
def test_any_condition_is_true_or_false_of_each_seat_or_is_refused(column, sign, value):
    with suppress(InputError):
        assert set(meeting(column + sign + value)) <= {True, False, None}


# --bots

ACTIONS = sorted(kinds_of(BSG))


@few
@given(
    st.sampled_from(["heuristic", "heuristic:rush", "lookahead", "search:37"]),
    st.integers(1, 100),
    st.lists(st.sampled_from(ACTIONS), max_size=3),
    GAPS,
    CASES,
    WIDTHS,
    st.data(),
)
def test_a_bot_is_read_as_it_was_meant_and_its_name_finds_it_again(kind, percent, forbidden, gap, case, width, data):
    rate = data.draw(st.sampled_from([f"{percent}%", str(percent / 100)]))
    modifiers = data.draw(st.permutations([f"mistakes{gap}={gap}{rate}", *(f"forbid={one}" for one in forbidden)]))
    bot = find_bot(BSG, width(case(f"{gap}+{gap}".join([kind, *modifiers]))))
    assert (bot.manner.mistakes, bot.manner.forbidden) == (percent / 100, tuple(sorted(set(forbidden))))
    assert bot.name.startswith(f"{kind}+")
    assert find_bot(BSG, bot.name) == bot


@given(
    st.sampled_from(["", "random", "search", "heuristic"]),
    jumbles("+mistakes=", "+weights=", "+forbid=", "0.5", "7", "%", "rush", ACTIONS[0], ".toml"),
)
@example("", "~\0")
@example("search", "+weights=~\0")
def test_any_text_is_a_bot_that_its_name_finds_again_or_is_refused(kind, rest):
    try:
        bot = find_bot(BSG, kind + rest)
    except InputError:
        return
    assert find_bot(BSG, bot.name) == bot
