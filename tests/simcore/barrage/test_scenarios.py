"""Scenarios that add, replace and remove components, and switch abilities."""

import re
import tomllib
from pathlib import Path

import polars as pl
import pytest

from evenkeel.simcore import InputError, Study, run
from evenkeel.simcore.barrage.data.powers import COMPANY_ABILITIES, OFFICER_ABILITIES
from evenkeel.simcore.barrage.data.tables import TABLES
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.barrage.terms import Ability
from evenkeel.simcore.game.parameters import Change, differences, flatten
from evenkeel.simcore.model.forward_model import Ending
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.resolved import resolve

PAGE = (Path(__file__).parents[3] / "docs" / "barrage" / "guide.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", PAGE[: PAGE.index("### Changing the expansion")], re.S)
ADA = {"name": "Ada", "ability": {"kind": "round_reward", "reward": {"vp": 2}}}
BASE_KINDS = [kind.name.lower() for kind in Ability if Ability.NONE < kind <= Ability.ROUND_REWARD]
LINEUP = ["company", "officer", "starting_contract"]
# For each table: an old component, a new id and its values, and the columns that show it.
CASES = {
    "officers": ("viktor", "ada", ADA, "officer"),
    "companies": ("italy", "peru", {"name": "Peru", "ability": "none", "income.base": [{"vp": 1}]}, "company"),
    "contracts.starting": ("S2", "S5", {"need": 1, "reward.vp": 1}, "starting_contract"),
    **{
        f"contracts.{colour}": (f"{colour[0].upper()}02", "new", {"need": 3, "reward.vp": 4}, "contracts_offered")
        for colour in ("green", "yellow", "red")
    },
    "contracts.national": ("N2", "N7", {"need": 9, "reward.build_base": ["hill"]}, "national_contracts"),
    "tiles.advanced": ("wild_1", "new", {"level": 1, "builds": "any", "effect": "no_engineers"}, "tiles_bought"),
    "tiles.bonus": ("bases", "new", {"counts": "conduits", "vp": 1}, r"^bonus_\d$"),
    "tiles.objective": ("linked_bases", "new", {"counts": "basins", "min_pieces": 2}, "objective"),
    "setup.headstream_tiles": ("2", "flood", {"drops": [3, 3]}, "^headstream_.*$"),
    "setup.neutral_dam_tiles": ("B5L", "B5U", {"level": 1, "drops": 0}, "^neutral_.*$"),
}


def changed(*layers):
    return BARRAGE.changed([one for number, layer in enumerate(layers) for one in flatten(layer, f"file {number}")])


def played(settings, games=84, build=Build.FAST, **options):
    """The seats, each with its game's columns."""
    study = resolve(Study("barrage", set=settings, **options))
    components, batch = study.components(0), study.engine(0, build).play(0, games)
    assert not {Ending.FAULT, Ending.UNFINISHED} & set(batch.outcomes["ending"])
    tables = BARRAGE.columns(components, [components], batch.states, study.players)
    rows, seats = (pl.DataFrame(table) for table in tables)
    rows = rows[[game for game in range(games) for _ in range(study.players)]]
    return seats.hstack(rows).cast({pl.Categorical: pl.String})


def seen(frame, columns):
    return {value for column in frame.select(pl.col(columns)) for value in column.explode().drop_nulls()}


@pytest.fixture(scope="module")
def baseline():
    return played({}, players=3)


def test_every_table_has_a_case():
    assert {*CASES, "buildings", "external_works"} == {table.path for table in TABLES}  # those two are the expansion's


@pytest.mark.parametrize("table", CASES)
def test_a_component_can_be_added_removed_and_replaced(table, baseline):
    old, new, values, columns = CASES[table]
    before = seen(baseline, columns)
    assert old in before
    for settings, comes, goes in (
        ({f"{table}.{new}": values}, True, False),
        ({f"{table}.{old}.removed": True}, False, True),
        ({f"{table}.{new}": values | {"replaces": old}}, True, True),
    ):
        frame, after = played(settings, players=3), changed(settings)
        assert (new in seen(frame, columns), old not in seen(frame, columns)) == (comes, goes)
        assert frame.schema == baseline.schema
        paths = {f"{table}.{new}": comes, f"{table}.{old}": goes}
        assert set(differences(BARRAGE.baseline, after)) - {"setup.introductory"} >= {p for p in paths if paths[p]}
        conditions = BARRAGE.usage_conditions(BARRAGE.baseline, after)
        assert set(conditions) == {path for path in paths if paths[path]}
        for path, condition in conditions.items():
            in_games = [side.select(condition.any()).item() for side in (baseline, frame)]
            assert in_games == [path.endswith(old), path.endswith(new)]


