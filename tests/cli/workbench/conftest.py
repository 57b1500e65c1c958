"""A real workbench on a folder of its own, and a browser's page on it."""

import os
import shutil

import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.study.resolved import resolve
from tests.simcore.kit.conftest import Site
from tools.workbench import Server


@pytest.fixture(scope="session")
def pig_site(tmp_path_factory):
    (site := Site(tmp_path_factory.mktemp("site"))).pig()
    return site.folder


@pytest.fixture
def server(tmp_path, pig_site):
    for game in ("barrage", "bsg"):
        resolve(Study(game)).engine(0)  # compiled here, where no page is waiting for it
    path = os.pathsep.join(filter(None, [str(pig_site), os.environ.get("PYTHONPATH")]))
    environment = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
    yield (started := Server(tmp_path / "studies", tmp_path / "log", environment | {"PYTHONPATH": path}))
    started.stop()
    assert "Traceback" not in started.log.read_text()


@pytest.fixture
def page(browser, server):
    """Fails the test if the page has an error, or asks anything of another address."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    opened, faults = browser.new_page(viewport={"width": 1366, "height": 768}), []
    opened.set_default_timeout(60_000)
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    opened.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(sent.url))
    yield opened
    opened.close()
    assert faults == []


@pytest.fixture
def copy_in(server):
    return lambda results, name: shutil.copytree(results.folder, server.folder / name)
