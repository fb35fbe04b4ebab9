"""Advanced SubStation Alpha, and SSA before it."""

import re
import warnings
from collections import Counter
from dataclasses import replace

import pysubs2

from qgen_core.records import Cue
from qgen_core.sources.formats.common import FETCH_AGAIN, Unreadable, in_order, timed_cue
from qgen_core.sources.formats.markup import Voices
from qgen_core.sources.repeats import without_highlights

SIGNATURE = re.compile(r"^\[(?:Script Info|Events)\] *$", re.I | re.M)
_EVENT_FORMAT = re.compile(r"^Format:(.*\bStart\b.*)", re.M)
_FIELDS = 10
_BRACES = re.compile(r"(\{[^{}]*\})")  # styling, or the subtitler's comment
_DRAWING = re.compile(r"\\p(\d)")
_SIGN_STYLE = re.compile(
    r"(?<!de)sign|title(?<!subtitle)|typeset|(?<!off)(?<!off-)screen|\bnotes?\b|^ts\b", re.I
)
_PLACED = re.compile(r"\\(?:pos|move)\(")
_SYLLABLE = re.compile(r"\\[kK][fo]?(\d{1,6})")


def read(text: str) -> list[Cue]:
    layout = _EVENT_FORMAT.search(text)
    if layout and len(layout[1].split(",")) != _FIELDS:
        raise Unreadable("its events do not have the usual ten fields. Save it again as ASS or SRT.")
    # Styles say nothing about the words, so a fault in one must not matter.
    dialogue = "\n".join(line for line in text.split("\n") if line.lstrip().startswith("Dialogue:"))
    try:
        with warnings.catch_warnings(action="ignore"):
            events = pysubs2.SSAFile.from_string(dialogue.replace("Marked=", ""), "ass")
    except ValueError as error:
        raise Unreadable(f"one of its times is damaged ({error}). {FETCH_AGAIN}") from error
    voices = Voices()
    # Karaoke effects are generated copies of a line's syllables.
    shown = [event for event in sorted(events) if event.effect != "fx"]
    signs = _signs(shown)
    spoken = ((event.text, _cue(event, voices)) for event in shown if id(event) not in signs)
    aside = {replace(_cue(event, Voices()), unspoken="sign"): 0 for event in shown if id(event) in signs}
    return in_order([*without_highlights(spoken), *aside])


def _signs(events: list[pysubs2.SSAEvent]) -> set[int]:
    """Those named as signs, and those in a style that is always placed by hand while another style is not."""
    unplaced = Counter(event.style for event in events if not _PLACED.search(event.text))
    signs = {
        id(event)
        for event in events
        if _SIGN_STYLE.search(event.style)
        or event.name.lower() in ("sign", "text")
        or (unplaced and not unplaced[event.style] and not event.plaintext.rstrip().endswith((".", "?", "!")))
    }
    return signs if len(signs) < len(events) else set()


def _cue(event: pysubs2.SSAEvent, voices: Voices) -> Cue:
    start = moment = following = max(event.start, 0) / 1000
    pieces = []
    is_drawing = False
    for part in _BRACES.split(event.text):
        if _BRACES.fullmatch(part):
            if scale := _DRAWING.findall(part):
                is_drawing = scale[-1] != "0"
            for centiseconds in _SYLLABLE.findall(part):
                moment, following = following, following + int(centiseconds) / 100
        elif part and not is_drawing:
            pieces.append((moment, re.sub(r"\\[Nn]", "\n", part).replace("\\h", " ")))
    if pieces:
        pieces.insert(0, (start, voices.mark(event.name)))
    return timed_cue(pieces, start, event.end / 1000)
