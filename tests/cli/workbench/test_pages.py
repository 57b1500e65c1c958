"""The five parts, in a real browser on the real server."""

import re
import shlex
import signal
import tomllib

import polars as pl
import pytest

from evenkeel.analysis import compare_playtests, win_rates
from evenkeel.simcore import ResultSet, Study, open_match, run

pytestmark = pytest.mark.slow
HOSTILE = "<img src=x onerror=alert(1)>"


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def choose(page, label, option):
    page.get_by_label(label, exact=True).click()
    page.get_by_role("option", name=option).first.click()
    expect(page.get_by_role("listbox")).to_have_count(0)


def change(page, words, path, value):
    page.get_by_label("Search the numbers").fill(words)
    page.locator("button.number", has=page.get_by_text(path, exact=True)).click()
    page.locator(".change", has_text=path).locator("input[type=text]").fill(value)


def fill(page, label, text, flag):
    """Type into a field, and wait until the command shown has it."""
    page.get_by_label(label, exact=True).fill(text)
    expect(page.locator(".command").first).to_contain_text(f"{flag} {text}")


def move(page, locator):
    turn = locator.get_attribute("data-move").split()[0]
    locator.dispatch_event("click")
    expect(page.locator(f'[data-move^="{turn} "]')).to_have_count(0)


def play_out(page):
    while not page.get_by_role("link", name="Play again").count():
        move(page, page.locator(".moves [data-move]").last)
        expect(page.locator(".moves [data-move], a:text('Play again')").first).to_be_attached()


def test_ask_checks_each_field_saves_a_scenario_and_its_command_repeats_the_answer(page, server, evenkeel, monkeypatch):
    page.goto(server.address)
    button(page, "Run").click()
    expect(page.get_by_role("alert")).to_contain_text("A what-if needs a change")
    change(page, "start credits", "start.credits", "100")
    expect(page.locator(".change")).to_contain_text("Limits: 0 to 99")
    refusal = evenkeel("whatif barrage --set start.credits=100", code=2).stderr
    expect(page.locator(".change .q-field__messages")).to_have_text(refusal.removeprefix("Error: "))
    page.locator(".change input").fill("8")
    page.get_by_label("Games").fill("many")
    expect(page.locator(".q-field", has=page.get_by_label("Games"))).to_contain_text("games must be a whole number")
    fill(page, "Games", "600", "--games")
    change(page, "start mixers", "start.mixers", "5")
    expect(page.locator(".command").first).to_contain_text("start.mixers=5")
    button(page, "Remove start.mixers").click()
    expect(page.locator(".command").first).not_to_contain_text("mixers")
    for is_shown in (True, False):  # the box that asks for it is itself drawn anew
        page.get_by_role("checkbox", name="A different one in each seat").click()
        expect(page.get_by_label("Bot 4", exact=True)).to_have_count(int(is_shown))
    expect(page.locator(".command").first).not_to_contain_text("heuristic,")
    page.reload()
    expect(page.locator(".change input")).to_have_value("8")

    page.get_by_text("Save as a scenario").click()
    page.get_by_label("Scenario name").fill("../richer")
    button(page, "Save").click()
    expect(page.get_by_text("Give a name of 1 to 100")).to_be_visible()
    page.get_by_label("Scenario name").fill("richer")
    button(page, "Save").click()
    expect(page.get_by_text("Saved as")).to_be_visible()
    assert tomllib.loads((server.folder / "scenarios/richer.toml").read_text()) == {"set": {"start.credits": 8}}

    button(page, "Run").click()
    expect((job := page.locator(".job")).get_by_text("Finished", exact=True)).to_be_visible()
    job.get_by_text("The numbers, with changes").first.click()
    shown = job.locator("tbody tr").first.locator("td").all_text_contents()
    printed = evenkeel(shlex.join(shlex.split(job.locator("code").text_content())[1:]) + " --no-report").stdout
    assert re.search(r" +".join(map(re.escape, [shown[0].lower(), *shown[1:]])), printed)
    job.get_by_role("link", name="Open the report").click()
    expect(page.frame_locator("iframe").get_by_role("heading", level=1)).to_contain_text("Barrage")
    expect(page.locator(".command")).to_contain_text("evenkeel whatif barrage --seed 1 --set start.credits=8")


