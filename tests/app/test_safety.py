import http.client

import httpx
import pytest
from playwright.sync_api import expect
from websockets import InvalidStatus
from websockets.sync.client import connect

from qgen_core.records import Licence, Video
from qgen_core.store import Store

HOSTILE = (
    '<img src=x onerror="boom()"> ![i](http://127.0.0.1:9/i) **b** $x$ :red[r] :smile: :material/home: '
    "www.example.org a@example.org -> &amp; `c` </script>"
)


def status_of(server, path, host):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path, headers={"Host": host})
    with connection.getresponse() as response:
        return response.status


@pytest.mark.parametrize("path", ["/", "/review", "/ui/editor.js", "/_stcore/health"])
def test_only_known_hosts_are_served(server, path):
    assert status_of(server, path, f"localhost:{server.port}") == 200
    assert status_of(server, path, "school.invalid") == 400


def test_a_quiz_is_reached_only_with_a_ticket_and_only_by_its_owner(page, server, store, add_quiz):
    quiz = add_quiz()
    colleagues = Store(store.database, "colleague@example.org").quizzes.add(quiz)
    with page.expect_request("**/edits") as first:
        page.goto(f"{server.url}/review?quiz={quiz.id}")

    def post(url):
        return page.request.post(url, data={"edits": []})

    assert "bakery" in post(first.value.url).text()
    assert "bakery" not in post(first.value.url.replace(quiz.id, colleagues.id)).text()
    assert post(f"{server.url}/tabs/guess/{quiz.id}/edits").status == 403


def test_titles_and_captions_stay_text_on_every_page(page, server, add_quiz):
    video = Video(HOSTILE, HOSTILE, licence=Licence(HOSTILE, "stated"))
    quiz = add_quiz([f"The bakery sign says {HOSTILE}"], {"s1": "bakery"}, video)
    last_thing_shown = {
        "review": page.locator(".sentence"),
        "present": page.locator("#sentence"),
        "export": page.get_by_role("listitem").filter(has_text="sign says"),
        "library": page.get_by_role("main").locator("strong").first,
        "difficulty": page.get_by_role("heading", level=1),
    }
    for name, text in last_thing_shown.items():
        page.goto(f"{server.url}/{name}?quiz={quiz.id}" + "&format=CSV+table" * (name == "export"))
        expect(text).to_contain_text(HOSTILE)
        expect(text.locator("img, a, code, em")).to_have_count(0)

    page.locator(".scatterlayer .point").last.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("bakery")


def test_an_unknown_quiz_gets_a_way_forward(page, server):
    page.goto(f"{server.url}/export?quiz=nonsense")
    page.get_by_role("link", name="Open the library").click()
    expect(page.get_by_role("heading", name="Library")).to_be_visible()


def test_a_page_on_another_port_can_neither_open_the_socket_nor_frame_the_app(server):
    def open_socket(origin):
        with connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", origin=origin, proxy=None):
            pass

    open_socket(server.url)
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(f"http://127.0.0.1:{server.port + 1}")
    assert httpx.get(server.url, trust_env=False).headers["X-Frame-Options"] == "SAMEORIGIN"


def test_the_library_finds_words_in_any_order_and_without_accents(page, server, add_quiz):
    add_quiz(video=Video("The repair café of Zoë"))
    add_quiz(video=Video("Cafeteria"))
    page.goto(f"{server.url}/library")
    page.get_by_label("Search by title").fill("zoe CAFE")
    expect(page.get_by_role("main").locator("strong")).to_have_text(["The repair café of Zoë"])
