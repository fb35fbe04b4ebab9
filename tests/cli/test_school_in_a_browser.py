import pytest
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from benchmarks.browser import PATIENCE_SECONDS, chromium, new_tab
from benchmarks.clients import school_server
from qgen_core.paths import APP_ROOT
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


@pytest.mark.parametrize("page", PAGES)
def test_the_first_request_after_a_start_meets_the_gate_on_any_page(browser, server, page):
    quiz = add_quiz(LOCAL, "Private lesson")
    with new_tab(browser) as tab:
        tab.goto(f"{server.url}/{page}?quiz={quiz.id}")
        expect(tab.get_by_role("button", name="Sign in")).to_be_visible()
        assert "Private lesson" not in tab.inner_text("body")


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
