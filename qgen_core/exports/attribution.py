"""The credit that every export carries, and its links back to the video."""

import re

from qgen_core.exercise import Exercise, Part
from qgen_core.records import Licence, Sentence, Video
from qgen_core.sources import timed_link

_LONGEST_LINK = 2048  # bytes: what Excel and a QR code can hold


def credit(video: Video) -> str:
    author = f" by {video.author}" if video.author else ""
    terms = "" if video.licence.name == Licence().name else f" Licence: {licence(video)}."
    return f"Adapted from “{video.title}”{author}{_in_brackets(video.url)}.{terms}"


def licence(video: Video) -> str:
    return video.licence.name.removesuffix(".") + _in_brackets(video.licence.url)


def web_link(address: str) -> str:
    """The address if it is an http(s) one, the only kind that becomes a link."""
    is_web = re.fullmatch(r"https?://[^\s/]\S*", address, re.IGNORECASE)
    return address if is_web and len(address.encode()) <= _LONGEST_LINK else ""


def sentence_link(video: Video, sentence: Sentence) -> str:
    """The video from where the sentence starts, or from its beginning if the text has no times."""
    return web_link(video.url if sentence.start is None else timed_link(video, sentence.start))


def listening_link(exercise: Exercise, part: Part, sentence: Sentence | None) -> str:
    """Nothing in a reading part, where hearing the sentence would give the answer away."""
    return sentence_link(exercise.video, sentence) if sentence and part.listen else ""


def _in_brackets(address: str) -> str:
    return f" ({address})" if web_link(address) else ""