def test_a_study_narrows_queues_the_next_survives_a_kill_and_stops(page, server):
    def widest():
        return float(re.search(r"±([\d.]+)", job.locator(".so-far").text_content())[1])

    def stored():
        return ResultSet(next(server.folder.glob("results/bsg-*"))).manifest.games_stored(0)

    page.goto(f"{server.address}?game=bsg")
    button(page, "Study").click()
    fill(page, "Games", "90000000", "--games")
    button(page, "Run").click()
    job = page.locator(".job", has_text="Study of Battlestar")
    expect(job.get_by_role("status")).to_contain_text("left")
    first = widest()
    expect(job.locator(".so-far")).not_to_contain_text(f"±{first:.1f} ")
    assert widest() < first

    choose(page, "Game", "Pig")
    expect(page.locator(".command").first).to_contain_text("pig")
    button(page, "Sweep").click()
    expect(page.locator(".command").first).to_contain_text("sweep")
    change(page, "", "goal", "20,40")
    expect(page.locator(".command").first).to_contain_text("--vary goal=20,40")
    for flag in ("--set", "--vary"):
        page.get_by_role("checkbox", name="Vary it").click()
        expect(page.locator(".command").first).to_contain_text(f"{flag} goal=20,40")
    fill(page, "Games", "200", "--games")
    button(page, "Run").click()
    expect((sweep := page.locator(".job", has_text="Sweep of Pig")).get_by_role("status")).to_have_text("Queued")

    page.goto("about:blank")
    server.stop(signal.SIGKILL)
    before = stored()
    server.start()
    page.goto(server.address)
    expect(job.get_by_role("status")).to_contain_text("left")
    button(job, "Stop").click()
    expect(sweep.get_by_text("Finished", exact=True)).to_be_visible()
    expect(sweep.get_by_role("img", name="Win rates by seat")).to_be_visible()
    expect(button(job, "Go on")).to_be_visible()
    assert 0 < before < stored() < 90_000_000


def test_browse_groups_filters_leads_to_games_and_compares(page, server, barrage_results, copy_in):
    copy_in(barrage_results, "first")
    (scenario := server.folder / "odd.toml").write_text(
        f'description = "{HOSTILE}"\nofficers.jill.name = "{HOSTILE}"\n'
    )
    run(Study("barrage", games=300, scenarios=scenario), out=server.folder / HOSTILE)
    page.goto(f"{server.address}browse")
    expect(page.locator("tbody tr", has_text=HOSTILE)).to_be_visible()
    button(page.locator("tbody tr", has_text="first"), "Open").click()
    expect(page.locator(".command").first).to_contain_text(barrage_results.command)
    page.get_by_label("Only where").fill("objective=nonsense")
    expect(page.get_by_text("There is no objective 'nonsense'")).to_be_visible()
    page.get_by_label("Only where").fill("seat=1")
    page.locator(".q-chip", has_text="company").get_by_role("button").click()
    expect(page.locator(".command").last).to_have_text(re.compile("--by officer --where seat=1"))
    expect(page).to_have_url(re.compile("by=officer&where=seat%3D1$"))
    page.reload()
    best = win_rates(barrage_results, by="officer", where="seat=1").sort("win_rate").row(-1, named=True)
    expect(row := page.locator(".rates tbody tr").first).to_contain_text(f"{best['win_rate']:.1%}")
    button(row, "Games").click()
    behind = barrage_results.seats().filter(seat=1, officer=best["officer"]).collect()["game"]
    expect(page.locator(".games tbody td:first-child")).to_have_text([f"{game}" for game in behind[:10]])
    button(page.locator(".games"), "Watch").first.click()
    expect(page.get_by_role("heading", name=f"Game {behind[0]} of first")).to_be_visible()

    page.goto(f"{server.address}result?path=first")
    page.get_by_role("tab", name="Report").click()
    button(page, "Write the report").click()
    expect(page.frame_locator("iframe").locator("th button").first).to_be_attached()  # its own script has run
    page.get_by_role("link", name="Set beside another").click()
    choose(page, "Second, or a playtest log", HOSTILE)
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    expect(page.get_by_role("cell", name=HOSTILE, exact=True)).to_be_visible()
    expect(page.get_by_role("img", name="Win rates by")).to_have_count(2)
    expect(page.get_by_role("img", name="Win rates of both")).to_be_visible()
    page.goto(f"{server.address}result?path=..")
    expect(page.get_by_role("alert")).to_contain_text("leads outside")


