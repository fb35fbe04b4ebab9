from playwright.sync_api import expect


class Editor:
    """The review page, as a teacher handles it."""

    def __init__(self, page, server, quiz):
        self.page = page
        self.gaps = page.locator("#transcript .gap")
        self.sentences = page.locator("#transcript .text")
        page.goto(f"{server.url}/review?quiz={quiz.id}")
        self.saved()

    def word(self, text):
        return self.page.locator("#transcript").get_by_text(text, exact=True).last

    def click(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def open_sentence(self, word):
        self.page.locator(".sentence").filter(has_text=word).locator(".pencil").click()

    def correct(self, word, text):
        self.open_sentence(word)
        self.page.locator("#caption").fill(text)
        self.press("Enter")

    def split_before(self, word):
        self.open_sentence(word)
        to_the_word = "(box, word) => box.setSelectionRange(...Array(2).fill(box.value.indexOf(word) + 1))"
        self.page.locator("#caption").evaluate(to_the_word, word)
        self.page.get_by_role("button", name=f"Split before “{word}").click()

    def join_to_the_next(self, word):
        self.open_sentence(word)
        self.click("Join with the next")

    def saved(self):
        expect(self.page.locator("#status")).to_have_text("Saved")

    def shows(self, *answers):
        expect(self.gaps).to_have_text(list(answers))
        self.saved()
