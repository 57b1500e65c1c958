"""Input past a limit is refused before the costly work, and input at it is not."""

import io
import tomllib
import zipfile
from pathlib import Path

import pytest

from evenkeel.analysis import across_bots, balance, ladder, move_rates, sweep, whatif, win_rates
from evenkeel.simcore import InputError, ResultSet, Study, run
from evenkeel.simcore.bsg.decks import read_collection, read_deck, sources
from evenkeel.simcore.bsg.game import BSG
from evenkeel.simcore.files import limits
from evenkeel.simcore.files.sheets import read_sheets
from evenkeel.simcore.files.text import read_toml
from evenkeel.simcore.study import bots
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve
from tests.simcore.bsg.decks.reading import workbook

STORED = Path(__file__).parents[1] / "stored" / "format-1" / "bsg"
DEEPEST, LISTED = limits.MAX_NESTING, limits.MAX_LISTED
VAST = 10**30
BARRAGE = Study("barrage")
XMLNS = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


@pytest.fixture
def forbid(monkeypatch):
    def forbid(owner, name):
        monkeypatch.setattr(owner, name, lambda *_, **__: pytest.fail(f"{name} was reached"))

    return forbid


@pytest.fixture(autouse=True)
def nothing_is_played(tmp_path, monkeypatch, forbid):
    monkeypatch.chdir(tmp_path)
    forbid(ResolvedStudy, "engine")
    yield
    assert not list(tmp_path.rglob("manifest.json"))


