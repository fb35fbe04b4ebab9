"""Finds the speakers' names of a script that sets them off by layout, and not by a colon."""

import re
from collections import Counter
from itertools import pairwise

from qgen_core.english import caption_words as known

_NAME = r"[A-Z][\w'’-]*+\.?(?: [A-Z\d][\w'’-]*+){0,2}"
_ALONE = re.compile(rf"(?P<name>{_NAME})(?<!\.)$")
_IN_A_COLUMN = re.compile(rf"(?P<name>{_NAME})(?<!\.):?(?P<space> *\t\s*| {{2,}}| [-–—] )(?=[^a-z\s])")
_ANSWERS = known.ASIDE_OPENERS | known.EXCLAIMED | known.SHORT_ANSWERS | known.ANNOUNCERS


def find_names(lines: list[str]) -> dict[int, int]:
    """The length of the name that opens each such line, by its position."""
    filled = {place: line for place, line in enumerate(lines) if line}
    return _in_a_column(filled) or _above_each_turn(filled)


def _in_a_column(lines: dict[int, str]) -> dict[int, int]:
    found = {place: name for place, line in lines.items() if (name := _name(_IN_A_COLUMN, line))}
    counts = Counter(name["name"] for name in found.values())
    are_tabbed = len(found) > max(1, len(lines) / 2) and all("\t" in name["space"] for name in found.values())
    is_a_script = are_tabbed or (len(counts) > 1 and max(counts.values()) > 1 and len(found) > len(lines) / 3)
    return {place: name.end() for place, name in found.items()} if is_a_script else {}


def _above_each_turn(lines: dict[int, str]) -> dict[int, int]:
    """As in a radio script, where two names recur. Words that only ever answer questions are not names."""
    found = {place: line for place, line in lines.items() if _name(_ALONE, line)}
    last = max(lines, default=0)
    turns = [
        (before, line)
        for (_, before), (place, line) in pairwise([(-1, "."), *lines.items()])
        if place in found and place != last and _is_speech(before)
    ]
    counts = Counter(name for _, name in turns)
    if sum(count > 1 for count in counts.values()) < 2 or all(before[-1] == "?" for before, _ in turns):
        return {}
    return {place: len(line) for place, line in found.items() if line in counts}


def _is_speech(line: str) -> bool:
    return line.endswith((*".?!…'\"’”)",)) or line.lower() in _ANSWERS


def _name(pattern: re.Pattern[str], line: str) -> re.Match[str] | None:
    found = pattern.match(line)
    first = found["name"].lower().split()[0] if found else ""
    return found if first in known.ROLES | {"don"} or first not in _ANSWERS else None
