"""Tells English from other languages, in a whole text and line by line in a bilingual one."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from qgen_core.caching import once
from qgen_core.english.languages import LANGUAGE_NAMES, TELLING_WORDS
from qgen_core.errors import QGenError
from qgen_core.records import Cue

_WORD = re.compile(r"[^\W\d_]+")
_OTHER_LETTER = r"[^\W\d_\x00-\u02ff\u1e00-\u1eff]"
_OTHER_SCRIPT = re.compile(_OTHER_LETTER)
_OTHER_SCRIPT_RUN = re.compile(rf"[ /|]*({_OTHER_LETTER}[^A-Za-z\n]*)")
_DIVIDER = re.compile(r" (?://?|\||=) |(?<=[.?!]) [-–—] ")
_FIRST_UNSPACED = "\u3040"  # Japanese and Chinese put no spaces between words
_SAMPLE_LINES = 300
_FEWEST_WORDS_TO_JUDGE = 7
_SURE_OF_A_TEXT = 0.5  # of 139 languages, many of them close relations
# Log-odds. A line nearer to even than this, such as "Anna!", is told by its place in its caption.
_CLEAR_LEAN = 1.5
# Nigerian Pidgin is named for informal English, and "zxx" is no language.
_AS_ENGLISH = ("en", "pcm", "zxx")


class ForeignText(QGenError):
    def __init__(self, name: str, language: str) -> None:
        super().__init__(
            f"“{name}” is not in English: it seems to be in {language}. "
            "Bring the English subtitles, or paste an English transcript."
        )
        self.language = language


def english_only(cues: list[Cue], name: str) -> list[Cue]:
    """The cues with their translations marked as such. Raises `ForeignText` if no English would be left."""
    if sum(bool(_OTHER_SCRIPT.search(cue.text)) for cue in cues) > len(cues) / 2:
        cues = [_with_a_line_for_each_script(cue) for cue in cues]
    if sum(bool(_DIVIDER.search(cue.text)) for cue in cues) > len(cues) / 2:
        divided = [replace(cue, text=_DIVIDER.sub("\n", cue.text), word_times=()) for cue in cues]
        cues = divided if _second_language(_spoken_lines(divided)[:_SAMPLE_LINES]) else cues
    lines = _spoken_lines(cues)
    is_plain = _is_plainly_english(lines)
    if is_plain and not any(map(_is_other_script, lines)):
        return cues
    # An odd step meets both of two languages that alternate.
    sample = lines[:: len(lines) // _SAMPLE_LINES | 1]
    second = "" if is_plain else _second_language(sample)
    marked = list(_marked(cues, second))
    english = _spoken_lines(marked)
    if len(english) < len(lines) / 5:
        raise ForeignText(name, _name_of(_identify(" ".join(sample))[0]))
    text = " ".join(english[:: len(english) // _SAMPLE_LINES + 1])
    if not _is_plainly_english(english) and len(_WORD.findall(text)) >= _FEWEST_WORDS_TO_JUDGE:
        language, chance = _identify(text)
        if language not in _AS_ENGLISH and chance > _SURE_OF_A_TEXT:
            raise ForeignText(name, _name_of(language))
    return marked


def _spoken_lines(cues: list[Cue]) -> list[str]:
    return [line for cue in cues if not cue.unspoken for line in cue.text.split("\n")]


def _is_plainly_english(lines: list[str]) -> bool:
    """Spares ordinary subtitles the identifier, which takes most of a second and 100 MB to load."""
    worded = [_WORD.findall(line.lower()) for line in lines]
    telling = [sum(word in TELLING_WORDS for word in words) for words in worded]
    in_doubt = sum(
        len(words) for words, count in zip(worded, telling, strict=True) if count < len(words) / 20
    )
    return in_doubt <= sum(map(len, worded)) / 3


@once
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _identify(text: str) -> tuple[str, float]:
    language, chance = _identifier().classify(text[:20_000])
    return language, chance


def _name_of(language: str) -> str:
    return LANGUAGE_NAMES.get(language, "another language")


def _is_other_script(line: str) -> bool:
    return not line.isascii() and len(_OTHER_SCRIPT.findall(line)) > sum(map(str.isalpha, line)) / 3


def _with_a_line_for_each_script(cue: Cue) -> Cue:
    """Parts "We left. 我们走了。", but not a foreign word from its English sentence."""

    def parted(run: re.Match[str]) -> str:
        before, after = cue.text[run.start() - 1 : run.start()], cue.text[run.end() : run.end() + 1]
        closes_the_line = after in ("", "\n") and before not in ("", "\n") and not _is_other_script(before)
        opens_the_line = before in ("", "\n") and after.isupper()
        is_a_phrase = len(_OTHER_SCRIPT.findall(run[1])) >= 3 and (
            not before.isalpha()
            or len(run[1].split()) > 2
            or (run[1][0] >= _FIRST_UNSPACED and len(run[1]) > 4)
        )
        return f"\n{run[1]}\n" if is_a_phrase and (closes_the_line or opens_the_line) else run[0]

    lines = _OTHER_SCRIPT_RUN.sub(parted, cue.text).split("\n")
    text = "\n".join(filter(None, (line.strip(" /|") for line in lines)))
    return cue if text == cue.text or not text else replace(cue, text=text, word_times=())


def _second_language(lines: list[str]) -> str:
    """The language of so many lines that they must be a translation, and not a phrase that is quoted."""
    latin = (line for line in lines if not _is_other_script(line))
    others = [line for line in latin if _identify(line)[0] not in _AS_ENGLISH]
    if len(others) < len(lines) / 3:
        return ""
    language, chance = _identify(" ".join(others))  # which is far surer than any one line
    return language if language not in _AS_ENGLISH and chance > _SURE_OF_A_TEXT else ""


def _lean(line: str, second: str) -> float:
    """The log-odds of a line's being English, and not the second language."""
    if _is_other_script(line):
        return -math.inf
    if not second or line.startswith(("[", "♪")) or not _WORD.search(line):
        return math.inf if not second else 0
    chances = dict(_identifier().rank(line[:1000]))
    return math.log((chances["en"] + 1e-9) / (chances[second] + 1e-9))


def _marked(cues: list[Cue], second: str) -> Iterator[Cue]:
    # A translation is in the same cue as its English, or in one that starts with it.
    captions = [
        list(group)
        for _, group in groupby(cues, lambda cue: id(cue) if cue.start is None else round(cue.start, 1))
    ]
    leans = [[_lean(line, second) for line in _spoken_lines(caption)] for caption in captions]
    english_is_first = sum((own[0] > own[-1]) - (own[0] < own[-1]) for own in leans if own) >= 0
    for caption, own in zip(captions, leans, strict=True):
        verdicts = _are_english(own, english_is_first)
        for cue in caption:
            yield from [cue] if cue.unspoken else _parted(cue, verdicts)


def _are_english(leans: Sequence[float], english_is_first: bool) -> Iterator[bool]:
    middle = (len(leans) - 1) / 2
    for place, lean in enumerate(leans):
        is_clear = abs(lean) > _CLEAR_LEAN or place == middle
        yield lean >= 0 if is_clear else (place < middle) == english_is_first


def _parted(cue: Cue, verdicts: Iterator[bool]) -> Iterator[Cue]:
    for is_english, lines in groupby(cue.text.split("\n"), lambda _: next(verdicts)):
        part = cue if (text := "\n".join(lines)) == cue.text else replace(cue, text=text, word_times=())
        yield part if is_english else replace(part, unspoken="translation")
