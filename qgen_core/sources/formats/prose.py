"""Text without times. Each paragraph, heading or item of a list is a cue."""

import re
from collections import Counter
from itertools import pairwise

from qgen_core.records import Cue
from qgen_core.sources.formats.common import tidy
from qgen_core.sources.formats.markup import without_markup

_ITEM_MARK = re.compile(r"^\s*(?:[•◦▪*]|#{1,6}|\d{1,2}[.)])\s+(?=\D)")
_MARKDOWN = re.compile(r"\*\*(?=\w)([^*\n]+)\*\*|\[([^\[\]\n]+)\]\(https?://[^()\s]+\)")
_NAME = r"[A-Z][\w'’-]*(?: [A-Z][\w'’-]*){0,2}"
_NAME_AFTER_SPEECH = re.compile(rf"(?<=[.?!…'\"’”])\s*\n({_NAME}) *(?=\n)")
_WIDEST_WRAP = 100


def read(text: str) -> list[Cue]:
    lines = _without_speakers(_MARKDOWN.sub(r"\1\2", without_markup(text))).split("\n")
    width = min(max(map(len, lines)), _WIDEST_WRAP)
    cues: list[Cue] = []
    paragraph: list[str] = []
    for line, following in pairwise([*lines, ""]):
        paragraph.append(line if paragraph else _ITEM_MARK.sub("", line))
        # A line that was wrapped reaches nearly to the margin; a short one was ended on purpose.
        if (
            not following.strip()
            or len(line) < 0.6 * width
            or (_ITEM_MARK.match(following) and not line[-1].islower())
        ):
            cues.append(Cue(tidy("\n".join(paragraph))))
            paragraph = []
    return cues


def _without_speakers(text: str) -> str:
    """A radio script has each speaker's name on a line above their words, and two of the names recur."""
    names = Counter(_NAME_AFTER_SPEECH.findall(text))
    if sum(count > 1 for count in names.values()) < 2:
        return text
    return "\n".join("" if line.strip() in names else line for line in text.split("\n"))
