"""A practice page in one file, which marks itself and needs no server."""

from base64 import b64encode

from qgen_core.classes import codes
from qgen_core.exercise import Exercise
from qgen_core.exports import losses
from qgen_core.exports.attribution import credit, sentence_link, web_link
from qgen_core.exports.clips import clips
from qgen_core.exports.markup import render
from qgen_core.exports.setup import ExportSetup
from qgen_core.sources import youtube_id
from qgen_core.wording import clock


def write(exercise: Exercise, setup: ExportSetup) -> tuple[bytes, list[str]]:
    video = exercise.video
    sentences = [line.sentence for part in exercise.parts for line in part.lines if line.sentence]
    sounds = clips(sentences, setup.recording)
    media_url, youtube = web_link(video.media_url), youtube_id(video.url) or ""
    words = (word for item in exercise.items if item.kind == "gap" for word in (item.answer, *item.options))
    data = render(
        "practice.html",
        exercise=exercise,
        gap_width=max([8, *map(len, words)]),
        clips={key: b64encode(sound).decode() for key, sound in sounds.items()},
        links={sentence.id: sentence_link(video, sentence) for sentence in sentences},
        media_url=media_url,
        youtube=youtube,
        credit=credit(exercise.shown),
        source=web_link(video.url),
        clock=clock,
        recipe=codes.recipe(exercise),
    )
    playable = {*sounds, *(sentence.id for sentence in sentences if media_url and sentence.end is not None)}
    found = losses.missing_sound(exercise, playable)
    if youtube and any(part.listen for part in exercise.parts) and not sounds:
        found.append(
            "YouTube plays inside the page only on a web site. Opened as a file, it has timed links."
        )
    if any(part.kind == "story" for part in exercise.parts) and not web_link(video.url):
        found.append("The page has no link to the whole video, which students need for the first viewing.")
    unmarked = (item for item in exercise.items if not item.accepted)
    return data, found + losses.about(
        unmarked, "the page cannot mark this. Students compare with your answer."
    )
