import re

from playwright.sync_api import expect

from .editor import Editor


def saved_gaps(teacher, quiz):
    return [(gap.answer, gap.state) for gap in teacher.quizzes.get(quiz.id).gaps]


def test_clicks_blank_extend_move_and_unblank_and_a_refresh_keeps_them(page, server, teacher, add_quiz):
    quiz = add_quiz()
    editor = Editor(page, server, quiz)

    editor.word("gave").click()
    editor.word("up").click(modifiers=["Shift"])
    editor.word("bakery").click()
    editor.shows("gave up", "bakery", "repairs", "cheerful")
    editor.word("bakery").click()
    editor.word("cheerful").click()
    editor.click("Move")
    editor.word("wheels").click()  # after an emoji, which JavaScript counts twice
    editor.click("Accept all")
    editor.shows("gave up", "repairs", "wheels")

    assert saved_gaps(teacher, quiz) == [("gave up", "added"), ("repairs", "accepted"), ("wheels", "added")]
    page.reload()
    editor.shows("gave up", "repairs", "wheels")


def test_the_keyboard_does_a_whole_review(page, server, teacher, add_quiz):
    quiz = add_quiz()
    editor = Editor(page, server, quiz)
    page.locator("#transcript").focus()

    editor.press("n", "a", "x", "h")
    editor.shows("bakery")
    editor.press("Control+z")
    editor.shows("bakery", "cheerful")
    editor.press("ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "Enter")
    editor.press("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowLeft")
    editor.shows("gave up", "bakery", "cheerful")
    editor.press("e", "Control+End", "Backspace")
    page.keyboard.type(" or winter.\n")
    expect(editor.word("winter")).to_be_visible()
    expect(page.locator("#transcript")).to_be_focused()

    assert saved_gaps(teacher, quiz) == [
        ("gave up", "added"),
        ("bakery", "accepted"),
        ("cheerful", "suggested"),
    ]


def test_answers_options_and_level_are_edited_beside_the_gap(page, server, teacher, add_quiz):
    quiz = add_quiz()
    editor = Editor(page, server, quiz)

    editor.word("repairs").click()
    editor.click("Accept fixes too")
    page.get_by_label("Wrong option 2").fill("paints")
    page.get_by_label("Set the level yourself").select_option("C1")
    page.get_by_label("Also marked right").fill("mends")
    editor.word("cheerful").click()  # leaving the field saves it, to the gap it was typed for
    editor.saved()

    _, repairs, cheerful = teacher.quizzes.get(quiz.id).gaps
    assert repairs.also_accept == ("fixes", "mends")
    assert (repairs.distractors, repairs.teacher_level) == (("alpha", "paints", "charlie"), "C1")
    assert cheerful.also_accept == ()


def test_a_gap_that_loses_its_word_waits_to_be_placed_again(page, server, add_quiz):
    editor = Editor(page, server, add_quiz())

    editor.word("bakery").click()
    editor.click("Correct the text")
    page.locator("#caption").fill("She quit. She left the library last spring.")
    editor.click("Save")
    editor.click("Put it on a word")
    editor.word("library").click()
    editor.shows("library", "repairs", "cheerful")

    editor.click("Split before “library”")
    expect(page.locator(".sentence")).to_have_count(5)
    editor.click("Join with the next")
    expect(page.locator(".sentence")).to_have_count(4)
    editor.shows("library", "repairs", "cheerful")


def test_rapid_clicks_far_down_a_long_text_are_all_saved_in_place(page, server, teacher, add_quiz):
    quiz = add_quiz([f"This line is about item{number} and nothing else." for number in range(400)], {})
    editor = Editor(page, server, quiz)
    words = [f"item{number}" for number in range(300, 308)]
    editor.word(words[0]).evaluate("word => word.scrollIntoView({block: 'center'})")
    editor.word(words[-1]).hover()
    place = editor.word(words[0]).bounding_box()

    for word in words:
        editor.word(word).dispatch_event("mousedown")
        editor.word(word).dispatch_event("mouseup")
    editor.shows(*words)

    assert saved_gaps(teacher, quiz) == [(word, "added") for word in words]
    assert editor.word(words[0]).bounding_box() == place
    expect(page.locator("#band")).to_contain_text(re.compile("[ABC][12]"))


def test_two_tabs_add_up(page, server, add_quiz):
    quiz = add_quiz()
    first, second = Editor(page, server, quiz), Editor(page.context.new_page(), server, quiz)

    first.word("garage").click()
    second.word("cakes").click()

    for tab in (first, second):
        tab.shows("bakery", "repairs", "garage", "cakes", "cheerful")


def test_a_tablet_makes_a_phrase_and_rejects_a_gap_by_taps_alone(window, server, add_quiz):
    size = {"width": 768, "height": 1024}
    with window.browser.new_context(viewport=size, has_touch=True, is_mobile=True) as tablet:
        editor = Editor(tablet.new_page(), server, add_quiz())
        expect(editor.page.get_by_text("Tap any other word")).to_be_visible()

        editor.word("gave").tap()
        editor.page.get_by_role("button", name="+ Word after").tap()
        editor.word("repairs").tap()
        editor.word("repairs").tap()

        editor.shows("gave up", "bakery", "cheerful")
