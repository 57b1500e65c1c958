"""Reading a bot's rules, and what `fix=` gives to one seat."""

import re

import pytest

from evenkeel.simcore import InputError, Study, rule_words
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.study.bots import find_bot
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve

BARRAGE = find_game("barrage")
RULE = '[[rules]]\nprefer = "bases"\n'


@pytest.fixture
def bot_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text, name="plan.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('prefer = "elevation"', "rules.2.prefer: there is no kind of action 'elevation'. Did you mean elevations"),
        ('prefers = "bases"', "rules.2: there is no key 'prefers'. Did you mean prefer"),
        ('avoid = { sight = "B9L" }', "rules.2.avoid: there is no key 'sight'. Did you mean site"),
        ('avoid = { site = "B99L" }', "rules.2.avoid.site: there is no site 'B99L'. Did you mean B9L"),
        (
            'avoid = "bank"\nat_least = { credit = 2 }',
            "rules.2.at_least: there is no count 'credit'. Did you mean credits",
        ),
        ('avoid = "bank"\nat_least = { amount = 2 }', "there is no count 'amount'"),
        ('avoid = "bank"\nat_most = { vp = "few" }', "rules.2.at_most.vp must be a whole number"),
        ('avoid = "bank"\nat_most = 3', "rules.2.at_most must be a table"),
        ('avoid = "bank"\nat_most.vp = 1\nat_least.vp = 2', "could never fire"),
        (
            'avoid = "bank"\nholds.officer = "victor"',
            "rules.2.holds.officer: there is no officer 'victor'. Did you mean viktor",
        ),
        ('avoid = "bank"\nprefer = "shop"', "rules.2 needs either `prefer` or `avoid`"),
        ("avoid = []", "rules.2.avoid must be a name in quotes"),
        ('avoid = "bank"\nname = "plan.1"', "already has a rule called 'plan.1'"),
        ('avoid = "bank"\n' + RULE * 15, "has 17 rules"),
    ],
    ids=range(14),
)
def test_a_mistake_is_refused_at_its_place(bot_file, text, message):
    with pytest.raises(InputError, match=f"plan.toml.*{re.escape(message)}"):
        resolve(Study("barrage", bots=bot_file(f"{RULE}[[rules]]\n{text}")))


@pytest.mark.parametrize(
    ("text", "bots", "message"),
    [
        ('[rules]\nprefer = "bases"', "plan.toml", "must be a list of rules"),
        ('[[rule]]\nprefer = "bases"', "plan.toml", "Did you mean rules"),
        (f'extends = "expert"\n{RULE}', "plan.toml", "play expert+rules=FILE"),
        (f"stages.credit = 1.0\n{RULE}", "expert+rules=plan.toml", "has [[rules]] and no weights"),
        (RULE, "expert+rules=other.toml", "no file of rules"),
        (RULE, "expert+prefer=bank+forbid=bank", "both forbids and prefers bank"),
    ],
)
def test_a_file_in_the_wrong_place_is_refused(bot_file, text, bots, message):
    bot_file(text)
    with pytest.raises(InputError, match=re.escape(message)):
        find_bot(BARRAGE, bots)


def test_rules_leave_the_bot_underneath_as_it_is_and_keep_their_order(bot_file):
    bot_file(RULE, "parent.toml")
    bot_file('extends = "parent.toml"\n[[rules]]\nAvoid = { Kind = "Bank" }\n"at least".Stored-Drops = "2"')
    for typed, plain in (("plan.toml", "heuristic"), ("search:9+rules=plan.toml", "search:9")):
        bot, usual = find_bot(BARRAGE, f"{typed}+prefer=shop+prefer=bank"), find_bot(BARRAGE, plain)
        assert (bot.weights, bot.manner.policy) == (usual.weights, usual.manner.policy)
        said = [rule.text for rule in bot.manner.rules]
        assert said == ["prefer shop", "prefer bank", "avoid bank, if stored_drops >= 2", "prefer bases"]
        assert find_bot(BARRAGE, bot.source) == bot


def test_a_study_is_known_by_its_rules_and_keeps_them(bot_file):
    first = resolve(Study("barrage", bots=bot_file(RULE)))
    second = resolve(Study("barrage", bots=bot_file(RULE.replace("prefer", "avoid"))))
    assert first.digest() != second.digest()
    assert list(second.differences_from(first)) == ["the bots' rules"]
    assert ResolvedStudy.model_validate_json(first.model_dump_json()).rules == first.rules


@pytest.mark.parametrize("game", ["barrage", "bsg"])
def test_every_kind_and_count_is_listed_with_a_meaning_of_its_own(game):
    words = rule_words(game)
    assert words["meaning"].n_unique() == len(words)
    assert len(words.filter(of="kind")) == len(find_game(game).forward_model.actions)


def test_an_opening_is_tidied_and_keeps_its_order():
    typed = ["patent_2  [-5 credits, -2 engineers]", " bank 1;build base B9L;"]
    assert resolve(Study("barrage", fix={"Opening 2": typed})).openings == {1: ["patent_2", "bank 1", "build base B9L"]}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"fix": {"opening": "bank 1"}}, "Choose from: opening_1, opening_2"),
        ({"fix": {"opening_1": "bank 1"}, "players": 1}, "Choose from: opening_2."),
        ({"fix": {"opening_1": ";"}}, "must have 1 to 20 moves"),
        ({"fix": {"pairing_3": "usa+jill"}, "players": 2}, "Choose from: pairing_1, pairing_2."),
        ({"fix": {"pairing_1": "usa+jill"}, "setup": "draft"}, "In a draft the players choose"),
        ({"fix": {"pairing_1": "usa+jill", "pairing_2": "usa+jill"}}, "twice"),
        ({"fix": {"pairing_1": "usa+jill", "pairing": "usa+anton"}}, "twice"),
    ],
)
def test_what_a_seat_cannot_be_given_is_refused(settings, message):
    with pytest.raises(InputError, match=re.escape(message)):
        resolve(Study("barrage", **settings))