@pytest.mark.slow
@pytest.mark.parametrize("table", [table for table in CASES if table != "setup.neutral_dam_tiles"])
def test_a_copy_in_the_originals_place_plays_the_same_games(table, baseline):
    old, new, values, _ = CASES[table]
    named = {"name": "New"} if "name" in values else {}
    frame = played({f"{table}.{new}": {"like": old, "replaces": old} | named}, players=3)
    assert frame.select(pl.selectors.numeric()).equals(baseline.select(pl.selectors.numeric()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "column"), list(zip(("companies", "officers", "contracts.starting"), LINEUP, strict=True))
)
def test_a_removal_changes_only_the_seats_that_had_the_component(table, column, baseline):
    old = CASES[table][0]
    frame = played({f"{table}.{old}.removed": True}, players=3)
    for other in [*LINEUP, "objective", "bonus_1", "headstream_ha", "neutral_hill", "national_contracts"]:
        assert ((frame[other] != baseline[other]) == ((baseline[column] == old) & (other == column))).all()
    assert all(len(set(game[column])) == 3 for game in frame.iter_slices(3))


def test_a_pile_keeps_its_order_without_one_tile(baseline):
    frame = played({"tiles.bonus.bases.removed": True}, players=3)
    for before, after in zip(*(side.select(r"^bonus_\d$").rows() for side in (baseline, frame)), strict=True):
        kept = tuple(tile for tile in before if tile != "bases")
        assert after[: len(kept)] == kept


def test_replacements_name_the_first_holder_of_each_place():
    after = changed(
        {"officers.ada": ADA | {"replaces": "viktor"}, "contracts.starting.S5": {"like": "S1", "replaces": "s1"}},
        {"officers.bo": {"name": "Bo", "like": "ada", "replaces": "ada"}},
    )
    assert BARRAGE.replacements(after) == {
        "officer": {"bo": "viktor"},
        "pairing": {f"{company}+bo": f"{company}+viktor" for company in after.companies},
        "starting_contract": {"S5": "S1"},
    }
    assert (after.setup.introductory[3].officer, after.setup.introductory[0].contract) == ("bo", "S5")
    assert BARRAGE.replacements(BARRAGE.baseline) == {}


def test_fixing_a_replaced_component_fixes_its_replacement():
    settings = {
        "officers.ada": ADA | {"replaces": "viktor"},
        "tiles.objective.new": {"like": "red_sites", "replaces": "red_sites"},
    }
    frame = played(settings, 8, fix={"pairing": "usa+viktor", "objective": "red_sites"})
    assert ((frame["pairing"] == "usa+ada").sum(), set(frame["objective"])) == (8, {"new"})


@pytest.mark.parametrize("off", ["None", False])
def test_every_ability_is_switched_off_in_the_same_way(off, baseline):
    frame = played({"officers.*.ability": off, "companies.*.ability": off}, players=3)
    uses = pl.sum_horizontal("officer_ability_uses", "company_ability_uses").sum()
    assert (frame.select(uses).item(), baseline.select(uses).item() > 0) == (0, True)
    assert frame.select(LINEUP).equals(baseline.select(LINEUP))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "kind"),
    [("officers", kind) for kind in BASE_KINDS]
    + [("companies", kind) for kind in BASE_KINDS if kind in COMPANY_ABILITIES],
)
def test_an_officer_or_company_can_have_each_kind_and_the_bot_uses_it(table, kind):
    owners = [*BARRAGE.baseline.officers.values(), *BARRAGE.baseline.companies.values()]
    known = {owner.ability.kind: owner.ability.model_dump() for owner in owners}
    known |= {"round_reward": ADA["ability"], "cost_modifier": {"kind": kind, "base": -1, "powerhouse": 1}}
    old, column = ("mahiri", "officer") if table == "officers" else ("usa", "company")
    settings = {f"{table}.new": {"name": "New", "like": old, "replaces": old, "ability": known[kind]}}
    frame = played(settings, build=Build.CHECKED, fix={column: "new"})
    assert frame.filter(pl.col(column) == "new")[f"{column}_ability_uses"].sum() > 0