def test_decks_are_pasted_built_uploaded_tested_and_improved(page, server, evenkeel, tmp_path):
    page.goto(f"{server.address}decks")
    (typed := page.get_by_label("Deck list")).fill("Base: Galactica\n4 Colonial Viper 113\n2 Vyper Nonsense")
    expect(page.locator(".list")).to_contain_text("line 3")
    typed.fill("# my notes\nBase: Galactica\n4 Colonial Viper 113 # vital\nSideboard:\n2 Angry")
    expect(page.get_by_text("It has 4 cards, and needs at least 60")).to_be_visible()
    expect(page.get_by_role("img", name="The cost curve")).to_be_visible()
    page.get_by_label("Search the cards").fill("viper 113")
    expect(page.locator(".cards tbody tr")).to_have_count(1)
    button(page, "+").click()
    expect(page.get_by_text("It has 5 copies of")).to_be_visible()
    page.reload()
    expect(typed).to_have_value("# my notes\nBase: Galactica\n5 Colonial Viper 113 # vital\nSideboard:\n2 Angry\n")

    (large := tmp_path / "large.txt").write_bytes(b"x" * 1_000_001)
    page.locator("input[type=file]").set_input_files(large)
    expect(page.get_by_role("alert").first).to_contain_text("larger than the limit of 1,000,000 bytes")
    (sheet := tmp_path / "theirs.csv").write_text(evenkeel("deck show vipers --format csv").stdout, encoding="utf-16")
    with page.expect_file_chooser() as chooser:
        button(page, "Upload a list").click()
    chooser.value.set_files(sheet)
    button(page, "Discard").click()
    expect(page.get_by_text("✓ Legal")).to_be_visible()

    page.get_by_label("Games").fill("900")
    page.wait_for_timeout(1000)
    button(page, "Test").click()
    expect((job := page.locator(".job", has_text="Test of theirs")).get_by_text("Finished", exact=True)).to_be_visible()
    expect(job.get_by_role("img", name="Win rates by deck and opponent")).to_be_visible()
    lists = [
        evenkeel(f"deck check {deck} --format json").stdout for deck in ("vipers", server.folder / "decks/theirs.txt")
    ]
    assert lists[0] == lists[1]
    assert "--deck theirs=decks/tested/theirs-" in job.locator("code").text_content()
    button(page, "Improve").click()
    expect(page.locator(".q-field", has=page.get_by_label("Games"))).to_contain_text("from 1,000")
    page.get_by_label("Games").fill("20000")
    page.wait_for_timeout(1000)
    button(page, "Improve").click()
    page.get_by_role("link", name="Open the improved deck").click()
    expect(page.get_by_label("Deck name")).to_have_value("theirs improved")
    expect(page.get_by_text("✓ Legal")).to_be_visible()


