from playwright.sync_api import expect


class Editor:
    """The review page, as a teacher handles it."""

    def __init__(self, page, server, quiz):
        self.page = page
        self.gaps = page.locator("#transcript .gap")
        page.goto(f"{server.url}/review?quiz={quiz.id}")
        self.saved()

    def word(self, text):
        return self.page.locator("#transcript").get_by_text(text, exact=True).last

    def click(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def saved(self):
        expect(self.page.locator("#status")).to_have_text("Saved")

    def shows(self, *answers):
        expect(self.gaps).to_have_text(list(answers))
        self.saved()
