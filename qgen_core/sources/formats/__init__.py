"""One small reader per format, picked by a file's content."""

import re
from collections.abc import Callable
from typing import NamedTuple

from qgen_core.records import Cue
from qgen_core.sources.formats import ass, legacy, lrc, pasted, prose, segments, tables, ttml, vtt, youtube
from qgen_core.sources.formats.common import Unreadable, tidy

__all__ = ["FORMATS", "Unreadable", "read"]


class Format(NamedTuple):
    recognises: Callable[[str], object]
    read: Callable[[str], list[Cue]]
    notes: Callable[[str], tuple[str, ...]] = lambda text: ()


# The first that recognises a text reads it.
FORMATS = {
    "TTML": Format(ttml.SIGNATURE.match, ttml.read),
    "YouTube timed text": Format(youtube.XML_SIGNATURE.match, youtube.read_xml),
    "YouTube json3": Format(youtube.is_json3, youtube.read_json3),
    "a speech tool's JSON": Format(segments.recognises, segments.read),
    "SAMI, MicroDVD, MPL2 or TMP": Format(legacy.format_of, legacy.read, legacy.notes),
    "ASS or SSA": Format(ass.SIGNATURE.search, ass.read),
    "a table with headings": Format(tables.has_headings, tables.read),
    "VTT, SRT or SBV": Format(vtt.recognises, vtt.read),
    "LRC": Format(lrc.recognises, lrc.read),
    "a table without headings": Format(tables.has_times, tables.read),
    "pasted transcript": Format(pasted.recognises, pasted.read),
}
_WEB_PAGE = re.compile(
    r"(?:<!--.*?-->|<\?.*?\?>|\s)*+<(?:!doctype html|html|head|body|meta|script|div|title)[\s>]", re.I | re.S
)
# Other XML, JSON and playlists: as prose they would give nonsense.
_OTHER_DATA = re.compile(r"""<\?xml|<!doctype|<\w+>\s*<|[\[{\s]*\{\s*["']|#EXTM3U""", re.I)
_JSON_COMMENTS = re.compile(r"\A(?://.*\n\s*)+(?=[\[{])")
# A chat assistant's answer, with a word or two of its own before and after.
_CODE_BLOCK = re.compile(r"((?:[^\n`]*\n){0,4}?)```[\w-]* *\n([^`]+)\n```([^`]{0,300})")


def read(text: str, line_by_line: bool = False) -> tuple[list[Cue], tuple[str, ...]]:
    """The cues of a text whose lines end in LF, and notes on any guesses. What no format knows is prose."""
    if (block := _CODE_BLOCK.fullmatch(text)) and len(block[2]) > len(block[1] + block[3]):
        cues, notes = read(block[2].strip(), line_by_line)
        return [Cue(tidy(block[1] + block[3]), unspoken="heading"), *cues], notes
    text = _JSON_COMMENTS.sub("", text)
    if _WEB_PAGE.match(text):
        raise Unreadable(
            "it is a web page, not subtitles. Download the subtitle file itself, or paste the transcript."
        )
    if text.startswith("Scenarist_SCC"):
        raise Unreadable("it is in the broadcasters' SCC format. Save it as SRT, or paste its text.")
    for subtitle_format in FORMATS.values():
        if subtitle_format.recognises(text):
            cues = subtitle_format.read(text)
            return prose.each_line_apart(cues) if line_by_line else cues, subtitle_format.notes(text)
    if _OTHER_DATA.match(text):
        raise Unreadable("its format is not one that QGen knows. Save it as VTT or SRT, or paste its text.")
    return prose.read(text, line_by_line), ()
