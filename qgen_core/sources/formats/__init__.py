"""One small reader per format, picked by a file's content."""

import re
from collections.abc import Callable
from typing import NamedTuple

from qgen_core.records import Cue
from qgen_core.sources.formats import ass, pasted, prose, ttml, vtt, youtube
from qgen_core.sources.formats.common import Unreadable

__all__ = ["FORMATS", "Unreadable", "read"]


class Format(NamedTuple):
    recognises: Callable[[str], object]
    read: Callable[[str], list[Cue]]


# The first that recognises a text reads it.
FORMATS = {
    "TTML": Format(ttml.SIGNATURE.match, ttml.read),
    "YouTube timed text": Format(youtube.XML_SIGNATURE.match, youtube.read_xml),
    "YouTube json3": Format(youtube.is_json3, youtube.read_json3),
    "ASS or SSA": Format(ass.SIGNATURE.search, ass.read),
    "VTT, SRT or SBV": Format(vtt.recognises, vtt.read),
    "pasted transcript": Format(pasted.recognises, pasted.read),
}
_WEB_PAGE = re.compile(
    r"(?:<!--.*?-->|<\?.*?\?>|\s)*+<(?:!doctype html|html|head|body|meta|script|div|title)[\s>]", re.I | re.S
)
# Other XML and JSON, tables, and subtitles counted in frames: as prose they would give nonsense.
_OTHER_DATA = re.compile(
    r"""<\?xml|<!doctype|<sami|<\w+>\s*<|[\[{\s]*\{\s*["']|[\[{]\d+[\]}][\[{]\d+"""
    r"""|#EXTM3U|Scenarist|[^\n]{0,40}\bstart(?: time)?"?[\t,;]"?end\b""",
    re.I,
)


def read(text: str) -> list[Cue]:
    """The cues of a text whose lines end in LF. What no format recognises is prose."""
    if _WEB_PAGE.match(text):
        raise Unreadable(
            "it is a web page, not subtitles. Download the subtitle file itself, or paste the transcript."
        )
    for subtitle_format in FORMATS.values():
        if subtitle_format.recognises(text):
            return subtitle_format.read(text)
    if _OTHER_DATA.match(text):
        raise Unreadable("its format is not one that QGen knows. Save it as VTT or SRT, or paste its text.")
    return prose.read(text)
