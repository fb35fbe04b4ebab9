import re

from playwright.sync_api import expect

from qgen_core.services import edits

from .editor import Editor


def test_a_word_list_steers_the_gaps_and_stays_undone_once_undone(page, server, teacher, add_quiz):
    quiz = add_quiz()
    editor = Editor(page, server, quiz)

    page.get_by_role("button", name="Focus").click()
    page.get_by_label("Your own word list").fill("garage")
    page.get_by_role("heading", name="Bicycles").click()
    expect(editor.gaps.filter(has_text="garage")).to_be_visible()
    editor.click("Undo")
    editor.shows("bakery", "repairs", "cheerful")

    page.get_by_role("button", name="Video details").click()
    page.get_by_label("Author").fill("A neighbour")
    page.keyboard.press("Enter")
    expect(page.get_by_text("By A neighbour")).to_be_visible()
    assert teacher.quizzes.get(quiz.id).settings == quiz.settings


def test_asking_for_a_harder_quiz_keeps_the_teachers_own_gaps(page, server, teacher, add_quiz):
    quiz = add_quiz()
    teacher.quizzes.edit(quiz.id, edits.AddGap("s2", 16, 19, "old"))
    page.goto(f"{server.url}/difficulty?quiz={quiz.id}")

    page.get_by_text("Much harder").click()
    expect(page.get_by_text("Of 3 gaps")).to_be_visible()

    harder = teacher.quizzes.get(quiz.id)
    assert harder.settings.challenge == 2
    assert "old" in [gap.answer for gap in harder.gaps]


def test_controls_that_arrive_late_show_the_saved_settings(page, server, teacher, add_quiz):
    quiz, held = add_quiz(), []
    page.route(re.compile(r"/(Selectbox|NumberInput)\.[\w-]+\.js"), lambda route: held.append(route))
    Editor(page, server, quiz)
    page.get_by_role("button", name="More").click()
    page.get_by_text("Show ideas for gaps").click()
    page.keyboard.press("Escape")
    expect(page.locator("#transcript .labeler").first).to_be_visible()

    assert held
    for route in held:
        route.continue_()
    page.unroute_all()

    shown = [page.locator(f"input[aria-label='{label}']") for label in ("Practise", "Class level", "Gaps")]
    assert [field.input_value() for field in shown] == ["Vocabulary", "B1 Intermediate", "3"]
