"""What a what-if says of new components, and of a changed map."""

from pathlib import Path

import pytest

from evenkeel.analysis import whatif, win_rates
from evenkeel.analysis.barrage.map_changes import site_changes, water_changes
from evenkeel.reports import write_experiment
from evenkeel.simcore import Study

LAKE = Path(__file__).parents[3] / "examples" / "new-lake.toml"
GIFT = [{"when": "game_end", "gain": {"vp": 30}}]


def test_a_new_officer_leads_with_her_verdict_and_her_exact_worth():
    found = whatif(
        Study("barrage", games=600, set={"officers.ada": {"name": "Ada", "ability": "none", "triggers": GIFT}})
    )
    [new] = found.new.to_dicts()
    [stored] = win_rates(found.contrasts[0].after.results, by="officer").filter(officer="ada").to_dicts()
    assert [new[name] for name in ("win_rate", "verdict")] == [stored["win_rate"], "too strong"]
    assert (new["taken"], new["used"], new["uses"]) == (pytest.approx(0.5, abs=0.03), 1, 1)
    assert new["points"] == pytest.approx(30), "a trigger that no move can change must leave the play as it was"
    assert new["worth_low"] > 0.2
    assert found.rates.filter(officer="ada")["verdict"].item() == "new"
    page = write_experiment(found, "ada.md").read_text("utf-8")
    assert page.index("The officer Ada is too strong") < page.index("By company")


@pytest.mark.parametrize(
    ("path", "entry"),
    [
        ("contracts.green.G16", {"need": 2, "reward": {"vp": 20}}),
        ("tiles.advanced.prize", {"level": 1, "builds": "base", "effect": "none", "triggers": GIFT}),
    ],
)
def test_what_players_choose_has_a_worth_and_no_verdict(path, entry):
    [new] = whatif(Study("barrage", games=600, set={path: entry})).new.to_dicts()
    assert new["verdict"] == "association"
    assert 0.2 < new["taken"] <= 1
    assert new["points_low"] > 0


def test_a_changed_map_shows_its_sites_and_water():
    found = whatif(Study("barrage", games=400, scenarios=LAKE))
    before, after = found.baseline, found.contrasts[0].after
    sites = {row["name"]: row for row in site_changes(before, after).to_dicts()}
    built = after.results.seats().collect()["conduit_sites"].list.contains("C11L").sum()
    assert (sites["C11L"]["baseline"], sites["C11L"]["changed"]) == (None, pytest.approx(built / 400))
    assert (sites["C1L"]["changed"], sites["C1L"]["verdict"]) == (None, "down")
    water = water_changes(before, after).filter(name=13)["changed"].item()
    assert water == pytest.approx(after.results.games().collect()["drops_into_13"].mean())
    assert "The games in which each new site is built: B11L" in write_experiment(found, "lake.html").read_text("utf-8")
    assert not found.warnings


def test_a_trigger_that_never_fires_is_not_blamed_for_its_holders_rate():
    never = [{"when": "round_start", "at_least": {"vp": 500}, "gain": {"vp": 1}}]
    found = whatif(Study("barrage", games=100, set={"officers.viktor.triggers": never, "start.credits": 7}))
    assert "never came into play: officers.viktor.triggers.1" in " ".join(found.warnings)
    assert "Nobody used what is new in it" in write_experiment(found, "never.md").read_text("utf-8")


def test_a_triggers_gain_can_be_set_to_nothing():
    changes = {"officers.viktor.triggers": GIFT, "officers.viktor.triggers.1.gain.vp": 0}
    assert whatif(Study("barrage", games=28, set=changes)).new["points"].item() == 0