@pytest.mark.parametrize("game", ["barrage", "bsg"])
def test_watch_steps_draws_the_chances_asks_expert_and_hands_over_the_seat(page, server, request, copy_in, game):
    copy_in(results := request.getfixturevalue(f"{game}_results"), "first")
    whole = open_match(results, 3)
    second = [made + 1 for made, one in enumerate(whole.decisions) if len(one.legal) > 1][1]
    page.goto(f"{server.address}watch")
    page.get_by_label("Game number").fill("99999")
    button(page, "Watch").click()
    expect(page.get_by_text("There is no game 99999")).to_be_visible()
    page.get_by_label("Game number").fill("3")
    button(page, "Watch").click()
    expect(page.get_by_role("img", name="chance of winning")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".next")).to_contain_text(f"Move {second} of {len(whole.moves)}")
    expect(page).to_have_url(re.compile(f"move={second}$"))
    page.reload()
    expect(page.locator(".next")).to_contain_text(f"Move {second} of")
    button(page, "What expert thinks").click()
    expect(page.locator(".opinions li")).to_have_count(len(whole.at(second).legal_moves))
    expect(page.locator(".opinions li", has_text="played")).to_contain_text("wins")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".next")).not_to_contain_text(f"Move {second} of")
    button(page, "To the end").click()
    expect(page.locator(".next")).to_have_text("The game is over.")
    page.locator(".graph img").click()
    expect(page.locator(".next")).to_contain_text("Move")
    button(page, "Take over").click()
    expect(button(page, "Undo")).to_be_disabled()
    play_out(page)
    log = pl.read_csv(server.folder / f"playtests/{game}.csv", comment_prefix="#")
    assert 0 < log["taken_over"].drop_nulls().item() < len(whole.moves)


def test_play_barrage_on_the_map_with_undo_a_hint_and_a_restart(page, server, barrage_results, copy_in, capsys):
    page.goto(f"{server.address}play")
    choose(page, "Your company", "Germany")
    choose(page, "Your seat", "1")
    button(page, "Sit down").click()
    expect(page.get_by_text("You are Germany")).to_be_visible()
    assert page.locator(".moves [data-move]").count() > 50
    assert page.locator(".moves > *").count() <= 14
    page.locator(".spot.live").first.focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    site = page.locator(".menu:popover-open strong").text_content().split()[-1]
    page.keyboard.press("Enter")
    expect(page.locator(".log")).to_contain_text(re.compile(rf"germany +build \w+ {site}"))
    button(page, "Undo").click()
    expect(page.locator(".log")).not_to_contain_text("build")
    button(page, "Hint").click()
    move(page, page.locator(".moves .hinted"))
    told = page.locator(".log").text_content()

    page.goto("about:blank")
    server.stop(signal.SIGKILL)
    server.start()
    page.goto(f"{server.address}play")
    button(page, "Open").click()
    expect(page.locator(".log")).to_have_text(told)
    play_out(page)
    log = pl.read_csv(path := server.folder / "playtests/barrage.csv", comment_prefix="#")
    assert log.filter(pl.col("bot_name").is_null()).select("seat", "company", "undos", "hints").rows() == [
        (1, "germany", 1, 1)
    ]
    assert compare_playtests(barrage_results, path).games == 1
    assert "had undo or hints" in capsys.readouterr().err
    copy_in(barrage_results, "fitting")
    run(Study("barrage", games=50, players=3), out=server.folder / "newer")
    page.get_by_role("link", name="Compare the log").click()
    expect(page.locator(".command")).to_contain_text("evenkeel compare fitting playtests/barrage.csv")