def test_a_round_reward_is_paid_in_every_round_and_adds_up():
    no_incomes = {f"companies.*.income.{row}": [{}] for row in ("base", "elevation", "conduit")}
    settings = {"officers.ada": ADA, "companies.usa.ability": ADA["ability"], "powerhouse_row.ability_from": 0}
    frame = played(no_incomes | settings)
    assert set(frame["vp_income"]) == {0, 10, 20}
    for officer, company, vp in frame.select("officer", "company", "vp_income").rows():
        assert vp == 10 * (officer == "ada") + 10 * (company == "usa")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "column"),
    [
        ({"construction.base_excavators.*": 2}, "bases"),
        ({"construction.elevation_mixers.*": 1}, "elevations"),
        ({"construction.conduit_excavators_per_value": 1}, "conduits"),
        ({"construction.powerhouse_mixers": [1, 1, 2, 2]}, "powerhouses"),
        *(
            ({"officers.*.ability": {"kind": "cost_modifier", structure: -2}}, f"{structure}s")
            for structure in ("base", "elevation", "conduit", "powerhouse")
        ),
    ],
)
def test_a_cheaper_structure_is_built_more_often(settings, column):
    before, after = (played({"officers.*.ability": "none"} | side, 240)[column] for side in ({}, settings))
    gains = (after - before).to_numpy().reshape(-1, 16).mean(axis=1)
    assert gains.mean() > 4 * gains.std(ddof=1) / len(gains) ** 0.5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ability", "seat"),
    [
        ({"kind": "round_reward", "reward": {"vp": 20}}, 3),
        ({"kind": "cost_modifier", "base": -9, "conduit": -9}, 3),
        ({"kind": "cost_modifier", "base": 9, "conduit": 9}, 0),
    ],
)
def test_the_draft_takes_a_strong_new_officer_first_and_a_weak_one_last(ability, seat):
    frame = played({"officers.ada": ADA | {"ability": ability}}, 12, setup="draft", fix={"officer": "ada"})
    assert set(frame["officer"].gather_every(4, seat)) == {"ada"}


def test_the_order_of_a_files_lines_does_not_matter_and_a_later_file_can_finish_or_undo_it():
    lines = {
        "officers.Ada.ability.floor": "5",
        "officers.ada.name": "Ada",
        "OFFICERS.ada.ability.kind": "production_floor",
    }
    whole = changed({"officers.Ada": '{name = "Ada", ability = {kind = "production_floor", floor = 5}}'})
    assert changed(lines) == whole
    assert (
        changed({"officers.Ada": {"name": "Ada", "ability": "production_floor"}}, {"officers.ada.ability.floor": 5})
        == whole
    )
    assert differences(BARRAGE.baseline, changed(lines, {"officers.ada.removed": "yes"})) == {}


def test_a_change_to_something_that_did_not_come_into_play_is_not_sighted(tmp_path):
    unseen = {"seats.3.handicap.vp": 1, "actions.spaces.shop_either_L.fee": 1, "map.basins.1.dams.B1U.fee": 99}
    sighted = {"seats.2.handicap.vp": 1, "pairings.usa.jill.handicap.vp": 1, "map.basins.9.powerhouses.P9_0.fee": 1}
    results = run(
        Study("barrage", games=40, players=2, set=unseen | sighted, fix={"pairing": "usa+jill"}), out=tmp_path / "out"
    )
    conditions = BARRAGE.usage_conditions(BARRAGE.baseline, changed(unseen | sighted))
    found = (
        results.seats().select(**{path: seen.any() for path, seen in conditions.items()}).collect().row(0, named=True)
    )
    assert found == {re.sub(r"\.(handicap|fee).*", "", path): path in sighted for path in unseen | sighted}


