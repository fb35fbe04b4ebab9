from playwright.sync_api import expect

from .editor import Editor


def test_edits_made_while_the_server_is_down_are_saved_when_it_is_back(page, server, teacher, add_quiz):
    quiz = add_quiz()
    editor = Editor(page, server, quiz)

    server.kill()
    try:
        editor.word("garage").click()
        expect(page.get_by_text("QGen is not answering")).to_be_visible()
    finally:
        server.start()

    editor.shows("bakery", "repairs", "garage", "cheerful")
    assert "garage" in [gap.answer for gap in teacher.quizzes.get(quiz.id).gaps]
