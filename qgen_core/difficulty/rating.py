"""What a teacher is shown: a gap's level in its form and at its pace of speech, with the reasons."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from qgen_core.answers.closure import close
from qgen_core.records import Estimate, Form, Gap, Level, Quiz, Sentence, level_band, level_number

_HELP: dict[Form, str] = {
    "word_bank": "the word bank helps",
    "multiple_choice": "the options help",
    "first_letter": "the first letter helps",
    "base_form": "the cue helps",
}
_ORDINARY_RATE = 150
_LONG_SENTENCE, _SHORT_SENTENCE = 20, 8


@dataclass(frozen=True)
class Rating:
    level: float
    band: Level
    reasons: tuple[str, ...]


class NumberedRating(NamedTuple):
    number: int
    gap: Gap
    rating: Rating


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


def haste(sentence: Sentence) -> float:
    """What the pace of a sentence adds to the level of a gap that is heard. The estimator sees only text."""
    words_a_minute = speech_rate([sentence]) or _ORDINARY_RATE
    return min(max((words_a_minute - _ORDINARY_RATE) / 120, -0.4), 0.6)


def ratings(quiz: Quiz) -> list[NumberedRating]:
    rated = ((number, gap, rate(quiz, gap)) for number, gap in enumerate(quiz.gaps, 1))
    return [NumberedRating(number, gap, rating) for number, gap, rating in rated if rating]


def rate(quiz: Quiz, gap: Gap) -> Rating | None:
    """None until the gap has been described."""
    if gap.teacher_level:
        return Rating(level_number(gap.teacher_level), gap.teacher_level, ("your own rating",))
    if gap.description is None:
        return None
    sentence, estimate = quiz.transcript.sentence(gap.sentence_id), gap.description.estimate
    form, is_heard = _form_as_asked(quiz, gap), quiz.settings.purpose == "listening"
    pace = haste(sentence) if is_heard else 0
    level = round(min(max(estimate.level_in(form) + pace, 1.0), 6.0), 2)

    word_band = estimate.sense_level or level_band(estimate.word_level)
    harder, easier = _of_the_text(estimate, sentence, is_heard)
    if abs(pace) >= 0.25:
        (harder if pace > 0 else easier).append("fast speech" if pace > 0 else "slow speech")
    if estimate.level_in(form) < estimate.level:
        easier.append(_HELP[form])
    # Where a gap's band is not its word's, the reasons are those for the difference.
    reasons = harder + easier
    if level_band(level) > word_band:
        reasons = harder or ["harder in this sentence"]
    elif level_band(level) < word_band:
        reasons = easier or ["hearing it helps" if is_heard else "easier in this sentence"]
    answer = f"{word_band} {'phrase' if ' ' in gap.answer else 'word'}"
    if quiz.settings.purpose == "grammar" and gap.description.reason:
        answer, reasons = gap.description.practises, harder + easier
    return Rating(level, level_band(level), (answer, *reasons))


def _form_as_asked(quiz: Quiz, gap: Gap) -> Form:
    """A written answer is as hard as its hint makes it, whatever the quiz's form is called."""
    if quiz.settings.form in ("word_bank", "multiple_choice"):
        return quiz.settings.form
    closure, said = close(gap, quiz.transcript.sentence(gap.sentence_id).text, quiz.settings), gap.description
    if closure.gives_letters:
        return "first_letter"
    return (
        "base_form" if said and closure.hint and closure.hint in (said.base_form, said.full_cue) else "typed"
    )


def _of_the_text(estimate: Estimate, sentence: Sentence, is_heard: bool) -> tuple[list[str], list[str]]:
    """What makes the gap harder, and what makes it easier."""
    harder, easier = [], []
    length, harder_by = len(sentence.text.split()), estimate.sentence_level - estimate.word_level
    if harder_by > 0.5:
        harder.append(
            "long sentence" if length >= _LONG_SENTENCE else f"{level_band(estimate.sentence_level)} sentence"
        )
    elif harder_by < -0.5:
        easier.append("short sentence" if length <= _SHORT_SENTENCE else "simpler words around it")
    if estimate.clues < 0.1 and not is_heard:
        harder.append("few clues in the context")
    elif estimate.clues > 0.55 and not is_heard:
        easier.append("strong clues in the context")
    return harder, easier
