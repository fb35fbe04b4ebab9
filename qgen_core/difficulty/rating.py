"""What a teacher is shown: the estimate, adjusted by two rules (form and speech rate), with its reasons."""

from collections.abc import Iterable
from dataclasses import dataclass

from qgen_core.records import Estimate, Form, Gap, Level, Quiz, Sentence, level_band, level_number

FORM_EASING: dict[Form, tuple[float, str]] = {
    "word_bank": (0.4, "the word bank helps"),
    "multiple_choice": (0.5, "the options help"),
    "first_letter": (0.25, "the first letter helps"),
}
_ORDINARY_RATE = 150
_LONG_SENTENCE, _SHORT_SENTENCE = 20, 8


@dataclass(frozen=True)
class Rating:
    level: float
    band: Level
    reasons: tuple[str, ...]


def speech_rate(sentences: Iterable[Sentence]) -> float | None:
    """Words a minute while someone is speaking, or None where there are no times."""
    words, seconds = 0, 0.0
    for sentence in sentences:
        times = sentence.word_times
        if len(times) > 1 and times[-1] > times[0]:
            words, seconds = words + len(times) - 1, seconds + times[-1] - times[0]
        elif sentence.start is not None and sentence.end is not None and sentence.end > sentence.start:
            words, seconds = words + len(sentence.text.split()), seconds + sentence.end - sentence.start
    return 60 * words / seconds if seconds else None


def rate(quiz: Quiz, gap: Gap) -> Rating | None:
    """None until the gap has been described."""
    if gap.teacher_level:
        return Rating(level_number(gap.teacher_level), gap.teacher_level, ("your own rating",))
    if gap.description is None:
        return None
    sentence = quiz.transcript.sentence(gap.sentence_id)
    level, reasons = gap.description.estimate.level, _reasons(gap, gap.description.estimate, sentence)
    if quiz.settings.purpose == "listening" and (words_a_minute := speech_rate([sentence])):
        haste = min(max((words_a_minute - _ORDINARY_RATE) / 120, -0.4), 0.6)
        level += haste
        if abs(haste) >= 0.25:
            reasons.append("fast speech" if haste > 0 else "slow speech")
    if quiz.settings.form in FORM_EASING:
        easing, reason = FORM_EASING[quiz.settings.form]
        level -= easing
        reasons.append(reason)
    level = round(min(max(level, 1.0), 6.0), 2)
    return Rating(level, level_band(level), tuple(reasons))


def _reasons(gap: Gap, estimate: Estimate, sentence: Sentence) -> list[str]:
    reasons = [f"{level_band(estimate.word_level)} {'phrase' if ' ' in gap.answer else 'word'}"]
    length, harder_by = len(sentence.text.split()), estimate.sentence_level - estimate.word_level
    if harder_by > 0.5:
        reasons.append(
            "long sentence" if length >= _LONG_SENTENCE else f"{level_band(estimate.sentence_level)} sentence"
        )
    elif harder_by < -0.5:
        reasons.append("short sentence" if length <= _SHORT_SENTENCE else "simpler words around it")
    if estimate.clues < 0.15:
        reasons.append("few clues in the context")
    elif estimate.clues > 0.55:
        reasons.append("strong clues in the context")
    return reasons
