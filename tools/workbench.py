"""Starts a workbench, and times it in a browser: `python -m tools.workbench`. The kernels must be compiled already."""

import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

WHAT_IFS = {"barrage": ("start.credits", ["7", "8", "9"]), "bsg": ("general.cards_drawn", ["1", "3", "4"])}
GAMES_PLAYED, PATIENCE_SECONDS = 3, 120
_TIMED_MOVE = """() => new Promise((done) => {
  const move = document.querySelector(".moves .hinted");
  const turn = move.dataset.move.split(" ")[0], start = performance.now();
  const painted = () => done((performance.now() - start) / 1000);
  const look = () => requestAnimationFrame(document.querySelector(`[data-move^="${turn} "]`) ? look : painted);
  move.click();
  look();
})"""


class Server:
    """This is `evenkeel serve` in a process of its own. What it says on standard error goes to the file `log`."""

    def __init__(self, folder: Path, log: Path, environment: dict[str, str] | None = None) -> None:
        self.folder, self.log, self._environment = folder, log, environment
        self.start()

    def start(self) -> None:
        command = [sys.executable, "-m", "evenkeel.cli", "serve", str(self.folder), "--no-browser"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, env=self._environment
            )
        found = (re.search(r"http://127\.0\.0\.1:\d+/\S+/", line) for line in self.process.stdout or ())
        self.address = next((match[0] for match in found if match), "")
        assert self.address, self.log.read_text()
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            self.address, timeout=PATIENCE_SECONDS
        ).close()

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        self.process.send_signal(how)
        self.process.communicate(timeout=PATIENCE_SECONDS)


def _first_rates(page: Any, address: str, game: str) -> list[float]:
    path, values = WHAT_IFS[game]
    page.goto(f"{address}?game={game}")
    page.get_by_label("Search the numbers").fill(path)
    page.locator("button.number", has_text=path).first.click()
    seconds = []
    for value in values:
        page.get_by_label("Seed").fill(value)  # so that no stored baseline helps
        page.locator(".change input").fill(value)
        page.get_by_text(f"{path}={value} --seed {value}").wait_for()
        start = time.perf_counter()
        page.get_by_role("button", name="Run").click()
        (job := page.locator(".job", has_text=f"{path} = {value}")).locator("img").first.wait_for()
        seconds.append(time.perf_counter() - start)
        job.get_by_text("Finished", exact=True).wait_for()
        time.sleep(5)  # as a person would read the answer
    return seconds


def _answers(page: Any, address: str, game: str) -> list[float]:
    seconds = []
    for _ in range(GAMES_PLAYED):
        page.goto(f"{address}play?game={game}")
        page.get_by_role("button", name="Sit down").click()
        page.locator(".moves .move").first.wait_for(state="attached")
        while not page.get_by_role("link", name="Play again").count():
            page.get_by_role("button", name="Hint", exact=True).click()
            page.locator(".moves .hinted").wait_for()
            seconds.append(page.evaluate(_TIMED_MOVE))
    return seconds


def measure() -> None:
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder, "studies"), Path(folder, "log"))
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_default_timeout(1000 * PATIENCE_SECONDS)
            for game in WHAT_IFS:
                for what, timed in (("a what-if's first rates", _first_rates), ("a move and its answers", _answers)):
                    seconds = timed(page, server.address, game)
                    spread = f"median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s"
                    print(f"{game}, {what}: {spread} of {len(seconds)}")
        finally:
            server.stop()


if __name__ == "__main__":
    measure()
