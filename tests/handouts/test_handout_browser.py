"""The web page, in Chromium, on a phone's screen, with no network and no scripts."""

import os
import shutil

import pytest
from handout_tools import CHAPTERS, NOTE, WRONG_NOTE, needs, rendered, run

pytestmark = needs("playwright", programs=("chromium",))
PHONE = {"width": 360, "height": 640}


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
            args=["--disable-background-networking", "--disable-quic"],
        )


@pytest.fixture
def visit(browser):
    context = browser.new_context(
        viewport=PHONE, is_mobile=True, has_touch=True, offline=True, java_script_enabled=False
    )
    requests = []
    context.on("request", lambda request: requests.append(request.url))

    def opened(path):
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield opened
    context.close()
    assert [url.split(":")[0] for url in requests if not url.startswith("data:")] == ["file"]


def test_a_step_opens_to_show_why_it_holds(tmp_path, visit):
    page = visit(rendered(tmp_path, NOTE, "html"))
    opened = page.locator("[popover]:visible")
    assert opened.count() == 0
    page.locator("#eq-8a button").first.tap()
    assert opened.count() == 1
    for expected in ("Proved", "Why", "are uncorrelated"):
        assert expected in opened.inner_text()
    opened.get_by_role("button", name="Close").tap()
    assert opened.count() == 0


def test_a_wrong_step_opens_from_the_keyboard(tmp_path, visit):
    page = visit(rendered(tmp_path, WRONG_NOTE, "html", "--draft"))
    page.locator("button.refuted").press("Enter")
    assert "Counterexample" in page.locator("[popover]:visible").inner_text()


def test_a_reference_leads_to_its_equation(tmp_path, visit):
    page = visit(rendered(tmp_path, NOTE, "html"))
    page.get_by_role("link", name="(7)").tap()
    assert page.locator(":target .number").inner_text() == "(7)"


@pytest.mark.parametrize(
    "source",
    [
        *([chapter] for chapter in CHAPTERS[1:3]),
        ["--variant", "example"],
        ["--variant", "formulas"],
    ],
    ids=lambda source: os.path.basename(source[-1]),
)
def test_a_page_fits_a_phone(tmp_path, visit, source):
    assert run(*source, "-o", tmp_path / "out.html") == 0
    page = visit(tmp_path / "out.html")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
    targets = page.evaluate(
        """[...document.querySelectorAll('a[href^="#"], [popovertarget]')].map(
            e => !!document.getElementById(e.getAttribute('popovertarget') ?? e.hash.slice(1)))"""
    )
    assert all(targets)
    for plot in page.locator("svg").all():
        assert plot.bounding_box()["width"] > 0.8 * PHONE["width"]
