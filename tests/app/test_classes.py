import re

from playwright.sync_api import expect

from benchmarks.browser import new_tab
from qgen_core.records import Video

PHONE = (360, 720)
ANOTHER_VIDEO = ["The old bakery on the corner sells wonderful bread."]


def click(page, name, role="button"):
    page.get_by_role(role, name=name).filter(visible=True).first.click()


def check(phone, number, text):
    phone.get_by_label(f"Answer {number}").fill(text)
    phone.get_by_label(f"Answer {number}").press("Enter")


def test_a_teacher_and_three_phones_go_from_the_link_to_the_revision_quiz(page, server, teacher, add_quiz):
    add_quiz(ANOTHER_VIDEO, {}, Video("Bread"))
    quiz = add_quiz()
    page.goto(f"{server.url}/review?quiz={quiz.id}")
    click(page, "Give to a class")
    page.get_by_label("Name of the class").fill("7B")
    page.get_by_label("Nicknames").fill("Ana\nBen\n<b>Cy</b>")
    click(page, "Give it")
    click(page, "Open to this room")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    link = page.locator("code").filter(has_text="/s/").inner_text()

    ana, ben, cy = phones = [new_tab(page.context.browser, PHONE) for _ in range(3)]
    for phone, name in zip(phones, ("Ana", "Ben", "<b>Cy</b>"), strict=True):
        phone.goto(link.lower())
        expect(phone.get_by_role("button", name="Ana")).to_be_enabled(enabled=phone is ana)
        click(phone, name)
        check(phone, 1, "bakary")
        expect(phone.get_by_text("1. Not right yet")).to_be_visible()
    check(ana, 2, "repairs")
    check(ben, 2, "mends")
    ben.get_by_label("Answer 3").fill("cheer")
    ben.reload()
    expect(ben.get_by_label("Answer 3")).to_have_value("cheer")
    cy.context.set_offline(True)
    check(cy, 2, "mends")
    expect(cy.get_by_text("Your answers are kept here")).to_be_visible()
    cy.goto("about:blank")
    cy.context.set_offline(False)
    cy.goto(link.lower())
    expect(cy.get_by_text("2. Not right yet")).to_be_visible()

    click(page, "Results", "radio")
    grid = page.get_by_role("table")
    expect(grid.get_by_role("row", name="Share right").get_by_role("cell")).to_have_text(["0%", "33%", ""])
    expect(grid).not_to_contain_text("Ana")
    expect(page.get_by_role("button", name=re.compile("bakary ×3.*spelling"))).to_be_visible()
    check(ana, 3, "cheerful")
    click(page, "mends")
    click(page, "Accept this answer", "menuitem")
    expect(grid.get_by_role("row", name="Share right").get_by_role("cell")).to_have_text(
        ["0%", "100%", "100%"]
    )
    page.get_by_text("Show names").click()
    expect(grid.get_by_role("rowheader", name="<b>Cy</b>")).to_be_visible()
    for phone in phones:
        phone.context.close()
    click(page, "Join", "radio")
    click(page, "Close the room")
    expect(page.get_by_role("button", name="Open to this room")).to_be_visible()

    click(page, "Present", "link")
    click(page, "7B", "radio")
    page.get_by_label("Hands right").fill("1")
    expect(page.locator("#hands").get_by_text("Saved")).to_be_visible()
    first = teacher.assignments.results(teacher.assignments.all()[0].id).items[0]
    assert (first.right, first.attempts) == (1, 6)

    click(page, "Classes", "link")
    click(page, "Make the revision quiz")
    expect(page.get_by_role("heading", name="Revision for 7B")).to_be_visible()
    revision = teacher.quizzes.get(teacher.quizzes.library()[0].id)
    assert [gap.answer for gap in revision.gaps] == ["bakery"]
    assert revision.transcript.sentences[0].text != quiz.transcript.sentences[0].text
    click(page, "Library", "link")
    click(page, "7B", "radio")
    expect(page.get_by_role("main").locator("strong")).to_have_text(
        [re.compile("Revision for 7B"), "Bicycles"]
    )
    teacher.classes.delete(teacher.classes.all()[0].id)
