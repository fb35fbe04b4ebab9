"""H5P: Fill in the Blanks, or an Interactive Video that pauses after each sentence of a listening quiz."""

import html
import json
import math
import mimetypes
import re
from typing import Any
from urllib.parse import urlsplit
from uuid import NAMESPACE_OID, uuid5

from qgen_core.answers.giveaways import HIDDEN
from qgen_core.exercise import Exercise, Item, Line, Part
from qgen_core.exports import losses
from qgen_core.exports.archives import zipped
from qgen_core.exports.attribution import credit, web_link
from qgen_core.exports.markup import credit_html, escape, line_html, listen_html, typed_answers
from qgen_core.exports.setup import ExportSetup
from qgen_core.sources import youtube_id

Json = dict[str, Any]

_BLANKS = {"machineName": "H5P.Blanks", "majorVersion": 1, "minorVersion": 14}
_INTERACTIVE_VIDEO = {"machineName": "H5P.InteractiveVideo", "majorVersion": 1, "minorVersion": 28}
_OTHER_LICENCES = {"CC0 1.0": "CC0 1.0", "Public domain": "PD"}  # "U" is undisclosed
_LONGEST_TITLE = 255  # bytes, as the validator counts
_LONGEST_START_TITLE = 60
_MOST_ENTRIES = 31  # H5P's validator silently drops the rest
# A clip is padded, perhaps past the video's end, where an interaction would never appear.
_PAUSE_EARLY = 0.3  # seconds


def write(exercise: Exercise, setup: ExportSetup) -> tuple[bytes, list[str]]:
    source = _video_source(exercise)
    if source:
        libraries, content = [_INTERACTIVE_VIDEO, _BLANKS], _interactive_video(exercise, source)
    else:
        libraries, content = [_BLANKS], _all_blanks(exercise)
    files = {"h5p.json": _manifest(exercise, libraries), "content/content.json": content}
    data = zipped({name: json.dumps(value, ensure_ascii=False).encode() for name, value in files.items()})
    return data, _losses(exercise) + ([] if source else _sound_losses(exercise))


def _manifest(exercise: Exercise, libraries: list[Json]) -> Json:
    video = exercise.video
    name = video.licence.name
    commons = re.fullmatch(r"(CC BY(?:-NC)?(?:-SA|-ND)?)(?: ([1-4]\.0|2\.5))?", name)
    manifest = {
        "title": _shortened(exercise.title, _LONGEST_TITLE),
        "language": "en",
        "mainLibrary": libraries[0]["machineName"],
        "embedTypes": ["iframe"],
        "preloadedDependencies": libraries,
        "license": commons[1] if commons else _OTHER_LICENCES.get(name, "U"),
        "licenseVersion": commons and commons[2],
        "licenseExtras": _shortened(credit(exercise.shown), 5000),
        "source": web_link(video.url),
    }
    return {key: value for key, value in manifest.items() if value}


def _shortened(text: str, most_bytes: int) -> str:
    """Counted as the validator keeps it: in bytes, with HTML's special characters written out."""
    text = text[:most_bytes]
    while len(html.escape(text).encode()) > most_bytes:
        text = text[:-2] + "…"
    return text.strip() or "Quiz"


def _all_blanks(exercise: Exercise) -> Json:
    """A single quiz has its task above the text. A lesson has each part's before its first sentence."""
    links = "".join(_listening_links(exercise, part) for part in exercise.parts)
    if len(exercise.parts) == 1:
        [part] = exercise.parts
        return _blanks(exercise, _task(part) + links, list(map(_paragraph, part.lines)))
    paragraphs = [
        _task(part) * (line is part.lines[0]) + _paragraph(line)
        for part in exercise.parts
        for line in part.lines
    ]
    return _blanks(exercise, links, paragraphs)


def _task(part: Part) -> str:
    texts = [
        (part.heading, "strong"),
        (part.rule, "em"),
        (part.instructions, "em"),
        (" · ".join(part.bank), "strong"),
    ]
    return "".join(f"<p><{tag}>{_text(text)}</{tag}></p>" for text, tag in texts if text)


def _paragraph(line: Line) -> str:
    return f"<p>{line_html(line, _gap, _text)}</p>"


