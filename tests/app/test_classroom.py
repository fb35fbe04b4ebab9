"""The Lesson, Present and Export pages."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from qgen_core.records import OwnQuestion, Settings, Stage, Video, WordToLearn
from qgen_core.sources.samples import SAMPLES


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def add_lesson(store, add_quiz):
    def add(video=None):
        words = (WordToLearn("garage", meaning="a room for a car"), WordToLearn("wheel", meaning="it rolls"))
        stages = (
            Stage("words", "words", "Before watching", words=words),
            Stage("gaps", "gaps", "Listening"),
            Stage("own", "questions", "Talk about it", questions=(OwnQuestion("Why did she leave?"),)),
        )
        quiz = add_quiz(video=video)
        return store.quizzes.add(replace(quiz, settings=Settings("listening", count=3), stages=stages))

    return add


def test_the_presenter_runs_a_lesson_keeps_its_place_and_explains_silence(page, server, add_lesson):
    page.goto(f"{server.url}/present?quiz={add_lesson(Video('The bakery')).id}")
    expect(page.locator("#title")).to_have_text("The […]")
    click(page, "Show answer")
    expect(page.locator("#options .right")).to_have_text(["a room for a car"])

    click(page, "Listening")
    expect(page.locator("#silence")).to_contain_text("Video details")
    click(page, "Next →")
    page.reload()

    expect(page.locator("#sentence")).to_contain_text("old bicycles")
    expect(page.locator("#position")).to_have_text("3 of 5")


def test_the_video_plays_straight_through_and_slows_while_playing(page, server, store, add_lesson):
    recording = Video("Bicycles", recording_id=store.recordings.add_file(SAMPLES[0].recording))
    page.goto(f"{server.url}/present?quiz={add_lesson(recording).id}")
    click(page, "Listening")
    click(page, "Hide the picture")
    video = page.locator("video")

    click(page, "Straight through")
    click(page, "0.75×")
    assert video.evaluate("video => video.playbackRate") == 0.75
    click(page, "0.75×")
    expect(page.locator("#play")).to_have_text("▶ Play sentence")
    assert 4 <= video.evaluate("video => video.currentTime") < 6

    click(page, "Next →")
    expect(page.locator("#play")).to_have_text("■ Stop")
    expect(page.locator("#play")).to_have_text("▶ Play sentence")
    played = "video => [video.played.length, video.played.start(0), video.played.end(0) >= 7]"
    assert video.evaluate(played) == [1, 0, True]


def test_export_asks_about_an_open_answer_shows_the_pages_and_keeps_its_choices(
    page, server, teacher, store, add_quiz
):
    quiz = add_quiz()
    quiz = store.quizzes.add(replace(quiz, settings=replace(quiz.settings, hints=False)))
    page.goto(f"{server.url}/export?quiz={quiz.id}")
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()

    click(page, "Accept")
    expect(page.get_by_text("Would these be right too?")).to_be_hidden()
    assert teacher.quizzes.get(quiz.id).gaps[1].also_accept == ("fixes",)

    page.get_by_role("combobox", name="Version").click()
    page.get_by_role("option", name="All three").click()
    expect(page.get_by_text("Page 4 of 4")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Page 4 of 4")).to_be_visible()


def test_a_lessons_parts_are_edited_and_each_change_is_saved(page, server, teacher, add_lesson):
    quiz = add_lesson()
    page.goto(f"{server.url}/lesson?quiz={quiz.id}")
    expect(page.get_by_text("6 questions, on 2 pages")).to_be_visible()

    page.get_by_role("textbox", name="Instructions").nth(1).fill("Listen twice.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Undo: change a part’s wording")).to_be_visible()
    page.get_by_role("button", name="arrow_downward").first.click()
    expect(page.get_by_role("heading", level=3).first).to_have_text("Listening")
    page.get_by_text("Add a question").click()
    page.get_by_role("textbox", name="Question").last.fill("Who brings cakes?")
    # By the keyboard: a click can miss while the box is still sliding open.
    page.get_by_role("button", name="Save the question").last.press("Enter")
    expect(page.get_by_text("7 questions")).to_be_visible()

    listening, words, own = teacher.quizzes.get(quiz.id).stages
    assert (listening.instructions, words.kind, own.questions[1].prompt) == (
        "Listen twice.",
        "words",
        "Who brings cakes?",
    )
    page.get_by_role("button", name="Undo: change a question").click()
    expect(page.get_by_text("6 questions")).to_be_visible()
