"""A package that is broken says so and harms no other game, and the conformance suite finds a game's faults."""

import re

import numpy as np
import pytest
from click.testing import CliRunner

from evenkeel.cli import main
from evenkeel.simcore import EvenkeelError, InputError, Study
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.jit.records import dtype_of
from evenkeel.simcore.kit import check_game
from evenkeel.simcore.runner import worker
from evenkeel.simcore.study.resolved import resolve
from tests.simcore.kit.conftest import CLANS

TURN = "    state.turn += 1"
OFFER = "        offer(moves, DRAW)"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("from pathlib", "import no_such_thing\nfrom pathlib", r"redraw.py, line 5: ModuleNotFoundError"),
        (TURN, TURN + " +", r"SyntaxError.*redraw.py, line \d+"),
        ("KEEP, DRAW = 0, 1", "raise SystemExit(3)", "line 11: SystemExit"),
        ("GAME = define", "OTHER = define", "has no attribute 'GAME'"),
        ("GAME = define", "GAME = 3\nOTHER = define", "redraw:GAME is of type int"),
        ('name="redraw"', 'name="other"', "it calls itself other"),
        ('name="redraw"', 'name="../up"', "a game's name is lower-case"),
        ("range(2, SEATS + 1)", "range(2, 9)", r"within range\(1, 7\)"),
        ("range(2, SEATS + 1)", "range(1, 3)", r"line \d+: a solo or co-operative game needs `won`"),
        ("    rank_by=rank_by,", "    teams=2,", "`players` must make equal teams"),
        ("    rank_by=rank_by,", '    moves={0: "keeps"},', "must be an IntEnum's members"),
        ("    rank_by=rank_by,", '    length="card",', "`length` must be one of `columns` that is a single number"),
        ("    rank_by=rank_by,", '    score_sources=["turn"],', "a number by seat, and 'turn' is not"),
        ("@jit\ndef apply", "def apply", "`apply` must be a function that is marked @jit"),
        ("move: int, chance", "move, chance", r"line \d+: apply needs a type annotation for `move`"),
        ("rules: Rules, move: int, chance: Stream", "move: int", r"must be \(state: State, rules: Rules, move: int"),
        (TURN, "    state.turn += len(Path.cwd().name)", "apply uses Path"),
        ("CARDS, CLANS, SEATS = 6,", "CARDS, CLANS, SEATS = [6],", "set_up uses CARDS, a list"),
        (TURN, "    parameter(1)", "calls parameter, which is not marked @jit"),
        ("    turn: I32", "    turn: int", "State.turn must be an I32"),
        ("    turn: I32", "    turn: list[I32]", "State.turn must be an I32"),
        (TURN, "    apply(state, rules, move, chance)", "apply comes to call itself"),
        (TURN, '    state.turn += move == "draw"', r"line \d+: apply compares with the text 'draw'"),
        (TURN, '    state.turn += move in ("keep", "draw")', "apply compares with the text 'keep'"),
        ("keep: F64", "keep: I32", "must be an F64"),
        ('{"keep":', '{"hold":', "needs a weight called hold"),
        ('"turn": "Turns"', '"turns": "Turns"', r"no field turns to store. Did you mean turn\?"),
        ('"turn": "Turns"', '"score": "Points"', "there is a column called score already"),
        ('{"clan": "clans"}', '{"clan": "tribes"}', "needs a dict called tribes"),
        ("clan: Annotated[list[I32]", "clan: Annotated[list[F64]", "the factor clan must be an I32"),
        ("card: Annotated[list[I32], SEATS]", "card: Annotated[list[I32], 52]", "card has 52 items, .* 3 seats"),
        ("clans.*.bonus", "clans.*.vp", "no path clans.bear.vp"),
        ("bonus: int", "bonus: float", "clans.bear.bonus is a fraction"),
        ("components: Rules(", "components: dict(", "must return a Rules"),
    ],
)
def test_a_broken_package_is_named_with_its_fault(site, old, new, message):
    site.redraw(old, new)
    with pytest.raises(EvenkeelError, match=f"game redraw of the package cards cannot be loaded: .*{message}"):
        find_game("redraw")


@pytest.mark.parametrize(("data", "message"), [("[clans", "is not"), (CLANS + "elk = 3", "clans.elk")])
def test_bad_rules_data_is_named(site, data, message):
    site.redraw(data=data)
    with pytest.raises(EvenkeelError, match=f"redraw-data.rules.toml.*{message}"):
        find_game("redraw")


