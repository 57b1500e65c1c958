"""Builds all of Barrage's own tables for one scenario, in one pass over its games."""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from evenkeel.simcore.barrage.data.components import Components
from evenkeel.simcore.barrage.data.tables import triggers_in
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.barrage.terms import Office, Structure
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.store.deals import add_up
from evenkeel.simcore.store.results import Results, ResultSet, opened, scenario_number

from ..tables.rates import DEFAULT_BAND, checked_band
from ..tables.selection import stored_columns
from .components import AdvancedTileSums, ContractSums, OpeningSums
from .deals import Accumulator, distinct, finished_deals
from .leeghwater import BuildingSums, WorkSums
from .play import EVERYONE, MeanSums, TurnOrderSums
from .sites import SiteSums, WaterSums
from .tile_effects import TileEffectSums

_OWNERS = ("company", "officer")
_EXPANSION_SOURCES, _EXPANSION_ACTIONS = ("vp_external_works", "vp_buildings"), ("actions_building", "actions_work")


@dataclass(frozen=True)
class Tables:
    """Holds polars frames over a scenario's finished games; docs/barrage/guide.md explains their columns.

    A table's main figure has its 95% interval in `low` and `high`, and any other in `NAME_low` and `NAME_high`.
    """

    games: int
    deals: int
    sites: pl.DataFrame
    water: pl.DataFrame
    setup_tiles: pl.DataFrame
    score_sources: pl.DataFrame
    energy: pl.DataFrame
    actions: pl.DataFrame
    abilities: pl.DataFrame
    turn_order: pl.DataFrame
    contracts: pl.DataFrame
    advanced_tiles: pl.DataFrame
    openings: pl.DataFrame
    buildings: pl.DataFrame
    """Like `external_works`, it has no rows without the expansion."""
    external_works: pl.DataFrame

    @property
    def unused(self) -> pl.DataFrame:
        """Each row has the `kind` and `name` of something that no player ever used."""
        never = pl.col("mean") == 0
        found = {
            "action": self.actions.filter(never, who=EVERYONE)["action"],
            **{f"{owner} ability": self.abilities.filter(never, by=owner)["who"] for owner in _OWNERS},
            "advanced tile": self.advanced_tiles.filter(pl.col("games") > 0, pl.col("used").fill_null(0) == 0)["tile"],
            "contract": self.contracts.filter(pl.col("fulfilled").fill_null(0) == 0)["contract"],
            "site": self.sites.filter(pl.col("structure") != "elevation", pl.col("games") > 0, n=0)["site"],
            "private building": self.buildings.filter(built=0)["building"],
            "building action": self.buildings.filter(used=0)["building"],
            "external work": self.external_works.filter(completed=0)["work"],
        }
        rows = [(kind, name) for kind, names in found.items() for name in names]
        return pl.DataFrame(rows, dict.fromkeys(["kind", "name"], pl.String), orient="row")


def barrage_results(results: Results) -> ResultSet:
    results = opened(results)
    if (game := results.study.game) != BARRAGE.name:
        raise InputError(f"{results.folder} holds games of {game}. Give a result set of Barrage.")
    return results


def components_of(results: ResultSet, scenario: int) -> Components:
    components = results.study.components(scenario)
    assert isinstance(components, Components)
    return components


def _family(means: pl.DataFrame, prefix: str, name: str) -> pl.DataFrame:
    """Select the means of the columns that start with `prefix`, with the rest of each name in the column `name`."""
    rows = means.filter(pl.col("measure").str.starts_with(prefix))
    return rows.with_columns(pl.col("measure").str.strip_prefix(prefix)).rename({"measure": name})


def _averaged(results: ResultSet, components: Components, has_patents: bool) -> list[str]:
    """List the columns to average. A base-game scenario may be stored with the expansion's, which are all 0."""
    columns = [*(column for column in stored_columns(results) if column.startswith("vp_")), "score"]
    columns += [f"energy_{index + 1}" for index in range(components.game.rounds)]
    columns += [f"actions_{office.name.lower()}" for office in Office if has_patents or office != Office.PATENT]
    columns += [*_EXPANSION_ACTIONS, *(f"{owner}_ability_uses" for owner in _OWNERS)]
    absent: tuple[str, ...] = () if components.leeghwater else (*_EXPANSION_SOURCES, *_EXPANSION_ACTIONS)
    absent += () if triggers_in(components) else ("vp_triggers",)
    return [column for column in columns if column not in absent]


def tables_of(results: ResultSet, scenario: int, band: float) -> Tables:
    """`band` is a fraction."""
    study, components = results.study, components_of(results, scenario)
    names, rounds = distinct(results, scenario, [*_OWNERS, "opening"]), components.game.rounds
    groups = {owner: names[owner] for owner in _OWNERS}
    has_patents = study.setup != "introductory" and components.game.patent_offers > 0
    columns = _averaged(results, components, has_patents)

    sites, water = [SiteSums(components, structure) for structure in Structure], WaterSums(components)
    tile_effects, means = TileEffectSums(components, groups, study.players), MeanSums(columns, groups)
    order, openings = TurnOrderSums(rounds, study.players), OpeningSums(names["opening"])
    tiles = AdvancedTileSums(components.tiles.advanced if has_patents else {}, components.leeghwater is not None)
    contracts = ContractSums(components)
    buildings, works = BuildingSums(components.buildings), WorkSums(components.external_works)
    accumulators: list[Accumulator] = [
        *sites,
        water,
        tile_effects,
        means,
        order,
        openings,
        contracts,
        tiles,
        buildings,
        works,
    ]
    counted: Counter[str] = Counter()
    adders = [accumulator.add for accumulator in accumulators]
    adders.append(lambda deals: counted.update(games=len(deals.games), deals=deals.games.deal_count))
    add_up(finished_deals(results, scenario), adders)

    found = means.table().with_columns(pl.col("measure").replace("score", "vp_total"))
    is_own_ability = (pl.col("measure") == pl.col("by") + "_ability_uses") & pl.col("who").is_not_null()
    blank = [f"company {key}" for key, company in components.companies.items() if company.ability.kind == "none"]
    blank += [f"officer {key}" for key, officer in components.officers.items() if officer.ability.kind == "none"]
    return Tables(
        games=counted["games"],
        deals=counted["deals"],
        sites=pl.concat(accumulator.table() for accumulator in sites),
        water=water.table(),
        setup_tiles=tile_effects.table(band),
        score_sources=_family(found, "vp_", "source"),
        energy=_family(found, "energy_", "round").cast({"round": pl.Int64}),
        actions=_family(found, "actions_", "action"),
        abilities=found.filter(is_own_ability, ~pl.format("{} {}", "by", "who").is_in(blank)).drop("measure"),
        turn_order=order.table(),
        contracts=contracts.table(),
        advanced_tiles=tiles.table(),
        openings=openings.table(),
        buildings=buildings.table(),
        external_works=works.table(),
    )


def tables(results: Results, *, scenario: str | None = None, band: float = DEFAULT_BAND) -> Tables:
    """Return Barrage's own tables. `scenario` is the study's first unless named, and `band` is as for `win_rates`.

    >>> tables("results/first").sites.sort("built")
    """
    results = barrage_results(results)
    return tables_of(results, scenario_number(results, scenario), checked_band(band))
