import av
import numpy as np
import pytest
from playwright.sync_api import expect

from qgen_core.records import Video
from qgen_core.sources.samples import SAMPLES

from .editor import Editor

# Stands in for YouTube's embedded player, speaking its messages.
EMBEDDED_PLAYER = """<script>
const STATES = {playVideo: 1, pauseVideo: 2};
let time = 0, state = -1;
window.commands = [];
const tell = (event, info) => parent.postMessage(JSON.stringify({event, info}), "*");
onmessage = ({data}) => {
  const {event, func, args} = JSON.parse(data);
  if (event === "listening") return tell("onReady");
  commands.push([func, ...args]);
  if (func === "seekTo") time = args[0];
  if (func in STATES) tell("infoDelivery", {playerState: state = STATES[func]});
};
setInterval(() => state === 1 && tell("infoDelivery", {currentTime: time += 0.1}), 50);
</script>"""
YOUTUBE_VIDEO = Video("Bicycles", url="https://www.youtube.com/watch?v=abcdefghijk")


def embed(page, player):
    page.route("**/embed/abcdefghijk*", lambda route: route.fulfill(content_type="text/html", body=player))


def play_to_the_end(editor):
    editor.click("▶ Play sentence")
    expect(editor.page.locator("#play")).to_have_text("▶ Play sentence")


def test_a_recording_plays_just_the_sentence_twice_and_slowly(page, server, store, add_quiz):
    recording = Video("Bicycles", recording_id=store.recordings.add_file(SAMPLES[0].recording))
    editor = Editor(page, server, add_quiz(video=recording))
    editor.word("repairs").click()
    video = page.locator("video")

    play_to_the_end(editor)
    assert video.evaluate("video => video.paused && !video.ended && video.currentTime >= 7")

    video.evaluate("video => { video.onseeking = () => window.began = video.currentTime }")
    editor.click("Start earlier")
    expect(page.locator("#clipStart")).to_contain_text("5.8")
    editor.click("0.75×")
    play_to_the_end(editor)
    assert video.evaluate("video => [began, video.playbackRate]") == [5.75, 0.75]


def test_a_recording_that_browsers_cannot_read_is_still_heard(page, server, store, add_quiz, tmp_path):
    with av.open(tmp_path / "tone.wma", "w") as file:
        stream = file.add_stream("wmav2", rate=16000, layout="mono", bit_rate=32000)
        tone = av.AudioFrame.from_ndarray(
            np.sin(np.arange(160_000, dtype="float32") / 6)[None], "flt", "mono"
        )
        tone.sample_rate = 16000
        file.mux(stream.encode(tone) + stream.encode())
    recording = Video("Bicycles", recording_id=store.recordings.add_file(tmp_path / "tone.wma"))
    editor = Editor(page, server, add_quiz(video=recording))
    editor.word("repairs").click()

    play_to_the_end(editor)

    assert page.locator("video").evaluate("video => video.ended && Math.round(video.duration)") == 1


def test_youtube_plays_the_same_clip_twice_without_its_captions(page, server, add_quiz):
    embed(page, EMBEDDED_PLAYER)
    editor = Editor(page, server, add_quiz(video=YOUTUBE_VIDEO))
    editor.word("repairs").click()

    play_to_the_end(editor)
    play_to_the_end(editor)

    player = page.frames[-1]
    player.wait_for_function("commands.filter(([name]) => name === 'pauseVideo').length === 2")
    commands = player.evaluate("commands")
    assert commands.count(["seekTo", 6, True]) == 2
    assert ["unloadModule", "captions"] in commands


def test_a_video_that_refuses_to_be_embedded_is_offered_as_a_timed_link(page, server, add_quiz):
    embed(page, """<script>parent.postMessage('{"event": "onError", "info": 150}', "*")</script>""")
    editor = Editor(page, server, add_quiz(video=YOUTUBE_VIDEO))

    editor.word("repairs").click()
    editor.click("▶ Play sentence")

    assert "t=6" in page.get_by_role("link", name="Open it at this sentence").get_attribute("href")


def test_the_presenter_reveals_one_answer_at_a_time(page, server, add_quiz):
    page.goto(f"{server.url}/present?quiz={add_quiz().id}")
    sentence = page.locator("#sentence")
    expect(sentence).to_contain_text("She gave up")
    expect(sentence).not_to_contain_text("bakery")

    page.get_by_role("button", name="Show answer").click()
    expect(sentence).to_contain_text("bakery")
    page.keyboard.press("ArrowRight")

    expect(sentence).to_contain_text("old bicycles")
    expect(sentence).not_to_contain_text("repairs")


def test_the_presenter_plays_its_sentence_from_youtube(page, server, add_quiz):
    embed(page, EMBEDDED_PLAYER)
    page.goto(f"{server.url}/present?quiz={add_quiz(video=YOUTUBE_VIDEO).id}")
    expect(page.locator("#sentence")).to_contain_text("She gave up")
    page.locator("#play").click()

    player = page.locator("#screen iframe").element_handle().content_frame()
    player.wait_for_function("window.commands?.at(-1)?.[0] === 'pauseVideo' && time >= 3.8")
    assert ["seekTo", 3, True] in player.evaluate("commands")


@pytest.mark.parametrize("place", ["review", "present"])
def test_a_linked_file_plays_just_the_sentence(page, server, add_quiz, place):
    sound = SAMPLES[0].recording.read_bytes()
    headers = {"Accept-Ranges": "bytes", "Content-Range": f"bytes 0-{len(sound) - 1}/{len(sound)}"}
    linked = Video("Bicycles", url="https://tube.example/w/1", media_url="https://tube.example/1.mp3")
    page.route(linked.media_url, lambda route: route.fulfill(status=206, headers=headers, body=sound))
    page.goto(f"{server.url}/{place}?quiz={add_quiz(video=linked).id}")
    page.locator("#transcript .gap" if place == "review" else "#sentence").first.click()
    page.locator("#screen").evaluate(
        "screen => screen.addEventListener('playing', (e) => window.began = e.target.currentTime, true)"
    )
    page.locator("#play").click()

    video = page.locator("video").element_handle()
    page.wait_for_function("video => video.paused && window.began !== undefined", arg=video)
    played = video.evaluate("video => [began, video.currentTime]")
    assert 3 <= played[0] < 4 <= played[1] < 6
