"""A practice page in one file, which marks itself and needs no server."""

from base64 import b64encode

from qgen_core.answers.questions import instructions, lines, questions_in, word_bank
from qgen_core.exports import losses
from qgen_core.exports.attribution import credit, sentence_link, web_link
from qgen_core.exports.clips import clips
from qgen_core.exports.markup import render
from qgen_core.exports.options import Options
from qgen_core.records import Quiz
from qgen_core.sources import youtube_id
from qgen_core.wording import clock


def write(quiz: Quiz, options: Options) -> tuple[bytes, list[str]]:
    video, asked = quiz.transcript.video, lines(quiz)
    questions = questions_in(asked)
    sounds = clips(questions, options)
    media_url, youtube = web_link(video.media_url), youtube_id(video.url) or ""
    is_listening = quiz.settings.purpose == "listening"
    data = render(
        "practice.html",
        title=video.title,
        instructions=instructions(quiz),
        is_listening=is_listening,
        bank=word_bank(quiz),
        lines=asked,
        gap_width=max(8, *(len(word) for each in questions for word in (each.gap.answer, *each.options))),
        clips={key: b64encode(sound).decode() for key, sound in sounds.items()},
        links={line.sentence.id: sentence_link(video, line.sentence) for line in asked},
        media_url=media_url,
        youtube=youtube,
        credit=credit(video),
        source=web_link(video.url),
        clock=clock,
    )
    playable = {*sounds, *(line.sentence.id for line in asked if media_url and line.sentence.end is not None)}
    silent = [question for question in questions if question.sentence.id not in playable]
    found = losses.missing_options(quiz, questions) + losses.missing_sound(quiz, silent)
    if youtube and is_listening and not sounds:
        found.append(
            "YouTube plays inside the page only on a web site. Opened as a file, it has timed links."
        )
    return data, found