def write(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(name)


def short(value):
    return value[:30] if isinstance(value, str) else ""


@pytest.mark.parametrize(
    "content",
    [
        "a." * 100_000 + "a = 1",
        "[" + '"a" . ' * 100_000 + "a]",
        "a = {" + "a." * 100_000 + "a = 1}",
        "#" * (limits.MAX_FILE_BYTES + 1),
    ],
    ids=short,
)
def test_the_toml_parser_never_sees_a_long_key_or_a_large_file(forbid, content):
    forbid(tomllib, "loads")
    with pytest.raises(InputError, match=r"a.toml is (nested more than 12 deep|larger than the limit)"):
        read_toml(write("a.toml", content))


@pytest.mark.parametrize(
    ("text_of", "most", "message"),
    [
        (lambda size: "a." * size + "a = 1", DEEPEST, "nested more than 12"),
        (lambda size: "a = " + "[" * size + "1" + "]" * size, DEEPEST, "nested more than 12"),
        (lambda size: "a = " + "{a = " * size + "1" + "}" * size, DEEPEST, "nested more than 12"),
        (lambda size: "a = [" + "1," * (size - 1) + "]", limits.MAX_FILE_VALUES, "20,000 values"),
        (lambda size: f"a = {size:#x}", limits.MAX_INTEGER, "a number past the limit"),
        (lambda size: "a = 1 #".ljust(size), limits.MAX_FILE_BYTES, "1,000,000 bytes"),
    ],
)
def test_toml_is_read_up_to_each_limit(text_of, most, message):
    assert list(read_toml(write("a.toml", text_of(most)))) == ["a"]
    with pytest.raises(InputError, match=f"^a.toml .*{message}"):
        read_toml(write("a.toml", text_of(most + 1)))


@pytest.mark.parametrize("setting", ["scenarios", "bots"])
def test_files_extend_one_another_up_to_the_limit_and_never_in_a_circle(setting):
    write("0.toml", 'description = "The last"')
    for depth in range(1, DEEPEST + 2):
        write(f"{depth}.toml", f'extends = "{depth - 1}.toml"')
    write("a.toml", 'extends = "b.toml"')
    write("b.toml", 'extends = "./a.toml"')
    assert resolve(Study("barrage", **{setting: f"{DEEPEST}.toml"}))
    for file in (f"{DEEPEST + 1}.toml", "a.toml"):
        with pytest.raises(InputError, match="in a circle, or more than 12 deep"):
            resolve(Study("barrage", **{setting: file}))


def workbook_with(rows, **other_parts):
    with zipfile.ZipFile(io.BytesIO(workbook({"Cards": [["x"]]}))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet {XMLNS}><sheetData>{rows}</sheetData></worksheet>"
    with zipfile.ZipFile("a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in (parts | {f"xl/{name}.xml": part for name, part in other_parts.items()}).items():
            archive.writestr(name, part)
    return Path("a.xlsx")


CELL, SHARED_CELL = "<c><v>1</v></c>", '<row><c t="s"><v>0</v></c></row>'


@pytest.mark.parametrize(
    ("rows", "parts", "message"),
    [
        ('<row r="1"><c r="CW1"><v>1</v></c></row>', {}, "100 columns"),
        ('<row r="50001"><c r="A50001"><v>1</v></c></row>', {}, "50,000 rows"),
        (f"<row>{CELL * 101}</row>", {}, "100 columns"),
        (f'<row r="50000"/><row>{CELL}</row>', {}, "50,000 rows"),
        ("", {"styles": " " * limits.MAX_UNPACKED_BYTES}, "unpacks to more"),
        (
            SHARED_CELL * 1000,
            {"sharedStrings": f"<sst {XMLNS}><si><t>{'a' * 30_000}</t></si></sst>"},
            "unpacks to more",
        ),
    ],
    ids=range(6),
)
def test_a_workbook_past_a_limit(rows, parts, message):
    with pytest.raises(InputError, match=f"^a.xlsx .*{message}"):
        read_sheets(workbook_with(rows, **parts))


def test_a_workbook_is_read_up_to_its_limits_whatever_is_formatted_beyond_them():
    (sheet,) = read_sheets(workbook_with(f'<row>{CELL * 100}</row><row r="900000"><c r="XFD900000" s="0"/></row>'))
    assert [row.cells for row in sheet.rows] == [("1",) * 100]
    assert len(read_sheets(write("a.xlsx", workbook({str(tab): [[1]] for tab in range(20)})))) == 20
    with pytest.raises(InputError, match="limit of 20 sheets"):
        read_sheets(write("a.xlsx", workbook({str(tab): [[1]] for tab in range(21)})))


@pytest.mark.parametrize(
    ("reader", "content", "message"),
    [
        (read_deck, "Shuttle\n" * 2001, "the limit for a deck file is 2,000"),
        (read_collection, "Shuttle\n" * 2001, "the limit for a collection file is 2,000"),
        (read_deck, "999999999 Shuttle", "the limit is 120"),
        (read_deck, "Shuttle " * 100_000, "too long"),
        (read_deck, "[" * 100_000, "nested more than 12 deep"),
    ],
    ids=short,
)
def test_a_deck_past_a_limit(reader, content, message):
    with pytest.raises(InputError, match=message):
        reader(BSG.baseline, write("a.txt", content))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"games": limits.MAX_GAMES + 1}, "from 1 to 10,000,000,000"),
        ({"games": 10**5000}, "not a vast number"),
        ({"games": "9" * 5000}, "from 1 to 10,000,000,000"),
        ({"seed": limits.MAX_SEED + 1}, "seed must be"),
        ({"players": VAST}, "from 2 to 4"),
        ({"bots": "search:100001"}, "from 1 to 100,000"),
        ({"bots": "heuristic" + "+forbid=bank" * 100}, "at most 1,000 characters"),
        ({"scenarios": ["missing.toml"] * 101}, "at most 100 scenarios"),
        ({"scenarios": "x" * 101 + "=baseline"}, "at most 100 characters"),
        ({"fix": {"company": ["usa"] * 101}}, "at most 100 fixed values"),
        ({"set": {"*." * 100_000: 1}}, "at most 300 characters"),
        ({"set": {"officers.ada": "{a=" * 10_000}}, "nested more than 12"),
        ({"set": {"officers.ada": "{" + "a." * 50_000 + "a=1}"}}, "nested more than 12"),
        ({"set": {"construction.powerhouse_mixers": "[" * 13 + "1" + "]" * 13}}, "nested more than 12"),
        ({"set": {"start.credits": 100}}, "equal to 99"),
        ({"set": {"start.vp": VAST}}, "equal to 999"),
        ({"set": {"game.rounds": 7}}, "equal to 6"),
        ({"set": {f"officers.o{n}": {"like": "jill", "name": f"O{n}"} for n in range(25)}}, "room for 24"),
        ({"set": {f"contracts.red.X{n}": {"like": "R01"} for n in range(33)}}, "room for 32"),
        ({"scenarios": "leeghwater", "set": {"leeghwater.work_slots": 7}}, "equal to 6"),
        ({"scenarios": "leeghwater", "set": {"leeghwater.buildings_in_play": 16}}, "equal to 15"),
    ],
    ids=short,
)
def test_a_study_of_barrage_past_a_limit(settings, message):
    with pytest.raises(InputError, match=message):
        run(Study("barrage", **settings))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 7}, "from 2 to 6"),
        ({"decks": f"random:1..{10**15}"}, "1 to 62 seeds"),
        ({"decks": "builtin", "against": "random:1..62"}, "at most 62 decks"),
        ({"set": {"decks.rush.Shuttle": VAST}}, "from 0 to 120"),
        ({"set": {"cards.Shuttle.power": 31}}, "equal to 30"),
        ({"set": {"cards.Stims.effect": "a(" * 100_000}}, "at most 1000 characters"),
        ({"set": {"cards.Stims.effect": "play: " + "a(" * 400}}, "nested more than 16"),
        ({"set": {"cards.Stims.effect": "play: " + "if(a){" * 100}}, "nested more than 16"),
    ],
    ids=short,
)
def test_a_study_of_bsg_past_a_limit(forbid, settings, message):
    forbid(sources, "random_deck")
    with pytest.raises(InputError, match=message):
        run(Study("bsg", **settings))


