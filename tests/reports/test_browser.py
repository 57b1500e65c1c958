"""Both games' reports in a real browser."""

import pytest

from evenkeel.reports import write_report

pytestmark = pytest.mark.slow
PHONE = {"width": 375, "height": 700}


@pytest.mark.parametrize("game", ["barrage", "leeghwater", "bsg"])
def test_a_report_works_offline_fits_a_phone_and_sorts_its_tables(browser, request, tmp_path, game):
    address = write_report(request.getfixturevalue(f"{game}_results"), path=tmp_path / "report.html").as_uri()
    page, requests, errors = browser.new_page(viewport=PHONE, offline=True), [], []
    page.on("request", lambda sent: requests.append(sent.url))
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    section = page.locator("section", has=page.get_by_role("heading", name="Adjusted effects"))
    section.locator("summary").click()
    cells = section.locator("tbody td:nth-child(4)")
    points = sorted(cells.all_text_contents(), key=lambda text: float(text.replace("−", "-")))
    for expected in (points[::-1], points):
        section.get_by_role("button", name="Points").click()
        assert cells.all_text_contents() == expected
    section.get_by_role("button", name="Name").click()
    names = section.locator("tbody td:nth-child(2)").all_text_contents()
    assert names[0] == min(names, key=str.casefold)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details[open]").count() > 1
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert (requests, errors) == ([address], [])
