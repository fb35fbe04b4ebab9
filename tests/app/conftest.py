import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import sqlalchemy
from playwright.sync_api import expect

from benchmarks.browser import PATIENCE_SECONDS, Server, chromium, new_tab
from qgen_core.records import (
    Description,
    Estimate,
    Gap,
    Quiz,
    Sentence,
    Settings,
    Suggestion,
    Transcript,
    Video,
)
from qgen_core.services import Teacher
from qgen_core.sources.samples import SAMPLES
from qgen_core.store import LOCAL, Database, Store

LINES = (
    "She gave up her job at the bakery last spring.",
    "Now she repairs old bicycles in a small garage.",
    "Her neighbours bring her cakes 🍰 and broken wheels.",
    "Nobody has ever seen her so cheerful.",
)
SUGGESTED = {"s1": "bakery", "s2": "repairs", "s4": "cheerful"}
VIDEO_PAGE = """<title>At the market</title>
<video src="market.mp3"><track kind="subtitles" srclang="en" label="English" src="market.vtt"></video>"""


@pytest.fixture
def site(tmp_path):
    for suffix in (".mp3", ".vtt"):
        shutil.copy(SAMPLES[0].recording.with_suffix(suffix), tmp_path / f"market{suffix}")
    (tmp_path / "video.html").write_text(VIDEO_PAGE)
    (tmp_path / "two.html").write_text('<video src="silent.mp4"></video>' + VIDEO_PAGE)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("app"), {"QGEN_ROOM_ADDRESS": "127.0.0.1"}) as server:
        yield server


@pytest.fixture(scope="package")
def window():
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with chromium() as browser:
        yield new_tab(browser).context


@pytest.fixture
def page(window):
    """A tab in which a script's error, or an attempt to reach another machine, fails the test."""
    page, errors, failed = window.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("requestfailed", lambda request: failed.append(request))
    yield page
    for tab in window.pages:
        tab.close()
    assert errors == []
    assert [request.url for request in failed if "NAME_NOT_RESOLVED" in request.failure] == []


@pytest.fixture(scope="package")
def store(server):
    return Store(Database(sqlalchemy.URL.create("sqlite", database=str(server.home / "qgen.sqlite3"))), LOCAL)


@pytest.fixture
def teacher(store):
    return Teacher(store)


@pytest.fixture
def add_quiz(store):
    """Saves a quiz whose suggestions do not depend on the models."""

    def add(lines=LINES, suggested=SUGGESTED, video=None):
        sentences = tuple(Sentence(f"s{n}", text, 3.0 * n, 3.0 * n + 1) for n, text in enumerate(lines, 1))
        transcript = Transcript(video or Video("Bicycles"), sentences)
        gaps = tuple(suggestion(transcript.sentence(key), word) for key, word in suggested.items())
        return store.quizzes.add(Quiz(transcript, Settings(count=3, chosen_form="typed"), gaps))

    return add


def suggestion(sentence, word):
    start = sentence.text.index(word)
    return Gap(
        f"gap-{sentence.id}",
        sentence.id,
        start,
        start + len(word),
        word,
        suggestion=Suggestion(1.0, ("labeler", "pointer"), 0),
        description=Description(
            Estimate(3.0, 3.0, 3.0, 0.5),
            alternatives=("fixes",) if word == "repairs" else (),
            distractors=("alpha", "bravo", "charlie"),
        ),
    )
