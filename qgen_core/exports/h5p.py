"""H5P: Fill in the Blanks, or an Interactive Video that pauses after each sentence of a listening quiz."""

import json
import math
import mimetypes
import re
from typing import Any
from urllib.parse import urlsplit
from uuid import NAMESPACE_OID, uuid5

from qgen_core.answers.giveaways import HIDDEN
from qgen_core.answers.questions import Line, Question, instructions, lines, questions_in, word_bank
from qgen_core.exports import losses
from qgen_core.exports.archives import zipped
from qgen_core.exports.attribution import credit, web_link
from qgen_core.exports.markup import credit_html, escape, line_html, listen_html
from qgen_core.exports.options import Options
from qgen_core.records import Quiz, Video
from qgen_core.sources import youtube_id

Json = dict[str, Any]

_BLANKS = {"machineName": "H5P.Blanks", "majorVersion": 1, "minorVersion": 14}
_INTERACTIVE_VIDEO = {"machineName": "H5P.InteractiveVideo", "majorVersion": 1, "minorVersion": 28}
_OTHER_LICENCES = {"CC0 1.0": "CC0 1.0", "Public domain": "PD"}  # "U" is undisclosed
_MOST_ENTRIES = 31  # H5P's validator silently drops the rest
# A clip is padded, perhaps past the video's end, where an interaction would never appear.
_PAUSE_EARLY = 0.3  # seconds


def write(quiz: Quiz, options: Options) -> tuple[bytes, list[str]]:
    asked = lines(quiz)
    source = _video_source(quiz, asked)
    if source:
        libraries, content = [_INTERACTIVE_VIDEO, _BLANKS], _interactive_video(quiz, asked, source)
    else:
        libraries, content = [_BLANKS], _blanks(quiz, asked, _listening_links(quiz, asked))
    files = {"h5p.json": _manifest(quiz.transcript.video, libraries), "content/content.json": content}
    data = zipped({name: json.dumps(value, ensure_ascii=False).encode() for name, value in files.items()})
    return data, _losses(quiz, asked) + ([] if source else _sound_losses(quiz, asked))


def _manifest(video: Video, libraries: list[Json]) -> Json:
    name = video.licence.name
    commons = re.fullmatch(r"(CC BY(?:-NC)?(?:-SA|-ND)?)(?: ([1-4]\.0|2\.5))?", name)
    manifest = {
        "title": video.title[:255].strip() or "Quiz",
        "language": "en",
        "mainLibrary": libraries[0]["machineName"],
        "embedTypes": ["iframe"],
        "preloadedDependencies": libraries,
        "license": commons[1] if commons else _OTHER_LICENCES.get(name, "U"),
        "licenseVersion": commons and commons[2],
        "licenseExtras": credit(video)[:5000],
        "source": web_link(video.url),
    }
    return {key: value for key, value in manifest.items() if value}


def _blanks(quiz: Quiz, asked: list[Line], links: str = "") -> Json:
    bank = escape(" · ".join(word_bank(quiz)))
    paragraphs = [f"<p>{line_html(line, lambda question: _gap(quiz, question), _text)}</p>" for line in asked]
    size = math.ceil(len(paragraphs) / _MOST_ENTRIES)
    return {
        "text": f"<p>{instructions(quiz)}</p>"
        + (f"<p><strong>{bank}</strong></p>" if bank else "")
        + f"{links}<p><em>{credit_html(quiz.transcript.video)}</em></p>",
        "questions": ["".join(paragraphs[start : start + size]) for start in range(0, len(paragraphs), size)],
        # Accepting spelling errors would take "came" for "come".
        "behaviour": {
            "caseSensitive": False,
            "acceptSpellingErrors": False,
            "enableRetry": True,
            "enableSolutionsButton": True,
            "enableCheckButton": True,
            "showSolutionsRequiresInput": False,
        },
    }


def _listening_links(quiz: Quiz, asked: list[Line]) -> str:
    """A list above the text, because H5P strips links from the sentences themselves."""
    links = [listen_html(quiz, line.sentence) for line in asked]
    return "<ol>" + "".join(f"<li>{link}</li>" for link in links) + "</ol>" if any(links) else ""