def removed(table, *names):
    return {f"{table}.{name}.removed": True for name in names}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (removed("companies", "usa"), "companies has 3 left, and each of the 4 players needs one"),
        (removed("officers", "*"), "officers has 0 left"),
        (removed("contracts.*", "S1"), "contracts.starting has 3 left"),
        (removed("tiles.objective", "*"), "has no tile left"),
        (removed("tiles.bonus", "bases", "conduits"), "only 4 bonus tiles"),
        (removed("setup.headstream_tiles", *"12345"), "each of the 4 headstreams needs one"),
        (removed("officers", "victor"), "there is no officer 'victor'. Did you mean viktor"),
        (removed("contracts.*", "X1"), "there is no component 'X1'"),
        ({"officers.viktor.removed": "maybe"}, "must be true or false"),
        ({"officers.viktor": "none"}, "is a whole officer"),
        ({"officers.victor.ability": "none"}, "also needs: name. Did you mean viktor"),
        ({"officers.victor.ability.floor": 5}, "also needs: name, ability.kind. Did you mean viktor"),
        ({"officers.viktor.ability": "flat_base_cost"}, "also needs: ability.excavators"),
        ({"officers.viktor.ability": "cost_modifier"}, "ability.base or ability.elevation"),
        ({"officers.viktor.ability": "round_reward"}, "also needs: ability.reward"),
        ({"officers.viktor.ability": "round_rewards"}, "Did you mean round_reward"),
        ({"officers.viktor.ability": "none", "officers.viktor.ability.floor": 5}, "there is no path"),
        ({"companies.usa.ability": "copy_tile"}, "Only an officer"),
        ({"companies.peru": ADA}, "also needs: income"),
        ({"companies.usa.income.base": [{"gold": 1}]}, "no path 'companies.usa.income.base.1.gold'"),
        ({"companies.usa.income.base": 3}, "must be a list of one table or more"),
        ({"construction.spaces": "[{engineers = 1}]"}, "construction.spaces.1 also needs `fee`"),
        ({"officers.ada": "{name = Ada}"}, "must be written as in TOML"),
        ({"officers.ada": ADA | {"replaces": "victor"}}, "Did you mean viktor"),
        ({"officers.ada": ADA | {"name": "Anton Krylov"}}, "officers.ada.name is another's name"),
        ({"officers.ada": ADA | {"replaces": "jill"}, "officers.jill.handicap.vp": 1}, "jill is also replaced"),
        ({"officers.a+b": ADA}, "cannot be an id"),
        ({"officers.jill.replaces": "viktor"}, "only a new officer"),
        ({"contracts.green.G16.need": 3}, "also needs: reward"),
        ({"contracts.green.Y01.need": 3}, "Y01 is a yellow contract"),
        ({"tiles.advanced.wild.like": "wild_1"}, "is a basic tile"),
        ({"tiles.advanced.new": {"like": "conduit_1", "builds": "base"}}, "must be conduit"),
        ({"tiles.objective.red_sites.counts": "basins"}, "also needs: min_pieces"),
        ({"setup.neutral_dam_tiles.B11L.like": "B1L"}, "no dam site 'B11L'"),
        ({f"contracts.red.X{number}.like": "R01" for number in range(18)}, "room for 32"),
    ],
)
def test_a_scenario_that_makes_no_game_is_refused_with_the_reason(settings, message):
    with pytest.raises(InputError, match=re.escape(message)):
        resolve(Study("barrage", set=settings))


def test_only_the_introductory_game_misses_a_removed_officer_of_its_own():
    resolve(Study("barrage", set=removed("officers", "viktor"), setup="introductory", players=3))
    with pytest.raises(InputError, match=r"introductory\.4\.officer is viktor, which is removed"):
        resolve(Study("barrage", set=removed("officers", "viktor"), setup="introductory"))


@pytest.mark.slow
def test_a_game_without_any_optional_pile_can_be_played():
    tables = ("contracts.green", "contracts.yellow", "contracts.red", "contracts.national", "tiles.advanced")
    settings = {f"{table}.*.removed": True for table in (*tables, "setup.neutral_dam_tiles")}
    frame = played(settings, 8, Build.CHECKED, bots="heuristic,heuristic,random,random")
    assert seen(frame, "^(contracts_offered|tiles_bought|neutral_.*)$") == set()


@pytest.mark.slow
def test_the_pages_examples_play_in_one_study_and_it_lists_every_kind(tmp_path):
    for number, example in enumerate(EXAMPLES):
        (tmp_path / f"{number}.toml").write_text(example)
    scenarios = ["baseline", *(str(tmp_path / f"{number}.toml") for number in range(len(EXAMPLES)))]
    results = run(Study("barrage", games=8, scenarios=scenarios), out=tmp_path / "out")
    assert results.seats().collect().height == 4 * 8 * 4
    assert all(scenario.changes for scenario in results.study.scenarios[1:])
    assert all(f"| `{kind}` |" in PAGE for kind in OFFICER_ABILITIES)
    path, value = re.search(r"--set '([\w.]+)=(.*)'", PAGE).groups()
    assert BARRAGE.changed([Change(path, value, "--set")]).contracts["red"]["R16"].reward.vp == 10
    settings = tomllib.loads(EXAMPLES[-1])
    del settings["description"]
    assert len(played(settings, 40, Build.CHECKED, setup="draft", bots="heuristic,heuristic,random,random")) == 160
