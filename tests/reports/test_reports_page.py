"""The page, in headless Chromium."""

import shutil

import pytest

from sample_reports import hostile_report, multilingual_report, saved_report
from tokspec.reports.saved import merged

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
FINDING = "#tiny-bpe--re--numbers-as-letters"


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = (
        shutil.which("chromium") or shutil.which("chromium-browser") or pytest.skip("needs chromium on PATH")
    )
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=[*QUIET, "--disable-sync"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report, and afterwards checks that the page asked for nothing and broke no rule."""
    path, requests, complaints = tmp_path / "report.html", [], []

    def open_page(report, anchor="", **settings):
        path.write_text(report.render("html"), "utf-8")
        page = browser.new_page(**settings)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(path.as_uri() + anchor)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert {url.partition("#")[0] for url in requests} == {path.as_uri()}
    assert not complaints


def several():
    return merged([saved_report(), multilingual_report()])


def test_the_keyboard_leads_from_a_cell_to_a_snippet(visit):
    page = visit(several(), permissions=["clipboard-read", "clipboard-write"])
    assert not page.locator(FINDING).is_visible()
    page.locator(".matrix a[href='#tiny-bpe--re']").focus()
    page.keyboard.press("Enter")
    page.locator(FINDING).wait_for()
    assert "U+00BD VULGAR FRACTION ONE HALF" in page.inner_text(FINDING)
    for wanted in ("Reproduce it", "Copy"):
        for _ in range(6):
            if page.evaluate("document.activeElement.textContent") != wanted:
                page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()").startswith("import re\n")


def test_a_link_opens_its_finding_even_through_a_filter(visit):
    page = visit(several(), FINDING)
    assert page.locator(FINDING).is_visible()
    page.select_option("[name=cause]", "crash")
    assert not page.locator(FINDING).is_visible()
    page.click(".matrix a[href='#my-spec--cmd-.-port']")
    page.go_back()
    page.locator(FINDING).wait_for()


def test_filters(visit):
    page = visit(several())

    def shown():
        return page.locator(".pair:visible h3").all_inner_texts()

    page.fill("[name=words]", "u+00bd")
    assert shown() == ["tiny-bpe on re 3.11.7"]
    assert page.locator(".matrix tbody tr:visible").count() == 1
    page.fill("[name=words]", "")
    page.select_option("[name=cause]", "counted-possessive")
    assert shown() == ["tiny-bpe on tokenizers 0.23.3", "tiny-bpe on tokenizers 0.23.3 scan"]
    page.select_option("[name=engine]", label="re 3.11.7")
    assert page.inner_text("#shown") == "0 of 4 pairs"
    page.click("[type=reset]")
    page.locator("#tiny-bpe--re").wait_for()
    assert len(shown()) == 4


def test_hostile_text_is_only_text(visit):
    page = visit(hostile_report())
    assert page.title() == "Tokenizer conformance"
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert "<script>document.title='ran'</script>" in page.inner_text(".matrix")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(node => node.id)")
    assert len(ids) == len(set(ids))


def test_the_policy_stops_a_script_that_got_in(browser):
    page = browser.new_page()
    page.set_content(
        several().render("html").replace("<main>", "<main><script>document.title='ran'</script>")
    )
    assert page.title() == "Tokenizer conformance"
    page.close()


def test_a_phone_needs_no_sideways_scrolling_and_tokens_stay_aligned(visit):
    page = visit(multilingual_report(), viewport={"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    lefts = "nodes => nodes.map(node => node.getBoundingClientRect().left)"
    expected, actual = (page.eval_on_selector_all(f".side.{side}", lefts) for side in ("expected", "actual"))
    assert expected == actual != []


def test_light_dark_and_no_script(visit):
    colour = "getComputedStyle(document.body).backgroundColor"
    light, dark = (visit(several(), color_scheme=scheme).evaluate(colour) for scheme in ("light", "dark"))
    assert (light, dark) == ("rgb(255, 255, 255)", "rgb(18, 21, 26)")
    page = visit(several(), java_script_enabled=False)
    assert not page.locator("#filters").is_visible()
    page.click("#tiny-bpe--re > summary")
    assert page.locator(FINDING).is_visible()
