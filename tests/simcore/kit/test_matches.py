"""A person at a kit game sees its state by name, and nothing that is hidden."""

import re

from evenkeel.reports.run.position import position_view
from evenkeel.simcore import Study, start_match


def cells(match, seat):
    return {row[0]: row[1:] for table in position_view(match, seat).tables for row in table.rows}


def test_hands_secrets_and_moves_made_at_the_same_time_stay_hidden(site):
    site.bids()
    match = start_match(Study("bids", players=4, bots="random"), where={"seat": 4})
    own, open_to_all = cells(match, 4), cells(match, None)
    assert own["Hand"] == ["3 face down"] * 3 + open_to_all["Hand"][3:]
    assert (own["Bonus"], own["Deck"], open_to_all["Bonus"][0] in "01") == (["hidden"], ["12 face down"], True)
    assert re.findall(r"Seat (\d) (.*), in secret", match.log(seat=4)) == [(seat, "chooses") for seat in "123"]
    assert len(re.findall(r"hand now holds", match.log())) == 4
    assert re.findall(r"Seat (\d)'s hand now holds", match.log(seat=4)) == ["4"]
    assert "bonus" not in match.log(seat=4)


def test_what_only_redeal_hides_is_hidden_too(site):
    site.redraw()
    match = start_match(Study("redraw", players=3, bots="random"), where={"seat": 3})
    mine = match.state().state.card[2]
    assert cells(match, 3)["Card"] == ["hidden", "hidden", str(mine)]
    assert not re.search(r"Seat [12]'s card", match.log(seat=3))
    assert re.search(r"Seat [12]'s card", match.log())
    assert match.advice()["preference"].null_count() == 2
