from playwright.sync_api import expect


def test_a_worksheet_teaches_a_version_that_can_be_reset_and_brought_back(page, server, teacher):
    teacher.learning.forget(None)
    things = ("box", "cup", "hat", "pen", "bag", "key", "map", "toy", "coat", "book", "lamp", "ball")
    page.goto(f"{server.url}/learning")
    page.get_by_label("Text with each gap").fill(
        "\n".join(f"*She* dropped an enormous {it}." for it in things)
    )
    page.get_by_role("button", name="Find the gaps").click()
    expect(page.locator(".preview mark")).to_have_text(["She"] * 12)
    assert teacher.learning.example_sets() == []

    page.get_by_role("button", name="Learn from these gaps").click()
    expect(page.get_by_text("learnt from 12 sentences")).to_be_visible()
    newest = teacher.learning.versions()[0].number
    page.get_by_role("button", name="Reset to QGen as new").click()
    expect(page.get_by_text("as it did when new")).to_be_visible()
    page.get_by_text(f"Version {newest}", exact=True).click()
    page.get_by_role("button", name=f"Go back to version {newest}").click()

    expect(page.get_by_text(f"Version {newest} · in use")).to_be_visible()
