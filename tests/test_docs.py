"""The manual's links lead somewhere, and its flags, files and paths exist. `test_docs_run.py` runs its commands."""

import ast
import re
import textwrap

import click
import pytest

from evenkeel.cli import main
from evenkeel.simcore import Study
from evenkeel.simcore.study.resolved import resolve

from .manual import PAGES, ROOT, code_in, commands_in, name_of

OTHER_PROGRAMS = ("pip", "python", "pytest", "dask")
BOOTSTRAPS_OWN = ("test", "lint", "wheel", "measure", "limits")
each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", text_of(page), re.S)[1]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def flags_of(command):
    """With those of its subcommands."""
    options = command.get_params(click.Context(command))
    own = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
    return own.union(*map(flags_of, getattr(command, "commands", {}).values()))


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


@each_page
def test_links_lead_to_files_and_headings(page):
    broken = []
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", re.sub(r"`[^`]*`", "", prose_of(page))):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [name for name in map(name_of, ROOT.glob("docs/**/*.md")) if f"]({name})" not in readme] == []


@each_page
def test_commands_and_python_parse(page):
    for code in code_in(page):
        if code.language == "python":
            ast.parse(textwrap.dedent(code.text))
        for typed in commands_in(code):
            command, arguments = typed.resolved()
            if typed.words[0] in BOOTSTRAPS_OWN:
                continue
            assert flags_in(str(typed)) <= flags_of(command), str(typed)
            if isinstance(command, click.Group) and arguments and arguments[0].islower() and arguments[0][0] != "-":
                assert set(re.findall(r"\w+", arguments[0])) <= command.commands.keys(), str(typed)
            elif typed.is_whole and not isinstance(command, click.Group):
                command.make_parser(click.Context(command)).parse_args(list(arguments))


@each_page
def test_a_flag_in_a_sentence_exists(page):
    spans = [code.text for code in code_in(page) if code.language is None and not code.text.startswith(OTHER_PROGRAMS)]
    assert flags_in(" ".join(spans)) - flags_of(main) == set()


def test_a_source_file_in_a_sentence_exists():
    folders = ("simcore", "analysis", "reports", "cli", "tests", "tools", "examples")
    known = "".join(f"{path.as_posix()}/\n" for top in folders for path in (ROOT / top).rglob("*"))
    named = re.compile(rf"[\w/]+\.py|(?:{'|'.join(folders)}|data|bots)/[a-z\d_/.-]+")
    spans = {code.text.rstrip("/") for page in PAGES for code in code_in(page) if named.fullmatch(code.text)}
    assert len(spans) > 20
    assert [span for span in spans if f"/{span}/\n" not in known and not (ROOT / span).exists()] == []


def test_the_study_and_scenario_files_and_every_example_path_load(tmp_path):
    (tmp_path / "study.toml").write_text(block("guide/start.md", "toml"))
    (tmp_path / "cheap.toml").write_text(block("guide/changes.md", "toml"))
    assert len(resolve(Study.from_file(tmp_path / "study.toml")).scenarios) == 2
    assert len(resolve(Study("barrage", scenarios=tmp_path / "cheap.toml")).scenarios[0].changes) == 3
    settings = re.findall(r"^\| `([\w.*]+)=([^`]+)` \|", text_of("guide/changes.md"), re.M)
    assert len(settings) == 10
    for path, value in settings:
        assert resolve(Study("barrage", set={path: value})).scenarios[0].changes


@pytest.mark.slow
def test_the_bsg_scenario_and_sheet_load(tmp_path):
    (tmp_path / "ambush.toml").write_text(re.search(r"# ambush.toml\n(.*?)```", text_of("bsg/guide.md"), re.S)[1])
    (tmp_path / "cards.csv").write_text(block("bsg/guide.md", "csv"))
    for scenario in resolve(Study("bsg", scenarios=[tmp_path / "ambush.toml", tmp_path / "cards.csv"])).scenarios:
        assert scenario.changes["cards.BSG1-147.cost.security"] == (3, 4)
        assert scenario.changes["decks.rush.BSG1-046"] == (4, 0)


@pytest.mark.slow
def test_every_bsg_setting_loads():
    settings = re.findall(r"^\| `((?:cards|bases|decks)\.[^=`]+)=([^`]+)` \|", text_of("bsg/guide.md"), re.M)
    assert len(settings) == 12
    for path, value in settings:
        assert resolve(Study("bsg", decks=["rush", "control"], set={path: value})).scenarios[0].changes


def test_every_stored_column_is_documented(barrage_results):
    page = text_of("reference/result-sets.md").partition("### With the expansion")[0]
    documented = {re.sub(r"_(\d+|h[a-d]|mountain)$", "", name) for name in re.findall(r"`(\w+)`", page)}
    stored = [*barrage_results.games().collect_schema(), *barrage_results.seats().collect_schema()]
    assert {re.sub(r"_(\d+|h[a-d]|mountain|hill|plain)$", "", name) for name in stored} <= documented
