import csv
import re

from playwright.sync_api import expect

from qgen_core.records import Video
from qgen_core.sources.samples import SAMPLES

from .pages import click, follow_link, go_to


def test_a_link_becomes_a_reviewed_quiz_a_csv_and_a_finished_retraining(page, server, site):
    follow_link(page, server, f"{site}/video.html")
    page.get_by_label("The licence, or your permission").fill("My own video")
    click(page, "Continue")
    gaps, suggestions = page.locator("#transcript .gap"), page.locator("#transcript .suggested")
    expect(gaps.first).to_be_visible()

    page.get_by_role("spinbutton", name="Gaps").fill("5")
    page.keyboard.press("Enter")
    expect(suggestions).to_have_count(5)
    suggestions.first.click()
    click(page, "Reject")
    page.locator("#accept").click()
    page.locator(".text > .word").get_by_text("and", exact=True).first.click()
    kept = page.locator("#transcript :is(.accepted, .added)").all_text_contents()
    expect(page.locator("#status")).to_have_text("Saved")
    click(page, "Suggest again")
    expect(page.locator("#transcript :is(.accepted, .added)")).to_have_text(kept)
    page.get_by_role("button", name="More").click()
    page.get_by_text("Show ideas for gaps").click()
    page.keyboard.press("Escape")
    expect(page.locator("#transcript .labeler").first).to_be_visible()
    expect(page.locator("#transcript .pointer").first).to_be_visible()
    answers = gaps.all_text_contents()

    go_to(page, "Difficulty")
    page.locator(".scatterlayer .point").first.click(force=True)
    expect(page.locator("#transcript .selected")).to_be_visible()

    go_to(page, "Export")
    page.get_by_text("CSV table").click()
    with page.expect_download() as download:
        click(page, "Download the .csv file")
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [row["answer"] for row in rows] == answers
    assert {(row["url"], row["licence"]) for row in rows} == {(f"{site}/video.html", "My own video")}

    go_to(page, "Your style")
    expect(page.get_by_text("Learning finished")).to_be_visible()
    expect(page.get_by_text("you kept 1 of the 2")).to_be_visible()


def test_a_failed_link_offers_pasting_on_the_spot_and_keeps_its_address(page, server, site, teacher):
    follow_link(page, server, f"{site}/gone.html")
    expect(page.get_by_role("heading", name="Or upload it")).to_be_visible()

    transcript = "0:01\nWe planted tomatoes in the garden last spring.\n0:05\nThey ripened slowly in the sun."
    page.get_by_label("Transcript or text").filter(visible=True).fill(transcript)
    click(page, "Make a quiz from the text")

    expect(page.locator(".sentence")).to_have_count(2)
    quiz = teacher.quizzes.get(teacher.quizzes.library()[0].id)
    assert quiz.transcript.video.url == f"{site}/gone.html"


def test_a_page_with_two_videos_asks_which_one(page, server, site):
    follow_link(page, server, f"{site}/two.html")
    page.get_by_label("Which one?").click()
    page.get_by_role("option").last.click()
    click(page, "Use this video")

    expect(page.get_by_role("heading", name="At the market (2)")).to_be_visible()


def test_a_transcription_starts_once_and_can_be_cancelled(page, server, teacher):
    page.goto(server.url)
    page.get_by_role("tab", name="Upload a file").click()
    page.locator("input[type=file]").set_input_files(SAMPLES[1].recording)
    click(page, "Transcribe the recording")
    expect(page.get_by_text("Transcribing “Repair cafe”: 0%")).to_be_visible()
    again = teacher.sources.transcribe_file(SAMPLES[1].recording.read_bytes(), "repair-cafe.mp3")

    click(page, "Cancel")

    expect(page.get_by_text("Transcribing")).to_have_count(0)
    assert [(job.id, job.state) for job in teacher.jobs.recent("transcribe")] == [(again.id, "cancelled")]


def test_a_bad_file_is_refused_in_plain_words_and_a_good_one_goes_straight_on(page, server):
    page.goto(server.url)
    page.get_by_role("tab", name="Upload a file").click()
    files = page.locator("input[type=file]")
    files.set_input_files({"name": "*empty*.srt", "mimeType": "text/plain", "buffer": b"\n"})
    click(page, "Make a quiz from the file")
    expect(page.get_by_role("alert")).to_contain_text("*empty*.srt")

    click(page, "Remove *empty*.srt")
    files.set_input_files([SAMPLES[0].recording.with_suffix(".vtt"), SAMPLES[0].recording])
    expect(page.get_by_role("button", name="Remove market.mp3")).to_be_visible()
    click(page, "Make a quiz from the file")

    expect(page.get_by_text("Licence: Not stated")).to_be_visible()
    expect(page.get_by_role("button", name="Play sentence")).to_be_visible()


def test_the_library_renames_copies_deletes_and_restores(page, server, add_quiz):
    add_quiz(video=Video("Tulips"))
    page.goto(f"{server.url}/library")
    titles = page.get_by_role("main").locator("strong").filter(has_text=re.compile("Tulips|Roses"))

    def choose(action):
        titles.first.locator("xpath=following::button[contains(., 'More')][1]").click()
        page.get_by_role("menuitem", name=action).click()

    choose("Rename")
    page.get_by_role("dialog").get_by_label("Title").fill("Roses")
    page.keyboard.press("Enter")
    expect(titles).to_have_text(["Roses"])
    choose("Make a copy")
    expect(titles).to_have_text(["Roses (copy)", "Roses"])
    with page.expect_download() as backup:
        click(page, "Download a backup")
    choose("Delete")
    click(page, "Delete the quiz")
    expect(titles).to_have_text(["Roses"])

    page.locator("input[type=file]").set_input_files(backup.value.path())
    click(page, "Restore")
    expect(titles).to_have_count(2)


def test_a_button_is_not_shown_before_its_script_can_answer_it(page, server):
    held, button = [], page.locator("#download")
    page.route("**/ui/backup.js", lambda route: held.append(route))
    with page.expect_request("**/ui/backup.js"):
        page.goto(f"{server.url}/library")
    expect(button).to_be_attached()
    assert not button.is_visible()

    held[0].continue_()
    with page.expect_download():
        button.click()
