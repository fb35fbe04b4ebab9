import re
from dataclasses import replace

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from qgen_core.exercise import gap_items
from qgen_core.services import edits

from .editor import Editor


def saved_gaps(teacher, quiz):
    return [(gap.answer, gap.state) for gap in teacher.quizzes.get(quiz.id).gaps]


def test_clicks_blank_extend_move_and_unblank_and_a_refresh_keeps_them(page, server, teacher, add_quiz):
    quiz = add_quiz()
    editor = Editor(page, server, quiz)

    editor.word("gave").click()
    editor.word("up").click(modifiers=["Shift"])
    editor.word("bakery").dblclick()
    editor.shows("gave up", "bakery", "repairs", "cheerful")
    editor.click("Remove gap 2")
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
    expect(page.locator("#transcript")).to_be_focused()

    editor.press("n", "a", "x", "h")
    editor.shows("bakery")
    editor.press("Control+z", "Control+z", "Control+y")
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
    page.get_by_label("also marked right").fill("mends, does up")
    editor.word("cheerful").click()  # leaving the field saves it, to the gap it was typed for
    editor.saved()

    _, repairs, cheerful = teacher.quizzes.get(quiz.id).gaps
    assert repairs.also_accept == ("fixes", "mends", "does up")
    assert (repairs.distractors, repairs.teacher_level) == (("alpha", "paints", "charlie"), "C1")
    assert cheerful.also_accept == ()


def test_the_teacher_rules_on_each_other_answer_and_on_the_hint(page, server, store, add_quiz):
    quiz = add_quiz(suggested={"s2": "repairs"})
    said = replace(quiz.gaps[0].description, also_right=("mends",), alternatives=("fixes", "sells"))
    said = replace(said, practises="present simple", reason="She does it every day.")
    quiz = store.quizzes.add(replace(quiz, gaps=(replace(quiz.gaps[0], description=said),)))
    editor, hint = Editor(page, server, quiz), page.get_by_label("Hint", exact=True)

    editor.word("repairs").click()
    expect(page.locator("#gapCard")).to_contain_text("Practises: present simple She does it every day.")
    expect(hint).to_have_value("r…")
    editor.click("No hint")
    editor.click("! 1 to check")
    expect(page.get_by_text("marked wrong now")).to_have_count(2)
    for choice in ("Doesn’t fit: mends", "Accept fixes too", "Doesn’t fit: sells"):
        editor.click(choice)
    hint.fill("makes as good as new")
    editor.press("Enter")
    editor.saved()

    expect(page.locator("#nextDoubt")).to_be_hidden()
    [item] = gap_items(store.quizzes.get(quiz.id))
    assert (item.accepted, item.open_answers, item.hint) == (("repairs", "fixes"), (), "makes as good as new")


def test_misspelt_and_offensive_words_are_mended_or_kept_with_a_click(page, server, add_quiz):
    lines = ("We recieve alot of shit.", "The road to hell is paved.")
    editor = Editor(page, server, add_quiz(lines, {"s1": "recieve"}))
    editor.page.get_by_text("2 words may offend, and 2 words may be misspelt").click()
    editor.word("recieve").click()
    inside = {"include": ["[class*=st-key-editor]"]}
    assert Axe().run(page, inside).response["violations"] == []

    for choice in ("Correct to “receive”", "Correct to “a lot”", "Leave out “shit”", "Keep “hell”"):
        editor.click(choice)
    editor.shows("receive")
    page.reload()

    expect(editor.sentences).to_have_text(["We receive a lot of […].", lines[1]])
    expect(page.locator("#slips")).to_be_hidden()


def test_a_gap_that_loses_its_word_waits_to_be_placed_again(page, server, add_quiz):
    editor = Editor(page, server, add_quiz())

    editor.correct("bakery", "She quit. She left the library last spring.")
    editor.click("Put it on a word")
    editor.word("library").click()
    editor.shows("library", "repairs", "cheerful")

    editor.split_before("left")
    expect(page.locator(".sentence")).to_have_count(5)
    editor.join_to_the_next("quit")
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


def test_an_option_changed_in_another_tab_is_not_overwritten(page, server, teacher, add_quiz):
    quiz = add_quiz()
    Editor(page, server, quiz).word("repairs").click()
    first, second, third = (page.get_by_label(f"Wrong option {number}") for number in (1, 2, 3))

    first.click()
    teacher.quizzes.edit(quiz.id, edits.SetDistractor("gap-s2", 0, "paints"))
    second.fill("")
    third.click()

    expect(first).to_have_value("paints")
    expect(page.locator("#status")).to_have_text("Saved")
    assert [field.input_value() for field in (second, third)] == ["", "charlie"]
    assert teacher.quizzes.get(quiz.id).gaps[1].distractors == ("paints", "charlie")


def test_a_refusal_names_the_edit_and_hands_back_its_text(page, server, teacher, add_quiz):
    quiz = add_quiz()
    editor, old = Editor(page, server, quiz), quiz.transcript.sentence("s4").text

    editor.open_sentence("cheerful")
    teacher.quizzes.edit(quiz.id, edits.Correct("s4", old, "She is so cheerful."))
    page.locator("#caption").fill("Nobody saw her so cheerful.")
    editor.click("Save")
    expect(page.locator("#status")).to_have_text("Not all saved")
    page.reload()

    expect(page.locator("#refusals")).to_contain_text(f"Not saved: correct a caption (“{old}”)")
    expect(page.locator("#refusals")).to_contain_text("You typed: Nobody saw her so cheerful.")
    editor.click("Edit it again")
    editor.click("Save")
    editor.saved()
    assert teacher.quizzes.get(quiz.id).transcript.sentence("s4").text == "Nobody saw her so cheerful."


def test_a_tablet_makes_a_phrase_and_rejects_a_gap_by_taps_alone(window, server, add_quiz):
    size = {"width": 768, "height": 1024}
    with window.browser.new_context(viewport=size, has_touch=True, is_mobile=True) as tablet:
        editor = Editor(tablet.new_page(), server, add_quiz())
        expect(editor.page.get_by_text("Tap any other word")).to_be_visible()

        editor.word("gave").tap()
        editor.page.get_by_role("button", name="+ Word after").tap()
        editor.word("repairs").tap()
        editor.page.get_by_role("button", name="Reject").tap()

        editor.shows("gave up", "bakery", "cheerful")
