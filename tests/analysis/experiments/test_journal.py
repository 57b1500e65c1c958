import numpy as np
import pytest

from evenkeel.analysis.session.budget import Budget
from evenkeel.analysis.session.journal import Journal, open_journal
from evenkeel.simcore.errors import InputError


def search(journal, played, stop_at=None):
    """Each step depends on the last, and on what is left of the budget."""
    budget, value = Budget(games=500), 1.0

    def evaluate():
        if len(played) == stop_at:
            raise KeyboardInterrupt
        played.append(value)
        return {"value": [value * 1.1], "names": ["a", "b"]}

    while budget.games_left(journal):
        value = float(journal.recall(("step", value), 100, evaluate)["value"][0])
    return value


def test_a_stopped_search_goes_on_to_the_same_answer_without_playing_twice(tmp_path):
    played = []
    with pytest.raises(KeyboardInterrupt), open_journal(tmp_path, {"seed": 1}) as journal:
        search(journal, played, stop_at=3)
    with open_journal(tmp_path, {"seed": 1}) as journal:
        assert journal.stored == 3
        assert search(journal, played) == search(Journal(), [])
    assert len(played) == 5


@pytest.mark.parametrize("kept", [0, 10, -10])
def test_a_damaged_entry_is_played_again(tmp_path, kept):
    with open_journal(tmp_path, {}) as journal:
        answer = search(journal, [])
    entry, played = next(tmp_path.glob("journal/*.npz")), []
    entry.write_bytes(entry.read_bytes()[:kept])
    with open_journal(tmp_path, {}) as journal:
        assert search(journal, played) == answer
    assert len(played) == 1


def test_another_search_and_a_second_writer_are_refused(tmp_path):
    with (
        open_journal(tmp_path, {"seed": 1, "by": ("a",)}),
        pytest.raises(InputError, match="Another run"),
        open_journal(tmp_path, {"seed": 1, "by": ("a",)}),
    ):
        pass
    with pytest.raises(InputError, match=r"differs in: seed\."), open_journal(tmp_path, {"seed": 2, "by": ("a",)}):
        pass


def test_minutes_become_games_at_the_speed_so_far():
    journal = Journal()
    journal.games, journal.seconds = 3000, 30.0
    assert Budget(minutes=2).games_left(journal) == 9000
    assert Budget(minutes=0.25).games_left(journal) == 0


@pytest.mark.parametrize(("games", "minutes"), [(5, 5.0), (0, None), ("x", None), (None, 0.0), (None, np.nan)])
def test_a_senseless_budget_is_refused(games, minutes):
    with pytest.raises(InputError):
        Budget.of(games, minutes, default_games=10)
