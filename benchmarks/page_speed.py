"""Times the app as a teacher meets it, in a browser: `python -m benchmarks.page_speed SUBTITLES`."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Locator, Page

from benchmarks.browser import Server, chromium, new_tab
from qgen_core.exports import FORMATS

# Each page, and the last thing that it draws.
PAGES = {
    "Difficulty": ".js-plotly-plot .js-line",
    "Present": "#position:not(:empty)",
    "Export": "text=The pages",
    "Library": "text=Search by title",
    "Your style": "text=What it learns from",
    "New quiz": "text=Or try a sample",
    "Review": "#status:text('Saved')",
}

SETTINGS = (
    ("Class level", "C1"),
    ("Practise", "Grammar"),
    ("Practise", "Listening"),
    ("Class level", "A2"),
    ("Practise", "Vocabulary"),
    ("Gaps", "20"),
)

# These run in the page, so that Playwright's own delays are not counted.
CLICK_A_WORD = """async (word) => {
  const status = word.getRootNode().querySelector("#status");
  const start = performance.now(), seconds = () => (performance.now() - start) / 1000;
  for (const type of ["mousedown", "mouseup"]) word.dispatchEvent(new MouseEvent(type, {bubbles: true}));
  const painted = new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(seconds()))));
  const saved = new Promise((done) => new MutationObserver(
    () => status.textContent === "Saved" && done(seconds())).observe(status, {childList: true}));
  return [await painted, await saved];
}"""
# From the next click or key until a change to the node is drawn. The app's own changes count once it has run.
WATCH = """(node) => {
  const isApp = node.matches(".stApp");
  let start = null, running = false;
  for (const type of ["click", "keydown"])
    addEventListener(type, () => start ??= performance.now(), {capture: true, once: true});
  window.drawn = new Promise((done) => new MutationObserver(() => {
    if (start === null) return;
    if (isApp && node.dataset.testScriptState !== "notRunning") running = true;
    else if (running || !isApp) requestAnimationFrame(() => done((performance.now() - start) / 1000));
  }).observe(node, isApp ? {attributes: true} : {childList: true, subtree: true}));
}"""


def page_times(subtitles: Path) -> dict[str, float]:
    """The seconds that each step of a lesson takes, from starting the app to its last export."""
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        page = new_tab(browser)
        page.set_default_timeout(900_000)
        start = time.perf_counter()
        with Server(Path(home)) as server:
            page.goto(server.url)
            page.locator(PAGES["New quiz"]).wait_for()
            times = {"start to first page": time.perf_counter() - start}
            page.get_by_role("button", name="Try it at").first.click()
            page.locator(PAGES["Review"]).wait_for()
            times["start to first quiz"] = time.perf_counter() - start
            times["upload to suggestions"] = _upload(page, subtitles)
            times |= _settings(page) | _clicks(page) | _pages(page) | _exports(page)
            return times | {"server's peak GB": server.peak_gigabytes()}


def _until(action: Callable[[], None], result: Locator) -> float:
    start = time.perf_counter()
    action()
    while not result.count():  # wait_for looks less and less often
        time.sleep(0.02)
    return time.perf_counter() - start


def _run(page: Page, action: Callable[[], None], watched: str = ".stApp") -> float:
    """From a click or a key until the page has run again, or until a `watched` part of it is redrawn."""
    page.locator("[data-test-script-state=notRunning]").wait_for()
    page.locator(watched).evaluate(WATCH)
    action()
    return page.evaluate("drawn")


def _open(page: Page, name: str) -> float:
    link = page.get_by_test_id("stTopNavLink").filter(has_text=name).first
    return _until(lambda: link.dispatch_event("click"), page.locator(PAGES[name]))


def _upload(page: Page, subtitles: Path) -> float:
    _open(page, "New quiz")
    _rest(page)
    page.get_by_role("tab", name="Upload a file").click()
    page.locator("input[type=file]").set_input_files(subtitles)
    button = page.get_by_role("button", name="Make a quiz from the file")
    button.click(trial=True)
    return _until(button.click, page.locator(PAGES["Review"]))


def _settings(page: Page) -> dict[str, float]:
    """Each change brings gaps that no model has described yet."""
    times = {}
    for label, option in SETTINGS:
        _rest(page)
        field = page.locator(f"input[aria-label='{label}']")
        if label == "Gaps":
            field.fill(option)
            change = partial(page.keyboard.press, "Enter")
        else:
            field.click()
            change = partial(page.locator("[role=option]", has_text=option).click)
        times[f"change {label} to {option}"] = _run(page, change, "#transcript")
    return times


def _rest(page: Page) -> None:
    """A teacher reads the page before the next click, and meanwhile the gaps are described."""
    page.wait_for_timeout(2000)


def _clicks(page: Page) -> dict[str, float]:
    """The median of nine clicks, half a second apart, in the middle of the transcript."""
    sentences = page.locator(".sentence")
    clicks = []
    for step in range(9):
        sentence = sentences.nth((sentences.count() // 2 + step) % sentences.count())
        sentence.scroll_into_view_if_needed()
        page.wait_for_timeout(500)
        clicks.append(sentence.locator(".text > .word").first.evaluate(CLICK_A_WORD))
    shown, saved = map(statistics.median, zip(*clicks, strict=True))
    return {"editor click shown": shown, "editor click saved": saved}


def _pages(page: Page) -> dict[str, float]:
    times = {}
    for name in PAGES:
        _rest(page)
        times[f"open {name}"] = _open(page, name)
    return times


def _exports(page: Page) -> dict[str, float]:
    _open(page, "Export")
    choices = page.get_by_role("radiogroup")
    return {
        f"export {key}": _run(page, choices.get_by_text(format.label, exact=True).click)
        for key, format in FORMATS.items()
    }


if __name__ == "__main__":
    for step, seconds in page_times(Path(sys.argv[1])).items():
        print(f"{step:24}{seconds:7.3f}")
