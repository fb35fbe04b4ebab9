import shutil
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from qgen_core.classes import codes
from qgen_core.exercise import freeze
from qgen_core.exports import ExportSetup, export
from qgen_core.records import FORMS, Video
from tests.exports.quizzes import VIDEO, awkward, build

PHONE = {"width": 360, "height": 720}


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def site(tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


@pytest.fixture
def practise(browser, tmp_path):
    page, errors = browser.new_page(viewport=PHONE), []
    page.on("pageerror", lambda error: errors.append(error))
    page.route("https://**", lambda route: route.fulfill(body="Stands in for the video site."))

    def open_page(quiz, recording=None, site=None):
        (tmp_path / "quiz.html").write_bytes(export(quiz, "html", ExportSetup(recording)).data)
        page.goto(f"{site or tmp_path.as_uri()}/quiz.html")
        return page

    yield open_page
    page.close()
    assert errors == []


def gap(page, number):
    return page.locator("input, select").nth(number - 1)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


@pytest.mark.parametrize("form", ["typed", "word_bank", "multiple_choice"])
def test_the_awkward_quiz_can_be_finished_with_full_marks(practise, form):
    quiz = awkward(chosen_form=form)
    page = practise(quiz)
    for number, each in enumerate(quiz.gaps, start=1):
        (gap(page, number).fill if form == "typed" else gap(page, number).select_option)(each.answer)
    press(page, "Check all")
    expect(page.get_by_role("status")).to_contain_text("40 / 40")
    assert page.title() == VIDEO.title


@pytest.mark.parametrize("form", FORMS)
def test_it_fits_a_phone_and_all_gaps_have_one_width(practise, form):
    page = practise(awkward(chosen_form=form))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert len(set(page.locator("input, select").evaluate_all("all => all.map(e => e.offsetWidth)"))) == 1


def test_each_gap_is_marked_by_itself_and_fairly(practise):
    page = practise(build("I ‹don't› like the ‹colour›."))
    gap(page, 1).fill("  DON’T ")
    gap(page, 2).fill("collar")
    press(page, "Check")
    expect(page.get_by_text("Gap 1 is right")).to_be_visible()
    expect(page.get_by_text("Gap 2 is not right")).to_be_visible()
    gap(page, 2).fill("color")
    gap(page, 2).press("Enter")
    expect(page.get_by_role("status")).to_have_text("Score: 2 / 2 1 at the first try")


def test_a_shown_answer_earns_nothing_until_the_quiz_is_started_again(practise):
    page = practise(build("A ‹tree›."))
    press(page, "Check")
    press(page, "Show answer")
    press(page, "Check")
    expect(gap(page, 1)).to_have_value("tree")
    expect(page.get_by_role("status")).to_contain_text("0 / 1")
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Start again")
    gap(page, 1).fill("tree")
    press(page, "Check")
    expect(page.get_by_role("status")).to_contain_text("1 / 1")


def test_a_used_word_is_crossed_out_of_the_bank(practise):
    page = practise(build("‹Trees› hide a ‹bird›.", chosen_form="word_bank"))
    gap(page, 2).select_option("trees")
    expect(page.locator(".bank .used")).to_have_text(["trees"])


def test_a_recordings_clip_plays_from_inside_the_file(practise, recording):
    page = practise(build("A ‹tree›.", video=Video("Trees"), purpose="listening"), recording)
    press(page, "Listen")
    page.wait_for_function("audio.currentTime > 0")
    assert page.evaluate("audio.duration") == pytest.approx(3, abs=0.3)


def test_a_reading_quiz_offers_the_sound_only_once_the_sentence_is_done(practise, recording):
    page = practise(build("A ‹tree›."), recording)
    expect(page.get_by_role("button", name="Listen")).to_be_hidden()
    gap(page, 1).fill("tree")
    press(page, "Check")
    expect(page.get_by_role("button", name="Listen")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Start again")
    expect(page.get_by_role("button", name="Listen")).to_be_hidden()


def test_the_page_marks_as_the_exercise_does(practise):
    quiz = build("‹Mr.› Day ‹mended› the ‹boys'› ‹well-known› clock at ‹7:30›, ‹yes, really›.")
    tries = [
        "Mr",
        "mended.",
        " “Mended!” ",
        "mend",
        "boys",
        "boys’",
        "well–known",
        "7.30",
        "730",
        "yes really",
        "?",
    ]
    marks = practise(quiz).evaluate("tries => gaps.map(gap => tries.map(text => accepts(gap, text)))", tries)
    assert marks == [list(map(item.mark, tries)) for item in freeze(quiz).items]
    assert list(map(sum, marks)) == [1, 2, 1, 1, 1, 1]


def test_linked_media_plays_just_the_sentence(practise, recording):
    quiz = build(
        "A ‹tree›.", video=Video("Trees", media_url="https://example.org/a.wav"), purpose="listening"
    )
    sentence = replace(quiz.transcript.sentences[0], start=6.0, end=6.5)
    page = practise(replace(quiz, transcript=replace(quiz.transcript, sentences=(sentence,))))
    sound = recording.read_bytes()
    headers = {"Accept-Ranges": "bytes", "Content-Range": f"bytes 0-{len(sound) - 1}/{len(sound)}"}
    page.route("**/a.wav", lambda route: route.fulfill(status=206, body=sound, headers=headers))
    page.evaluate("video.addEventListener('playing', () => (window.startedAt = video.currentTime))")
    press(page, "Listen")
    page.wait_for_function("'startedAt' in window && video.paused")
    assert page.evaluate("startedAt") >= 6
    assert page.evaluate("video.currentTime") >= 6.5
    assert not page.evaluate("video.ended")


def test_media_that_will_not_play_points_to_the_link(practise, site):
    page = practise(
        build("A ‹tree›.", video=Video("Trees", media_url=f"{site}/gone.mp4"), purpose="listening")
    )
    press(page, "Listen")
    expect(page.get_by_text("Use the link to the video")).to_be_visible()


def test_youtube_is_a_timed_link_in_a_file_and_a_player_on_a_site(practise, site):
    quiz = build("No gap.", "A ‹tree›.", purpose="listening")
    page = practise(quiz)
    expect(page.get_by_role("button", name="Listen")).to_be_hidden()
    expect(page.get_by_role("link", name="Video at 0:04")).to_have_attribute("href", f"{VIDEO.url}&t=4s")
    press(practise(quiz, site=site), "Listen")
    assert "/embed/abcdefghijk?start=4&end=8" in page.locator("iframe").get_attribute("src")


def test_answers_outlast_a_reload_and_end_in_a_code_of_the_first_tries(practise, site):
    quiz = build("She ‹gave› up.", "We ‹planted› beans.", "It ‹rained›.", chosen_form="typed")
    exercise, page = freeze(quiz), practise(quiz, site=site)
    first, second = (page.locator(".gap input").nth(place) for place in range(2))
    for field, text in (
        (first, exercise.items[0].answer),
        (second, "no"),
        (second, exercise.items[1].answer),
    ):
        field.fill(text)
        field.press("Enter")
    page.reload()
    expect(second).to_have_value(exercise.items[1].answer)
    page.get_by_role("button", name="Hand it in").click()
    page.get_by_label("Your name").fill("Zoë Şahin 李")
    code = page.locator("#code").inner_text()
    assert codes.read_hand_in(code, exercise) == codes.HandIn("Zoë Şahin 李", None, {1: True, 2: False})
