"""Blanks out what captions hold besides speech: sound labels, speakers' names, dashes and notes.

Every change keeps the text's length, so that each word can still be traced to its cue and its time.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from qgen_core.captions.speakers import find_labels
from qgen_core.english import caption_words as known
from qgen_core.records import Unspoken

# Stands where a new speaker or a new line of a song begins. It counts as white space, and no source has it.
TURN = "\x1e"
# Stands, in the same way, for words that the captioner could not make out.
HOLE = "\x1f"
_LEAD_IN = f" ->{TURN}{HOLE}"

# YouTube's mark for a word that it will not print. Stars show the hole, and keep the sentence out of a quiz.
_CENSORED = re.compile(r"\[ ?__ ?\]")
_UNHEARD = re.compile(
    r"[\[(<] ?(?:inaudible|unintelligible|indiscernible|indistinct|unclear|crosstalk|\?+)[\d :.]*[\])>]", re.I
)
_ENDLESS_WORD = re.compile(r"\S{100,}")
# After a mark or a whole word, as against "x[0]" and "km²".
_FOOTNOTE = re.compile(
    r"""
    (?=[\[\d¹²³⁴-⁹†‡]) (?:
        (?:(?<=[.,;:?!"”)])|(?<=[^\W\d_]{3}))
            (?:\[(?:[1-9]\d{0,2}(?:[,–-][ ]?\d{1,3}){0,5}|[a-z]
                |note[ ]\d+|[a-z ]{3,20}(?:needed|\?))\](?![a-z])
            |[¹²³⁰⁴-⁹†‡])+
        | (?<=[\w.,][ ])\[[1-9]\d{0,2}\]
        | (?<=[a-z]{3}[.,])\d{1,2}(?=[ ][A-Z]|$)
    )""",
    re.M | re.X,
)
_BRACKETED = re.compile(r"\[[^\[\]]{0,200}\]")
# Subscripts, censored words, and someone's own words, such as a translation of what they say.
_SAID_IN_BRACKETS = re.compile(r"\[(?:[\d\s,.-]+|[a-z]| ?__ ?)\]|\b(?:I|[Yy]ou|[Ww]e)\b[^\"”]*[.?!]\]")
_ASIDE = re.compile(
    r"\([^()]{1,120}\)|<[^<>\n]{1,40}>|\{[^{}\n]{1,40}\}|\*[^*\n]{1,60}\*|[♪♫][^♪♫\n]{1,30}[♪♫]"
)
# British broadcasters mark a sound by capitals alone: a line of them, or "HE SIGHS" before what he says.
_CAPITALS = re.compile(r"^(?:[A-Z]{2,}(?: [A-Z]{2,}){0,4}$|(?:S?HE|THEY) [A-Z]{3,}(?= [A-Z][a-z ']))", re.M)
_NOTES_OR_TIME = re.compile(r"[♪♫ ]+|\d+(?::\d\d){1,2}")
_ENDING = re.compile(r"(?:e|es|s|ed|ing)$")
_STARS = re.compile(r"(?<![\w*])(\*{1,2})(?=\w)([^*\n]{1,200})(?<! )\1(?![\w*])")
_SPACED_DOTS = re.compile(r"(^\. \. \. )| ?\.(?: \.){2,3}", re.M)
_TURN_MARK = re.compile(r"[♪♫♬♩🎵🎶¶]+|(?<!\S)>{2,}|^#(?= )|(?<= )#$", re.M)
_DASH = re.compile(
    rf"(?:^|(?<=[.?!] ))[ {TURN}{HOLE}]*+(?:[-‐–—]{{1,2}}+(?![\d.]\d*\b(?!\.\.))|>(?= ))", re.M
)
_CREDIT = re.compile(
    r"^(?:(?:translator|transcriber|reviewer):|(?:subtitles|subtitled|captions|captioning|captioned"
    r"|transcribed|(?:re)?sync(?:ed)?(?: (?:and|&) correct\w+)?)(?: provided| made possible)? by\b).{0,80}$",
    re.I | re.M,
)
# Subtitle sites put in cues of their own, of a line or two.
_ADVERT = re.compile(
    r"(?:\A|(?<=\n\n))(?:.{1,80}\n)?.{0,80}\b(?:opensubtitles|addic7ed|yts)\.\w"
    r".{0,80}(?:\n.{1,80})?(?=\n\n|\Z)",
    re.I,
)


class Removal(NamedTuple):
    start: int
    end: int
    kind: Unspoken


def speech_only(text: str) -> tuple[str, list[Removal]]:
    """The text, whose cues are a blank line apart, with white space in place of all that is not spoken."""
    removed: list[Removal] = []

    def remove(
        pattern: re.Pattern[str],
        kind: Unspoken,
        when: Callable[[re.Match[str]], object] = bool,
        mark: str = "",
    ) -> str:
        def blanked(match: re.Match[str]) -> str:
            if not when(match):
                return match[0]
            removed.append(Removal(*match.span(), kind))
            return mark + re.sub(r"[^\n]", " ", match[0][len(mark) :])

        return pattern.sub(blanked, text)

    text = remove(_ENDLESS_WORD, "noise")
    text = remove(_CREDIT, "credit", _is_credit)
    text = remove(_ADVERT, "credit")
    text = remove(_FOOTNOTE, "number")
    text = _without_speakers(text, removed)
    if sum(map(str.islower, text)) > sum(map(str.isupper, text)):
        text = remove(_CAPITALS, "sound", _is_capital_label)
    text = remove(_UNHEARD, "unclear", mark=HOLE)
    text = remove(_BRACKETED, "sound", lambda match: not _SAID_IN_BRACKETS.search(match[0]))
    text = remove(_ASIDE, "sound", _is_label)
    text = _STARS.sub(lambda match: match[2].center(len(match[0])), text)
    text = _CENSORED.sub(lambda match: "****".rjust(len(match[0])), text)
    text = _SPACED_DOTS.sub(lambda match: "   ..." if match[1] else "...".ljust(len(match[0])), text)
    text = _TURN_MARK.sub(lambda match: TURN.ljust(len(match[0])), text)
    return _DASH.sub(_without_dash, text), removed


def _is_credit(match: re.Match[str]) -> bool:
    """Subtitlers sign at the very start or end. Elsewhere, a book may well be "transcribed by monks"."""
    from_an_end = min(match.start(), len(match.string) - match.end())
    return from_an_end < 100 and match[0][0].isupper()


def _without_speakers(text: str, removed: list[Removal]) -> str:
    characters = list(text)
    speaker = None
    for match in find_labels(text):
        start, end = match.span("label")
        removed.append(Removal(start, end, "speaker"))
        characters[start:end] = (" " if match["name"] == speaker else TURN).ljust(end - start)
        speaker = match["name"]
    return "".join(characters)


def _names_a_sound(words: list[str]) -> bool:
    return any(word in known.SOUND_STEMS or _ENDING.sub("", word) in known.SOUND_STEMS for word in words)


def _is_capital_label(match: re.Match[str]) -> bool:
    """As against a line of a shouted sentence, which begins before it or goes on after it."""
    words = match[0].lower().split()
    before = match.string[max(match.start() - 40, 0) : match.start()].split()[-1:]
    after = match.string[match.end() : match.end() + 80].strip().partition("\n")[0]
    shouts_on = after.isupper() and after[-1] in ".,?!"
    is_inside = shouts_on or any(word.islower() and word[-1].isalpha() for word in before)
    return _names_a_sound(words[-2:]) and known.PERSONAL_WORDS.isdisjoint(words) and not is_inside


def _is_label(match: re.Match[str]) -> bool:
    """Whether brackets describe a sound, as "(door closes)" does, and do not hold words that were said."""
    inside = match[0][1:-1].strip()
    words = re.findall(r"\w+(?:\.\w)?", inside.lower())
    before = match.string[max(match.start() - 40, 0) : match.start()].rpartition("\n")[2].strip(_LEAD_IN)
    after = match.string[match.end() : match.end() + 40].partition("\n")[0].strip()
    if match[0][0] == "(" and _NOTES_OR_TIME.fullmatch(inside):
        return not words or not before[-1:].isalpha()  # "John (3:16)"
    if not words or len(words) > 8 or not known.PERSONAL_WORDS.isdisjoint(words):
        return False
    if match[0][0] in "♪♫":
        return words[-1] in ("music", "playing", "instrumental", "theme")
    if words[0] in known.ASIDE_OPENERS or words[0].isdecimal():
        if words[0] in ("as", "from", "to", "with") and len(words) <= 3 and not before:
            return after[:1].isupper()  # "(to Tom) Sit down."
        return words[-1] in ("screen", "camera", "audio", "radio", "phone", "tv") and len(words) == 2
    if before[-1:].isalnum() and match.string[match.start() - 1] != " ":  # "student(s)", "f(x)"
        return False
    if _names_a_sound(words):
        # In the middle of a sentence, "(the sound that a bell makes)" is an explanation.
        return len(words) <= 2 or not before[-1:].isalnum()
    if words[0] in known.EXCLAIMED:
        return False
    if match[0][0] != "(" or len(inside) < 3 or inside[-1] in ".?" or (before and before[-1] not in ".?!"):
        return False
    if before:
        return inside.isupper() or (len(words) <= 3 and words[-1].endswith(("s", "ing")))
    return (
        not after or inside.isupper() or (len(words) <= 3 and not after[0].islower() and after[0] not in ",.")
    )


def _without_dash(match: re.Match[str]) -> str:
    """A dash before a small letter only carries a sentence on."""
    goes_on = match.string[match.end() : match.end() + 3].lstrip()[:1].islower()
    return (" " if goes_on and TURN not in match[0] else TURN).ljust(len(match[0]))
