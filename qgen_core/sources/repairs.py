"""Mends what copying from a PDF or a web page, or saving in the wrong encoding, does to words."""

import re

import ftfy

from qgen_core.wording import visible

PAGE_BREAK = "\f"

_LINE_END = re.compile(r"\r\r\n|\r\n|[\r\v\x85\u2028\u2029]")
_REPAIRS = ftfy.TextFixerConfig(unescape_html=False, uncurl_quotes=False, explain=False)
# The four separators count as white space, and the cleaning of captions uses them as marks of its own.
_PLAIN = str.maketrans("\u00a0\u202f\u2010\u2011\x1c\x1d\x1e\x1f", "  --    ")
_SOFT_BREAK = re.compile(r"[\xad\ufffe] *\n?")
_BROKEN_WORD = re.compile(r"(?<![\w-])([^\W\d_]{1,30})- ?([\n ])(?!(?:and|or|to)\b)([a-z]{2,30})\b")
_MISSING_SPACE = re.compile(r"(?<=[a-z]{2}[.?!])(?=[A-Z][a-z’']|[AI]$)|(?<=[a-z]{2},)(?=[A-Za-z]{2})")
_ADDRESS_OR_CODE = re.compile(r"[/@_=(]|www\.|\.[a-z]")
# Zipf frequencies. "wellknown" and "longterm" are written too, but are rarer than this.
_COMMON, _RARE = 3.1, 2.5


def repaired(text: str) -> str:
    """The text with LF line ends, and without mojibake, ligatures and hidden characters."""
    text = _LINE_END.sub("\n", ftfy.fix_text(text, _REPAIRS)).replace(PAGE_BREAK, f"\n{PAGE_BREAK}")
    return visible(_SOFT_BREAK.sub(lambda found: found[0][1:] * ("\n" not in found[0]), text)).translate(
        _PLAIN
    )


def with_whole_words(text: str) -> str:
    """Joins "abil-/ity" but not "well-/known", and parts "apples.They"."""
    text = _BROKEN_WORD.sub(_rejoined, text)
    return re.sub(r"\S+", _parted, text) if _MISSING_SPACE.search(text) else text


def _parted(word: re.Match[str]) -> str:
    return word[0] if _ADDRESS_OR_CODE.search(word[0]) else _MISSING_SPACE.sub(" ", word[0])


def _rejoined(found: re.Match[str]) -> str:
    from wordfreq import zipf_frequency  # slow to load, and few texts get this far

    head, space, tail = found.groups()
    whole = zipf_frequency(head + tail, "en")
    rarer_part = min(zipf_frequency(head, "en"), zipf_frequency(tail, "en"))
    if space == " ":  # a line break that was lost, or a speaker who breaks off
        return head + tail if whole > max(rarer_part - 0.5, _RARE) else found[0]
    is_one_word = whole > min(_COMMON, rarer_part - 1.3) or rarer_part < _RARE
    return head + tail if is_one_word else f"{head}-{tail}"