def test_play_bsg_is_sent_no_hidden_card_and_a_kit_game_is_played_by_its_words(page, server):
    from evenkeel.cli.workbench.sittings import SavedGame
    from evenkeel.simcore import Match
    from evenkeel.simcore.bsg.data.ids import ids_of
    from evenkeel.simcore.bsg.knowledge import is_hidden

    sent = []
    page.on("websocket", lambda opened: opened.on("framereceived", lambda frame: sent.append(str(frame))))
    page.goto(f"{server.address}play?game=bsg")
    button(page, "Sit down").click()
    expect(button(page, "Keep")).to_be_visible()
    assert not re.search("keep|kept|mulligan", page.locator(".log").text_content())
    button(page, "Keep").click()
    page.locator(".item.live").first.click()
    move(page, page.locator(".menu:popover-open [data-move]").first)
    (file,) = server.folder.glob(".workbench/games/*.json")
    saved = SavedGame.model_validate_json(file.read_bytes())
    match = Match(saved.study, 0, saved.number, saved.study.engine(0), saved.moves)
    names, states = ids_of(match.components).names, [match.state(made) for made in range(len(match.decisions))]
    seen = {names[card.face] for state in states for card in state.cards if not is_hidden(card, saved.people[0] - 1)}
    unseen = {names[card.face] for card in states[-1].cards if not any(names[card.face] in name for name in seen)}
    everything = " ".join([*sent, page.content()])
    assert len(unseen) > 10
    assert [name for name in unseen if name in everything] == []
    assert any(name in " ".join(sent) for name in seen if name)
    assert str(saved.study.seed) not in everything
    page.goto(f"{server.address}watch?played={file.stem}")
    expect(page.get_by_text("would show its hidden cards")).to_be_visible()
    page.go_back()
    expect(page.locator(".moves [data-move]").first).to_be_attached()
    play_out(page)
    page.get_by_role("link", name="Go through it").click()
    expect(page.get_by_role("img", name="chance of winning")).to_be_visible()

    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto(f"{server.address}play?game=pig")
    button(page, "Sit down").click()
    expect(page.get_by_role("rowheader", name="Banked")).to_be_visible()
    expect(page.locator(".moves .move")).to_have_text(["Rolls", "Holds"])
    click = """(time) => {
      const event = new MouseEvent("click", {bubbles: true, detail: 1, clientX: 5, clientY: 5});
      Object.defineProperty(event, "timeStamp", {value: time});
      document.querySelector(".moves .move").dispatchEvent(event);
      return document.querySelector(".playing").hasAttribute("aria-busy");
    }"""
    for time, is_taken in ((0, True), (200, False), (900, True)):  # the second is the rest of a double click
        assert page.evaluate(click, time) == is_taken
        expect(page.locator(".playing[aria-busy]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    play_out(page)
    expect(page.get_by_text(re.compile(r"playtests/pig-baseline-\w{6}\.csv"))).to_be_visible()


@pytest.mark.parametrize(
    ("card", "more", "before", "after"),
    [
        ("BSG1-046", -1, "2 Stims # a\n1 Stims\n", "1 Stims # a\n1 Stims\n"),
        ("BSG1-046", -1, "1 Stims\n1 Angry\n", "1 Angry\n"),
        ("BSG1-046", 1, "1 Angry\nSideboard:\n2 Stims\n", "1 Stims\n1 Angry\nSideboard:\n2 Stims\n"),
    ],
)
def test_a_card_is_added_or_taken_out_and_the_rest_of_the_list_stays(card, more, before, after):
    from evenkeel.cli.workbench.deck_lists import DeckLists

    lists, start = DeckLists(""), "Base: Celestra\n"
    deck = lists.read(start + before).deck
    assert lists.edited(start + before, deck, lists.with_card(deck, card, more), card) == start + after


def test_a_long_list_of_moves_is_grouped_and_loses_none():
    from evenkeel.cli.workbench.table_view import LONGEST_RUN, Group, grouped
    from evenkeel.reports.run.position import Choice

    def indices(parts):
        assert len(parts) <= LONGEST_RUN
        return [index for part in parts for index in (indices(part.parts) if isinstance(part, Group) else [part.index])]

    for groups in (lambda index: (), lambda index: ("Bid",), lambda index: (str(index % 3), str(index % 40))):
        choices = [Choice(index, f"Bid {index}", groups(index)) for index in range(1024)]
        assert sorted(indices(grouped(choices))) == list(range(1024))