def _gap(quiz: Quiz, question: Question) -> str:
    answers = _writable(question)
    gap = f"*{'/'.join(map(escape, answers))}*" if answers else HIDDEN
    if question.options and quiz.settings.form == "multiple_choice":
        gap += _text(f" ({' / '.join(question.options)})")
    return f"<strong>({question.number})</strong> {gap}"


def _writable(question: Question) -> list[str]:
    """Blanks has no escape for the characters of its own syntax."""
    return [answer for answer in question.accepted if not re.search("[*/:]", answer)]


def _text(text: str) -> str:
    """A stray "*" would shift every later gap, so it becomes a look-alike."""
    return escape(text).replace("*", "∗")


def _video_source(quiz: Quiz, asked: list[Line]) -> Json | None:
    """The video as H5P's player takes it, if this is a listening quiz that it can play."""
    video = quiz.transcript.video
    if quiz.settings.purpose != "listening" or any(line.sentence.end is None for line in asked):
        return None
    if youtube := youtube_id(video.url):
        return {"path": f"https://www.youtube.com/watch?v={youtube}", "mime": "video/YouTube"}
    if not web_link(video.media_url):
        return None
    mime = mimetypes.guess_type(urlsplit(video.media_url).path)[0] or "video/mp4"
    return {"path": video.media_url, "mime": mime} if mime.startswith("video/") else None


def _interactive_video(quiz: Quiz, asked: list[Line], source: Json) -> Json:
    title = escape(quiz.transcript.video.title)
    return {
        "interactiveVideo": {
            "video": {
                "files": [source],
                "startScreenOptions": {"title": title if len(title) <= 60 else "Quiz"},
            },
            "assets": {"interactions": [_interaction(quiz, line) for line in asked]},
        },
        "override": {"showRewind10": True},
    }


def _interaction(quiz: Quiz, line: Line) -> Json:
    start = line.sentence.start or 0
    pause_at = round(max(start, (line.sentence.end or 0) - _PAUSE_EARLY), 2)
    return {
        "duration": {"from": pause_at, "to": round(pause_at + 0.5, 2)},
        "pause": True,
        "displayType": "poster",
        "x": 5,  # per cent of the player
        "y": 5,
        "width": 36,  # ems
        "height": 20,
        "libraryTitle": "Fill in the Blanks",
        "action": {
            "library": "{machineName} {majorVersion}.{minorVersion}".format_map(_BLANKS),
            "params": _blanks(quiz, [line]),
            "subContentId": str(uuid5(NAMESPACE_OID, line.sentence.id + line.sentence.text)),
            "metadata": {"title": f"Question {line.questions[0].number}", "license": "U"},
        },
        "adaptivity": {
            "correct": {"allowOptOut": False, "message": ""},
            "wrong": {"seekTo": start, "allowOptOut": True, "message": "", "seekLabel": "Listen again"},
            "requireCompletion": False,
        },
    }


def _losses(quiz: Quiz, asked: list[Line]) -> list[str]:
    questions = questions_in(asked)
    found = losses.about(
        (question for question in questions if not _writable(question)),
        f"left out and shown as {HIDDEN}, because H5P cannot have * / or : in an answer.",
    )
    for question in filter(_writable, questions):
        if refused := [f"“{answer}”" for answer in question.accepted if answer not in _writable(question)]:
            found += losses.about([question], f"H5P cannot accept {', '.join(refused)}, because of * / or :.")
    found += losses.about(
        (question for question in questions if "*" in question.prompt),
        "the * in the sentence is shown as ∗, because H5P would take it for a gap.",
    )
    if any(question.options for question in questions):
        found.append("H5P has no lists to choose from: students see the choices and type one.")
    return found + losses.missing_options(quiz, questions)


def _sound_losses(quiz: Quiz, asked: list[Line]) -> list[str]:
    found = losses.missing_sound(quiz, questions_in(asked))
    if _listening_links(quiz, asked):
        found.append("H5P cannot pause this video at each gap, so links to the clips are listed instead.")
    return found