@pytest.mark.parametrize(
    "ask",
    [
        lambda names: run(Study("barrage", bots=names[:7])),
        lambda names: run(Study("bsg", bots="random", pilots=dict(zip(names, names, strict=True)))),
        lambda names: ladder(Study("barrage", bots=names)),
        lambda names: across_bots(Study("barrage", bots="random"), panel=names),
    ],
)
def test_a_long_list_of_bots_is_refused_before_their_weights_are_read(forbid, ask):
    forbid(bots, "read_weights")
    with pytest.raises(InputError, match=r"can name at most \d+ (bots|pilots), not"):
        ask([f"search:{count}" for count in range(1, LISTED + 2)])


def test_a_long_list_of_sheets_is_refused_before_any_is_opened():
    write("a.toml", f"sheets = {['missing.csv'] * (LISTED + 1)}")
    with pytest.raises(InputError, match="names 101 files, and the limit is 100"):
        run(Study("bsg", scenarios="a.toml"))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: run(BARRAGE, workers=513), "from 1 to 512"),
        (lambda: sweep(BARRAGE, {"start.vp": f"1..{10**29}"}), "the limit is 150"),
        (lambda: sweep(BARRAGE, {"start.vp": "1..20", "start.credits": "1..20"}), "400 points"),
        (lambda: sweep(BARRAGE, dict.fromkeys("abc", "1..2")), "one or two paths"),
        (lambda: sweep(BARRAGE, {"start.vp": "[" * 100_000}), "10,000 characters"),
        (lambda: balance(BARRAGE, {"start.vp": f"1..{10**29}"}), "the limit is 201"),
        (lambda: balance(BARRAGE, {"contracts.*.*.reward.vp": "0..9", "contracts.*.*.need": "1..9"}), "limit is 60"),
        (lambda: balance(BARRAGE, {"start.vp": "1..9"}, minutes=43_201), "at most 43,200"),
        (lambda: whatif(Study("barrage", set={"start.vp": 1}), precision=1e-300), "from 0.001 to 50"),
        (lambda: ladder(Study("barrage", bots=[f"search:{count + 1}" for count in range(17)])), "2 to 16 bots"),
        (lambda: win_rates(STORED, where=["score>0"] * 101), "101 conditions"),
        (lambda: win_rates(STORED, where=" and ".join(["score>0"] * 101)), "101 conditions"),
        (lambda: win_rates(STORED, where="score=" + "1," * 5000), "10,000 characters"),
        (lambda: win_rates(STORED, where="(" * 4000 + "score>0" + ")" * 4000), "Cannot read the condition"),
        (lambda: move_rates(ResultSet(STORED), 0, 1, rollouts=100_001), "from 1 to 100,000"),
    ],
    ids=short,
)
def test_a_question_past_a_limit(ask, message):
    with pytest.raises(InputError, match=message):
        ask()
