from dataclasses import replace

from playwright.sync_api import expect

from tests.app.conftest import suggestion


def test_two_gaps_in_a_sentence_stand_apart_and_open_their_own(page, server, store, add_quiz):
    quiz = add_quiz()
    second = replace(suggestion(quiz.transcript.sentence("s1"), "spring"), id="second")
    store.quizzes.save(replace(quiz, gaps=quiz.transcript.in_reading_order([*quiz.gaps, second])))
    page.goto(f"{server.url}/difficulty?quiz={quiz.id}")

    points = page.locator(".js-plotly-plot:has(.js-line) .scatterlayer .point")
    expect(points).to_have_count(4)
    left, right = points.nth(0).bounding_box(), points.nth(1).bounding_box()
    assert left["x"] + left["width"] <= right["x"]
    points.nth(1).click(force=True)
    expect(page.locator("#transcript .selected")).to_contain_text("spring")


def test_the_page_follows_the_part_of_the_video_and_forecasts_for_a_class(
    page, server, store, teacher, add_quiz
):
    quiz = add_quiz()
    store.quizzes.save(replace(quiz, settings=replace(quiz.settings, time_range=(0, 8))))
    school_class = teacher.classes.add("Forecast", "B1", "Ana\nBen\nCy")
    page.goto(f"{server.url}/difficulty?quiz={quiz.id}")

    expect(page.get_by_text("Level of this part")).to_be_visible()
    expect(page.locator(".js-plotly-plot:has(.js-line) .scatterlayer .point")).to_have_count(2)
    page.get_by_role("combobox", name="Class").fill("Forecast")
    page.keyboard.press("Enter")
    expect(page.get_by_text("About 2 of your 3")).to_have_count(3)
    teacher.classes.delete(school_class.id)
