"""Tells English from other languages."""

import re
from dataclasses import replace

from qgen_core.errors import QGenError
from qgen_core.records import Cue

# Frequent in English, and rare in its neighbours.
_TELLING_WORDS = re.compile(
    r"the|and|you|your|that|this|it|with|what|have|are|they|she|not|but|from|there|can|be|how|would|because"
)
_NEIGHBOURS = {
    "ca": "Catalan",
    "cs": "Czech",
    "da": "Danish",
    "de": "German",
    "es": "Spanish",
    "fi": "Finnish",
    "fil": "Filipino",
    "fr": "French",
    "hu": "Hungarian",
    "id": "Indonesian",
    "it": "Italian",
    "nl": "Dutch",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "sv": "Swedish",
    "tr": "Turkish",
    "vi": "Vietnamese",
}
_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
# Mean Zipf frequencies: running text in its own language has about 5.5.
_FAMILIAR, _BARELY_FAMILIAR = 4.3, 2.0
_SAMPLE_WORDS = 2000
_FEWEST_WORDS_TO_JUDGE = 7


class ForeignText(QGenError):
    def __init__(self, name: str, language: str) -> None:
        super().__init__(
            f"“{name}” is not in English: it seems to be in {language}. "
            "Bring the English subtitles, or paste an English transcript."
        )
        self.language = language


def require_english(text: str, name: str) -> None:
    if language := _other_language(text):
        raise ForeignText(name, language)


def without_translations(cues: list[Cue]) -> list[Cue]:
    """Bilingual subtitles, where most cues add a line in another script, without those lines."""
    mixed = sum(len(set(map(_is_other_script, cue.text.split("\n")))) == 2 for cue in cues)
    if mixed <= len(cues) / 2:
        return cues
    texts = (
        "\n".join(line for line in cue.text.split("\n") if not _OTHER_SCRIPT.search(line)) for cue in cues
    )
    return [replace(cue, text=text, word_times=()) for cue, text in zip(cues, texts, strict=True) if text]


def _is_other_script(text: str) -> bool:
    return len(_OTHER_SCRIPT.findall(text)) > sum(map(str.isalpha, text)) / 3


def _other_language(text: str) -> str | None:
    words = _WORD.findall(text.lower())
    words = words[:: len(words) // _SAMPLE_WORDS + 1]
    if _is_other_script("".join(words)):
        return "another alphabet"
    telling = sum(bool(_TELLING_WORDS.fullmatch(word)) for word in words)
    if telling >= len(words) / 10 or len(words) < _FEWEST_WORDS_TO_JUDGE:
        return None

    from wordfreq import zipf_frequency  # slow to load, and ordinary English never gets this far

    def familiarity(language: str) -> float:
        return sum(zipf_frequency(word, language, "small") for word in words) / len(words)

    likeliest = max(["en", *_NEIGHBOURS], key=familiarity)
    if likeliest == "en":
        return None if familiarity("en") > _BARELY_FAMILIAR else "another language"
    return _NEIGHBOURS[likeliest] if familiarity(likeliest) > _FAMILIAR else "another language"
