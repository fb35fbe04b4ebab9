import httpx
import pytest
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from benchmarks.browser import PATIENCE_SECONDS, chromium, new_tab
from benchmarks.clients import school_server
from qgen_core import services
from qgen_core.paths import APP_ROOT
from qgen_core.sources.samples import SAMPLES
from qgen_core.store import LOCAL, Store, connect
from tests.teaching import small_quiz

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:authlib")
PAGES = sorted(file.stem.replace("new_quiz", "") for file in (APP_ROOT / "pages").glob("[a-z]*.py"))


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(home):
    with run_server_in_thread() as provider, school_server(home, provider.server_port) as server:
        yield server


def add_quiz(owner, title):
    return Store(connect(), owner).quizzes.add(small_quiz(title))


def sign_in(tab, server, address):
    tab.goto(server.url)
    tab.get_by_role("button", name="Sign in").click()
    tab.get_by_placeholder("sub").fill(address)
    tab.get_by_role("button", name="Authorize").click()
    expect(tab.get_by_role("button", name="Sign out")).to_be_visible()


def test_the_first_request_after_a_start_meets_the_gate_and_so_does_every_page(browser, server):
    quiz = add_quiz(LOCAL, "Private lesson")
    with new_tab(browser) as tab:
        # First a page that shows titles: a new Streamlit server may run a file in pages/ by itself.
        for page in sorted(PAGES, key=lambda page: page != "library"):
            tab.goto(f"{server.url}/{page}?quiz={quiz.id}")
            expect(tab.get_by_role("button", name="Sign in"), page).to_be_visible()
            assert "Private lesson" not in tab.inner_text("body"), page


def test_listed_teachers_reach_their_own_quizzes_and_nobody_else_does(browser, server):
    add_quiz("ana@school.example", "Lesson of Ana")
    bens = add_quiz("ben@school.example", "Lesson of Ben")
    with new_tab(browser) as tab:
        sign_in(tab, server, "Ana@school.example")
        tab.goto(f"{server.url}/library")
        expect(tab.get_by_text("Lesson of Ana")).to_be_visible()
        assert "Lesson of Ben" not in tab.inner_text("body")
        tab.goto(f"{server.url}/review?quiz={bens.id}")
        expect(tab.get_by_text("not in your library")).to_be_visible()
    with new_tab(browser) as tab:
        sign_in(tab, server, "ana@elsewhere.example")
        expect(tab.get_by_text("not on this school's list")).to_be_visible()
        expect(tab.get_by_text("Link to a video")).to_have_count(0)


def test_a_teacher_gives_a_colleague_a_copy_from_the_library(browser, server):
    add_quiz("ana@school.example", "Lesson of Ana")
    with new_tab(browser) as tab:
        sign_in(tab, server, "ana@school.example")
        tab.goto(f"{server.url}/library")
        tab.get_by_role("button", name="More").click()
        tab.get_by_role("menuitem", name="Give a colleague a copy").click()
        tab.get_by_label("The address they sign in with").fill("Ben@school.example")
        tab.get_by_role("button", name="Give a copy").click()
        expect(tab.get_by_text("is now in the library")).to_be_visible()

    bens = Store(connect(), "ben@school.example").quizzes.library()
    assert [quiz.title for quiz in bens] == ["Lesson of Ana"]


def test_every_address_needs_its_teachers_browser_and_ends_with_the_sign_in(browser, server):
    quiz = services.teacher("ana@school.example").quizzes.add(small_quiz(), SAMPLES[0].recording)
    with new_tab(browser) as editor, new_tab(browser) as bens:
        sign_in(bens, server, "ben@school.example")
        sign_in(editor, server, "ana@school.example")
        with editor.expect_request("**/edits") as editing:
            editor.goto(f"{server.url}/review?quiz={quiz.id}")
        editor.locator(".sentence").first.click()
        with editor.expect_request(f"**/{quiz.transcript.video.recording_id}") as playing:
            editor.get_by_role("button", name="Play sentence").click()
        downloads = []
        for page, button in (("export", "Download the"), ("library", "Download a backup")):
            tab = editor.context.new_page()
            tab.goto(f"{server.url}/{page}?quiz={quiz.id}")
            with tab.expect_download() as download:
                tab.get_by_role("button", name=button).first.click()
            downloads.append(download.value.url)

        def statuses(cookies):
            jar = {cookie["name"]: cookie["value"] for cookie in cookies}
            with httpx.Client(cookies=jar, trust_env=False) as client:
                answers = [client.get(url) for url in (playing.value.url, *downloads)]
                return [
                    each.status_code
                    for each in (*answers, client.post(editing.value.url, json={"edits": []}))
                ]

        anas = editor.context.cookies()
        assert statuses(anas) == [200] * 4
        assert statuses([]) == statuses(bens.context.cookies()) == [403] * 4
        editing_by_the_playing_ticket = playing.value.url.rpartition("/")[0] + "/edits"
        assert editor.request.post(editing_by_the_playing_ticket, data={"edits": []}).status == 403

        ana = services.teacher("ana@school.example")
        given = ana.assignments.give(quiz.id, ana.classes.add("7B", "B1", "Cy").id, "practice")
        tab.goto(f"{server.url}/results?given={given.id}&view=Join")
        with new_tab(browser) as phone:  # which needs no sign-in
            phone.goto(tab.locator("code").inner_text())
            phone.get_by_role("button", name="Cy").click()
            expect(phone.get_by_label("Answer 1")).to_be_visible()

        tab.get_by_role("button", name="Sign out").click()
        expect(editor.get_by_role("button", name="Sign in")).to_be_visible()
        assert statuses(anas) == [403] * 4
