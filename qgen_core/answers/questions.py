"""A quiz as the student meets it. Every form, every export and the presenter render these records."""

import random
from collections import defaultdict
from dataclasses import dataclass

from qgen_core.answers.accepted import accepted_answers, comparable
from qgen_core.answers.closure import close
from qgen_core.answers.giveaways import HIDDEN, Giveaways, names_in, without_opening_capital
from qgen_core.answers.spellings import without_accents, without_hyphens
from qgen_core.records import Form, Gap, Quiz, Sentence, text_around

# One width for every answer.
BLANK = "_____"

_TASKS: dict[Form, str] = {
    "typed": "fill each gap with the missing word or words.",
    "word_bank": "fill each gap from the word bank.",
    "multiple_choice": "choose the right answer for each gap.",
    "first_letter": "fill each gap. The first letter is given; write the whole answer.",
    "base_form": "fill each gap. Where a word is given in brackets, use its correct form.",
    "exam": "fill each gap with one word.",
}


@dataclass(frozen=True)
class Question:
    """One gap. `before` and `after` are the rest of its sentence, with other answers as `HIDDEN`.

    `options` holds the choices, or the word bank, with exactly one right; a typed question has none.
    """

    number: int
    gap: Gap
    sentence: Sentence
    before: str
    after: str
    accepted: tuple[str, ...]
    hint: str
    options: tuple[str, ...]
    open_answers: tuple[str, ...]

    @property
    def prompt(self) -> str:
        return self.before + BLANK + self.after

    @property
    def alone(self) -> "Line":
        return Line(self.sentence, (self.before, self, self.after))

    @property
    def bracketed_hint(self) -> str:
        """What follows the gap."""
        return f" ({self.hint})" if self.hint else ""

    @property
    def right_option(self) -> str:
        return next(option for option in self.options if comparable(option) == comparable(self.gap.answer))

    @property
    def other_answers(self) -> tuple[str, ...]:
        """What a key lists beside the answer: not mere changes of apostrophe, accent or hyphen."""
        first_seen: dict[str, str] = {}
        for answer in self.accepted:
            first_seen.setdefault(without_accents(without_hyphens(comparable(answer))), answer)
        return tuple(first_seen.values())[1:]


@dataclass(frozen=True)
class Line:
    """A sentence with all its gaps open at once: text and questions, in turn."""

    sentence: Sentence
    parts: tuple[str | Question, ...]

    @property
    def questions(self) -> list[Question]:
        return [part for part in self.parts if isinstance(part, Question)]


def questions(quiz: Quiz) -> list[Question]:
    return questions_in(lines(quiz))


def questions_in(some_lines: list[Line]) -> list[Question]:
    return [question for line in some_lines for question in line.questions]


def lines(quiz: Quiz) -> list[Line]:
    """The sentences that have gaps, in reading order."""
    giveaways = Giveaways.of([quiz])
    bank = word_bank(quiz)
    result, number = [], 0
    for sentence, gaps in _gaps_by_sentence(quiz):
        texts = list(map(giveaways.hide, text_around(sentence.text, [gap.span for gap in gaps])))
        parts: list[str | Question] = [texts[0]]
        for position, gap in enumerate(gaps, start=1):
            number += 1
            accepted = accepted_answers(gap, sentence.text)
            options = _options(gap, sentence, accepted, quiz.settings.form, bank)
            hint, accepted, still_open = close(gap, sentence.text, quiz.settings, options)
            before, after = HIDDEN.join(texts[:position]), HIDDEN.join(texts[position:])
            parts += [
                Question(number, gap, sentence, before, after, accepted, hint, options, still_open),
                texts[position],
            ]
        result.append(Line(sentence, tuple(parts)))
    return result


def word_bank(quiz: Quiz) -> tuple[str, ...]:
    """Every gap's answer, in alphabetical order; empty unless the quiz has that form."""
    if quiz.settings.form != "word_bank":
        return ()
    names = names_in(quiz.transcript)
    words = (
        without_opening_capital(
            gap.answer, quiz.transcript.sentence(gap.sentence_id).text[: gap.start], names
        )
        for gap in quiz.gaps
    )
    return tuple(sorted(words, key=lambda word: without_accents(comparable(word))))


def instructions(quiz: Quiz) -> str:
    opening = "Listen and" if quiz.settings.purpose == "listening" else "Read and"
    return f"{opening} {_TASKS[quiz.settings.form]}"


def _gaps_by_sentence(quiz: Quiz) -> list[tuple[Sentence, list[Gap]]]:
    grouped = defaultdict(list)
    for gap in quiz.transcript.in_reading_order(quiz.gaps):
        grouped[gap.sentence_id].append(gap)
    return [(quiz.transcript.sentence(sentence_id), gaps) for sentence_id, gaps in grouped.items()]


def _options(
    gap: Gap, sentence: Sentence, accepted: tuple[str, ...], form: Form, bank: tuple[str, ...]
) -> tuple[str, ...]:
    right = set(map(comparable, accepted))
    if form == "word_bank":
        also_right = right - {comparable(gap.answer)}
        choices = tuple(word for key, word in _by_comparable(bank).items() if key not in also_right)
        return choices if len(choices) > 1 else ()
    wrong = [word for key, word in _by_comparable(gap.distractors).items() if key and key not in right]
    if form != "multiple_choice" or not wrong:
        return ()
    if gap.answer[:1].isupper():
        wrong = [word[:1].upper() + word[1:] for word in wrong]
    options = [gap.answer, *wrong]
    random.Random(f"{sentence.text}{gap.span}").shuffle(options)
    return tuple(options)


def _by_comparable(words: tuple[str, ...]) -> dict[str, str]:
    return {comparable(word): word.strip() for word in words}
