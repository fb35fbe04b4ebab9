"""Finds where a speech recogniser has gone round in a circle, writing the same words over and over."""

import re
from dataclasses import replace

from qgen_core.captions.boundaries import letters
from qgen_core.captions.cleaning import Removal
from qgen_core.captions.timed_words import TimedWord

# People say a thing twice, or three times in a drill, and "no" five times.
_LOOP = re.compile(r"(.{1,30}?)\1{3,}", re.S)
_FEWEST_WORDS = 8


def without_loops(words: list[TimedWord]) -> tuple[list[TimedWord], list[Removal]]:
    """The words with each loop said once."""
    codes: dict[str, str] = {}
    spelled = "".join(codes.setdefault(letters(word), chr(len(codes))) for word in words)
    kept: list[TimedWord] = []
    removed, position = [], 0
    for loop in _LOOP.finditer(spelled):
        if len(loop[0]) >= _FEWEST_WORDS:
            once, last = loop.end(1), words[loop.end() - 1]
            kept += [*words[position : once - 1], replace(words[once - 1], text=last.text)]
            removed.append(Removal(words[once].offset, last.offset + len(last.text), "repeat"))
            position = loop.end()
    return kept + words[position:], removed
