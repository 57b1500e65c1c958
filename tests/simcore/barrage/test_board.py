"""The map (B1.2, B19.1), read from the record that the kernel uses."""

from collections import Counter

import pytest

from evenkeel.simcore.barrage.board import basin_of
from evenkeel.simcore.barrage.terms import OFF_MAP, Area, Structure
from evenkeel.simcore.jit.primitives import members

from .positions import rules_with

RULES = rules_with()
BASINS = range(1, 13)


def sites_for(structure):
    return list(members(RULES.sites_for[structure]))


@pytest.mark.parametrize(
    ("structure", "fees"),
    [(Structure.BASE, {0: 10, 3: 10}), (Structure.CONDUIT, {0: 20}), (Structure.POWERHOUSE, {0: 11, 3: 12})],
)
def test_b19_1_plain_and_red_sites(structure, fees):
    assert Counter(RULES.sites[structure][site].fee for site in sites_for(structure)) == fees


def test_b19_1_conduit_values():
    values = Counter(RULES.conduits[site].value for site in sites_for(Structure.CONDUIT))
    assert values == {1: 2, 2: 4, 3: 7, 4: 4, 5: 3}


def test_b19_1_rivers_and_conduits_lead_to_higher_basins():
    for basin in BASINS:
        assert RULES.basins[basin].river_to > basin or RULES.basins[basin].river_to == OFF_MAP
    for site in sites_for(Structure.CONDUIT):
        assert RULES.conduits[site].to > basin_of(site)


def test_the_rivers():
    rivers = []
    for basin in RULES.headstreams[: RULES.headstream_count]:
        rivers.append([])
        while basin != OFF_MAP:
            rivers[-1].append(basin)
            basin = RULES.basins[basin].river_to
    assert rivers == [[1, 8, 11], [2, 5, 9, 11], [3, 6, 10, 12], [4, 7, 10, 12]]


def test_the_areas_and_what_each_basin_holds():
    areas = [RULES.basins[basin].area for basin in BASINS]
    assert areas == [Area.MOUNTAIN] * 4 + [Area.HILL] * 3 + [Area.PLAIN] * 5
    for structure in (Structure.BASE, Structure.CONDUIT):
        assert Counter(map(basin_of, sites_for(structure))) == dict.fromkeys(range(1, 11), 2)
    powerhouses = Counter(map(basin_of, sites_for(Structure.POWERHOUSE)))
    assert powerhouses == {5: 2, 6: 2, 7: 2, 8: 3, 9: 3, 10: 3, 11: 4, 12: 4}