def _blanks(exercise: Exercise, introduction: str, paragraphs: list[str]) -> Json:
    size = math.ceil(len(paragraphs) / _MOST_ENTRIES)
    return {
        "text": f"{introduction}<p><em>{credit_html(exercise)}</em></p>",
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


def _listening_links(exercise: Exercise, part: Part) -> str:
    """A list above the text, because H5P strips links from the sentences themselves."""
    links = {line.items[0].number: listen_html(exercise, part, line.sentence) for line in part.lines}
    listed = "".join(f"<li>({number}) {link}</li>" for number, link in links.items() if link)
    return listed and f"<ul>{listed}</ul>"


def _gap(item: Item) -> str:
    answers = list(filter(_is_writable, typed_answers(item)))
    gap = f"*{'/'.join(map(escape, answers))}*" if answers else HIDDEN
    choices = _text(f" ({' / '.join(item.options)})") if item.lettered else ""
    return f"<strong>({item.number})</strong> {gap}{choices}"


def _is_writable(answer: str) -> bool:
    """Blanks has no escape for the characters of its own syntax."""
    return not re.search("[*/:]", answer)


def _text(text: str) -> str:
    """A stray "*" would shift every later gap, so it becomes a look-alike."""
    return escape(text).replace("*", "∗")


def _video_source(exercise: Exercise) -> Json | None:
    """The video as H5P's player takes it, if this is a listening quiz that it can play."""
    video, (part, *others) = exercise.video, exercise.parts
    if others or not part.listen or any(_times(line) is None for line in part.lines):
        return None
    if youtube := youtube_id(video.url):
        return {"path": f"https://www.youtube.com/watch?v={youtube}", "mime": "video/YouTube"}
    if not web_link(video.media_url):
        return None
    mime = mimetypes.guess_type(urlsplit(video.media_url).path)[0] or "video/mp4"
    return {"path": video.media_url, "mime": mime} if mime.startswith("video/") else None


def _times(line: Line) -> tuple[float, float] | None:
    if line.sentence and line.sentence.start is not None and line.sentence.end is not None:
        return line.sentence.start, line.sentence.end
    return None


def _interactive_video(exercise: Exercise, source: Json) -> Json:
    """Students listen again by a bookmark. An interaction's own replay would hide Show solution and Retry."""
    [part] = exercise.parts
    timed = [(line, times) for line in part.lines if (times := _times(line))]
    title = escape(_shortened(exercise.title, _LONGEST_START_TITLE))
    return {
        "interactiveVideo": {
            "video": {"files": [source], "startScreenOptions": {"title": title}},
            "assets": {
                "interactions": [_interaction(exercise, line, *times) for line, times in timed],
                "bookmarks": [
                    {"time": start, "label": f"Listen again: {line.items[0].number}"}
                    for line, (start, _) in timed
                ],
            },
        },
        "override": {"showRewind10": True},
    }


def _interaction(exercise: Exercise, line: Line, start: float, end: float) -> Json:
    pause_at = round(max(start, end - _PAUSE_EARLY), 2)
    task = _task(exercise.parts[0]) + "<p>To listen again, use the bookmarks or the rewind button.</p>"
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
            "params": _blanks(exercise, task, [_paragraph(line)]),
            "subContentId": str(uuid5(NAMESPACE_OID, f"{start} {line.text}")),
            "metadata": {"title": f"Question {line.items[0].number}", "license": "U"},
        },
    }


def _losses(exercise: Exercise) -> list[str]:
    items = exercise.items
    asked = [item for item in items if any(map(_is_writable, item.accepted))]
    found = losses.about(
        (item for item in items if item not in asked),
        f"left out and shown as {HIDDEN}, because H5P cannot have * / or : in an answer.",
    )
    for item in asked:
        if refused := [f"“{answer}”" for answer in item.accepted if not _is_writable(answer)]:
            found += losses.about([item], f"H5P cannot accept {', '.join(refused)}, because of * / or :.")
    found += losses.about(
        (item for item in items if "*" in item.prompt),
        "the * in the sentence is shown as ∗, because H5P would take it for a gap.",
    )
    if any(item.options for item in items):
        found.append("H5P has no lists to choose from: students see the choices and type one.")
    return found


def _sound_losses(exercise: Exercise) -> list[str]:
    found = losses.missing_sound(exercise)
    if any(_listening_links(exercise, part) for part in exercise.parts):
        found.append("H5P cannot pause this video at each gap, so links to the clips are listed instead.")
    return found