def test_an_array_by_card_is_not_stored_by_seat_though_it_is_as_long_as_the_most_seats(site):
    site.redraw("card: Annotated[list[I32], SEATS]", "card: Annotated[list[I32], CARDS]")
    game = find_game("redraw")
    states = np.zeros(2, dtype_of(game.forward_model.state))
    states["state"]["card"][:, :3] = [[1, 2, 3], [4, 5, 6]]
    assert game.columns(game.baseline, [], states, 2)[1]["card"].tolist() == [1, 2, 4, 5]
    states["state"]["card"][0, 5] = 1
    with pytest.raises(EvenkeelError, match="fills card past its 3 seats"):
        game.columns(game.baseline, [], states, 2)


def test_a_value_too_large_for_its_record_is_bad_input(site):
    site.redraw()
    with pytest.raises(InputError, match="Redraw cannot be played with these values: 10000000000 does not fit"):
        resolve(Study("redraw", set={"clans.fox.bonus": 10**10}))


def test_other_games_work_beside_a_broken_one(site, caplog):
    site.redraw("from pathlib", "import no_such_thing\nfrom pathlib")
    site.pig()
    listed, refused = (CliRunner().invoke(main, command) for command in ("bots list", "run redraw"))
    assert listed.exit_code == 0
    assert {"barrage", "bsg", "pig"} <= set(listed.stdout.split())
    assert "package cards cannot be loaded" in caplog.text
    assert refused.exit_code == 1
    assert refused.stderr.startswith("Error: The game redraw")
    assert worker.identity("redraw").startswith("a broken redraw")


def test_of_two_games_with_one_name_only_a_built_in_one_is_played(site, caplog):
    site.pig()
    site.register("another", "Pig = evenkeel_pig:PIG\nbsg = evenkeel_pig:PIG")
    with pytest.raises(EvenkeelError, match="packages another and dice each have a game called pig"):
        find_game("pig")
    assert find_game("bsg").title == "Battlestar Galactica CCG"
    assert "packages evenkeel and another each have a game called bsg" in caplog.text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("state.trun += 1", "name 'trun', which"),
        pytest.param("state.turn += len([players, 1])", "makes a list", marks=pytest.mark.slow),
        pytest.param("state.turn = players + state", "players + state", marks=pytest.mark.slow),
    ],
)
def test_code_that_does_not_compile_is_shown_without_a_traceback(site, tmp_path, monkeypatch, line, message):
    monkeypatch.setenv("EVENKEEL_CACHE", str(tmp_path / "cache"))
    site.redraw("    state.players = players", f"    {line}")
    result = CliRunner().invoke(main, ["run", "redraw", "--out", str(tmp_path / "out")], catch_exceptions=False)
    assert result.exit_code == 1
    assert re.search(r"Error: .*redraw.py, line \d+: set_up does not compile", result.stderr)
    assert message in result.stderr
    assert len(result.stderr.splitlines()) < 20


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (TURN, "    pass", "not over after 8,192 moves"),
        (OFFER, f"{OFFER}\n{OFFER}", "lists a move twice"),
        (OFFER, "        for move in range(1, 2000):\n            offer(moves, move)", "more than 1,024 moves"),
        ("    return state.turn\n", "    return state.turn + 1\n", "named a seat that is not playing"),
        (OFFER, f"{OFFER}\n        state.clan[0] = (state.clan[0] + 1) % CLANS", "Listing the moves again"),
        (OFFER, f"{OFFER}\n        offer(moves, 2 + state.card[1])", "moves change when what it cannot know"),
        ("state.card[state.turn] >= weights.keep", "state.card[0] >= state.card[1]", "depend on something hidden"),
        (
            "    return 1.0",
            "    state.clan[2] = 1 - state.clan[2] % 2 * move\n    return 1.0",
            "changes the state",
        ),
        (TURN, f"{TURN}\n    rules.bonuses[0] += 1", "changed its rules record"),
        (TURN, f"{TURN}\n    state.card[0] = CARDS", "no such card"),
        ("state.card[other] = below(chance, CARDS)", "state.card[other] = CARDS", "no such card"),
        (TURN, f"    state.card[state.turn - 1] = 0\n{TURN}", "negative index"),
        (TURN, f"{TURN}\n    state.card[1] = 1 << 40", "does not fit"),
    ],
)
def test_the_conformance_suite_finds_a_fault(site, old, new, message):
    site.redraw(old, new)
    with pytest.raises((AssertionError, IndexError, OverflowError), match=message) as raised:
        check_game("redraw")
    assert raised.value.__notes__[0].startswith("In redraw with ")
