"""Finds the names that captions put before a speaker's words, as against "Remember:" and its like."""

import re
from collections import Counter
from itertools import takewhile

from qgen_core.english import caption_words as known

_LABEL = re.compile(
    r"""
    (?:^|(?<=[.?!…\])]\ )|(?<=>>)) [ ]{0,80}+ (?:[-–—]{1,2}[ ]?)?
    (?P<label>
        (?P<name>[^\W\d_][\w'’-]*+ (?:[.@][a-z]\w*+){0,3} (?:(?:(?<!\w{5})\.)?,?[ ](?:[\w'’#&-]++)){0,4}? \.?)
        (?:[ ]*(?:\([^()\n]{1,40}\)|\[[^\[\]\n]{1,40}\]))?
        [ ]?:
    )
    (?=\s+(?P<next>\S)|[A-Z]|\s*\Z)
    """,
    re.M | re.X,
)
_NAME_LINE = re.compile(
    r"(?:\A|(?<=\n\n))(?P<label>(?P<name>[A-Z][\w'’-]*,?(?: [A-Z\d][\w'’-]*){0,3}))\n(?=\S)"
)
_COMMON_NOUN = re.compile(r"..(?:[ts]ions?|sis|ments?|ness|it(?:y|ies)|ism|ogy|ics|ures?|ages|ables?|ally)$")
_NOT_IN_NAMES = (known.ANNOUNCERS | known.SENTENCE_OPENERS | known.UNFINISHED | known.PERSONAL_WORDS) - (
    known.ROLES | {"don"}
)  # which opens a sentence only as "Don't"


def find_labels(text: str) -> list[re.Match[str]]:
    """The speakers' labels in a text whose cues are a blank line apart. Each has a `label` and a `name`."""
    cue_count = text.count("\n\n") + 1
    name_lines = list(_NAME_LINE.finditer(text))
    if len(name_lines) > max(2, 0.8 * cue_count):  # a meeting's transcript, with a name above each cue
        return name_lines

    candidates = [match for match in _LABEL.finditer(text) if _follows_a_break(match, text)]
    counts = Counter(match["name"] for match in candidates)
    # Zoom labels every cue, with whatever people have called themselves.
    all_labelled = len(candidates) > max(2, 0.8 * cue_count)
    is_a_meeting = all_labelled and max(counts.values()) > 1
    in_capitals = text.isupper()
    names = {
        name
        for name, count in counts.items()
        if _is_name_shaped(name)
        or (is_a_meeting and (count > 1 or _is_screen_name(name)) and name.lower() not in known.ANNOUNCERS)
        or (name.isupper() and not in_capitals and count > 1 and known.ANNOUNCERS.isdisjoint(_parts(name)))
    }
    ordinary_words = set(re.findall(r"\b[a-z]+", text))

    def is_speaker(match: re.Match[str]) -> bool:
        name, parts = match["name"], _parts(match["name"])
        if counts[name] > 1 or not known.ROLES.isdisjoint(parts) or (name.isupper() and not in_capitals):
            return True
        # Met only once: a name is followed by a new sentence, and is no ordinary word of the text.
        is_ordinary = ordinary_words.issuperset(parts) or _COMMON_NOUN.search(parts[-1])
        return all_labelled or not ((match["next"] or "").islower() or is_ordinary)

    return [match for match in candidates if match["name"] in names and is_speaker(match)]


def _parts(name: str) -> list[str]:
    return re.findall(r"don['’]t|[^\W\d_]+", name.lower())


def _is_screen_name(name: str) -> bool:
    return len(name.split()) <= 3 and _parts(name)[0] not in _NOT_IN_NAMES


def _is_role(parts: list[str]) -> bool:
    """ "both", "old man", "woman on phone", "boy and girl"."""
    who = list(
        takewhile(lambda part: part not in known.WHEREABOUTS, (part for part in parts if part != "and"))
    )
    if not who or who[-1] not in known.ROLES or (who[-1] in ("a", "all", "both") and len(parts) > 1):
        return False
    return known.ROLES.issuperset(who) or (len(who) == 2 and who[0] not in _NOT_IN_NAMES | {"a", "dear"})


def _is_name_shaped(name: str) -> bool:
    parts = _parts(name)
    if known.ROLES.issuperset(parts) or _is_role(parts):
        return True
    capitalised = all(not word[0].islower() or word in known.NAME_PARTICLES for word in name.split())
    if parts[0] in known.TITLES & known.ROLES and len(parts) == 2:  # "Mr Day"
        return capitalised
    return capitalised and _NOT_IN_NAMES.isdisjoint(parts) and (parts[0] != "a" or len(parts) == 1)


def _follows_a_break(match: re.Match[str], text: str) -> bool:
    """False where one line ends "…and flew to" and the next opens "Paris: a city…"."""
    before = text[max(match.start() - 40, 0) : match.start()].split()
    unfinished = bool(before) and before[-1].lower() in known.UNFINISHED
    return (
        not unfinished
        or text.count(f"{match['name']}:", max(match.start() - 2000, 0), match.end() + 2000) > 1
    )
