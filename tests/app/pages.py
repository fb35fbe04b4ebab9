"""Steps that several tests take in the app."""


def click(page, button):
    page.get_by_role("button", name=button).filter(visible=True).first.click()


def go_to(page, name):
    page.get_by_test_id("stTopNavLink").filter(has_text=name).first.click()


def follow_link(page, server, url):
    page.goto(server.url)
    page.get_by_label("Link to a video").fill(url)
    page.keyboard.press("Enter")
