"""What New quiz shows of a text before it is used, and what it keeps when a link fails or a job ends."""

from pathlib import Path

from playwright.sync_api import expect

from qgen_core import jobs
from qgen_core.records import Settings, Video

from .pages import click, follow_link

INPUTS = Path(__file__).parents[1] / "sources" / "inputs"


def paste(page, text):
    page.get_by_label("Transcript or text").filter(visible=True).fill(text)
    click(page, "Show its sentences")


def newest(teacher):
    return teacher.quizzes.get(teacher.quizzes.library()[0].id)


def test_pasted_text_shows_its_sentences_and_review_puts_back_a_wrong_guess(page, server):
    page.goto(server.url)
    page.get_by_role("tab", name="Paste text").click()
    paste(page, "This is the hill that we walked to\nand climbed.\nVolcanoes: They erupt <b>loudly</b>.")
    expect(page.locator(".preview li")).to_have_count(2)
    page.get_by_text("Each line is a sentence").click()
    expect(page.locator(".preview li")).to_have_count(3)
    click(page, "Make a quiz from the text")

    expect(page.locator(".sentence")).to_have_count(3)
    page.get_by_text("Left out 1 line: speakers’ names").click()
    click(page, "Put back")
    expect(page.locator(".sentence").last).to_contain_text("Volcanoes: They erupt")
    expect(page.get_by_text("Left out")).to_have_count(0)


def test_a_guessed_encoding_is_chosen_by_its_words_and_a_worksheet_goes_to_your_style(page, server):
    page.goto(server.url)
    page.get_by_role("tab", name="Upload a file").click()
    page.locator("input[type=file]").set_input_files(INPUTS / "codepage-garbled-a.srt")
    expect(page.locator(".preview")).to_contain_text("Dvoøák")
    page.get_by_role("combobox", name="does not say which encoding").click()
    page.get_by_role("option", name="Central European").click()
    expect(page.locator(".preview")).to_contain_text("Dvořák")

    click(page, "Remove codepage")
    page.locator("input[type=file]").set_input_files(INPUTS / "worksheet-with-key-a.txt")
    click(page, "Learn from its gaps in Your style")
    expect(page.locator(".preview mark")).to_have_text(["went", "ridden", "forward"])


def test_a_failed_link_keeps_its_file_and_permission_and_gives_them_to_no_other(
    page, server, site, teacher, tmp_path
):
    (tmp_path / "bare.html").write_text('<title>Bare</title><video src="market.mp3"></video>')
    permission = page.get_by_label("The licence, or your permission")
    follow_link(page, server, f"{site}/video.html")
    permission.fill("Only for the market")
    page.get_by_label("Link to a video").fill(f"{site}/bare.html")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Transcribe the video")).to_be_visible()
    expect(permission).to_have_value("")

    permission.fill("Ana agreed")
    page.get_by_label("Who made the video?").fill("Ana")
    paste(page, "0:01\nWe planted tomatoes in the garden.\n0:05\nThey ripened slowly.")
    expect(page.locator(".preview li")).to_have_count(2)
    click(page, "Make a quiz from the text")

    expect(page.locator(".sentence")).to_have_count(2)
    video = newest(teacher).transcript.video
    assert (video.title, video.author, video.licence.name) == ("Bare", "Ana", "Ana agreed")
    assert (video.url, video.media_url) == (f"{site}/bare.html", f"{site}/market.mp3")


def test_a_job_ends_without_disturbing_the_page_and_keeps_its_settings(page, server, teacher, store):
    # Claimed here, this one stays running, and holds up the other, until the test ends it.
    with store.writing():
        held = store.jobs.claim(store.jobs.add("transcribe", "Lost talk", Video("Lost talk")).id)
    film = (INPUTS / "embedded-track-a.mkv").read_bytes()
    waiting = teacher.sources.transcribe_file(film, "market_day.mkv", Settings("listening", "A2", 1))
    page.goto(server.url)
    expect(page.get_by_text("Transcribing “Market day”")).to_be_visible()
    page.get_by_label("Link to a video").press_sequentially("half a li")

    store.jobs.report(held, state="failed", message="No speech was heard.")
    jobs.finish(store, waiting.id)
    expect(page.get_by_text("“Market day” is ready")).to_be_visible()
    expect(page.get_by_label("Link to a video")).to_have_value("half a li")

    page.goto(f"{server.url}/library")
    expect(page.get_by_text("“Lost talk” could not be transcribed. No speech")).to_be_visible()
    page.get_by_role("button", name="Dismiss").last.click()
    expect(page.get_by_text("Lost talk")).to_have_count(0)
    click(page, "Open the quiz")
    expect(page.locator("#transcript .gap")).to_have_count(1)
    assert newest(teacher).settings == Settings("listening", "A2", 1)
    assert teacher.sources.transcriptions() == []
    teacher.quizzes.delete(newest(teacher).id)  # or the next new quiz would start from its class
    teacher.jobs.dismiss(waiting.id)
