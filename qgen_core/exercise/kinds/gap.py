"""A gap in a sentence: typed, taken from a word bank, or chosen from options."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from qgen_core.answers.accepted import accepted_answers, comparable, is_among
from qgen_core.answers.closure import LETTERS_MARK, close
from qgen_core.answers.giveaways import Giveaways, names_in, without_opening_capital
from qgen_core.answers.spellings import without_accents
from qgen_core.difficulty.rating import rate
from qgen_core.english.structures import STRUCTURES
from qgen_core.exercise.item import Item, shuffled
from qgen_core.exercise.versions import Version, forms_to_try
from qgen_core.records import Gap, Quiz, Sentence, Settings, Span


@dataclass(frozen=True, kw_only=True)
class GapItem(Item):
    """`before` and `after` are the rest of the sentence, with other answers as `HIDDEN`.

    `position` is the sentence's. `open_answers` may be right too, yet would be marked wrong.
    """

    plural = "gaps"
    kind: Literal["gap"] = "gap"
    sentence: Sentence
    gap_id: str
    position: int
    span: Span
    open_answers: tuple[str, ...] = ()
    cues_a_verb: bool = False

    def mark(self, response: str) -> bool:
        named = (option for option in self.options if self.lettered and self.is_option(response, option))
        return is_among(next(named, response), self.accepted)


def gap_items(
    quiz: Quiz, version: Version | None = None, giveaways: Giveaways | None = None, first_number: int = 1
) -> list[GapItem]:
    """An item for each of the quiz's gaps, in reading order."""
    giveaways = giveaways or Giveaways([quiz])
    forms, bank = forms_to_try(quiz.settings, version), word_bank(quiz, version, giveaways)
    gaps = quiz.transcript.in_reading_order(quiz.gaps)
    items = []
    for number, gap in enumerate(gaps, first_number):
        sentence = quiz.transcript.sentence(gap.sentence_id)
        item = _fairest(quiz, gap, forms, bank, is_bare=version == "challenge")
        before, after = giveaways.text_around(sentence, [gap.span])
        items.append(replace(item, number=number, before=before, after=after))
    return items


def word_bank(
    quiz: Quiz, version: Version | None = None, giveaways: Giveaways | None = None
) -> tuple[str, ...]:
    """Every gap's answer and the spare words, in alphabetical order; empty in any other form."""
    if forms_to_try(quiz.settings, version)[0].form != "word_bank":
        return ()
    names, giveaways = names_in(quiz.transcript), giveaways or Giveaways([quiz])
    answers = [
        without_opening_capital(
            gap.answer, quiz.transcript.sentence(gap.sentence_id).text[: gap.start], names
        )
        for gap in quiz.gaps
    ]
    # The teacher may have accepted a spare word, or made it a gap, since it was chosen.
    taken = {comparable(word) for gap in quiz.gaps for word in accepted_answers(gap)}
    spares = [
        word
        for key, word in _by_comparable(quiz.spare_words).items()
        if key not in taken and not giveaways.is_in(word)
    ]
    words = answers + spares[: quiz.settings.spare_count]
    return tuple(sorted(words, key=lambda word: without_accents(comparable(word))))


def instructions(items: Sequence[GapItem], bank: Sequence[str], settings: Settings) -> str:
    """The task, and what each kind of hint in it means."""
    spare_count = len(bank) - len(items)
    if all(item.lettered for item in items):
        task = "choose the right answer for each gap."
    elif bank:
        task = "fill each gap from the word bank."
        task += f" You do not need {spare_count} of the words." if spare_count else ""
    elif settings.form == "exam" and all(" " not in item.answer for item in items):
        task = "fill each gap with one word."
    else:
        task = "fill each gap with the missing word or words."
    if len({item.lettered for item in items}) > 1:
        task += " Where there are options, choose one."
    opening = "Listen and" if settings.purpose == "listening" else "Read and"
    return " ".join([opening, task, *_explained_hints(items)])


def rule_of(settings: Settings) -> str:
    """The one-line rule of the structure that is in focus, if just one is."""
    structure = STRUCTURES.get(settings.focus[0]) if len(settings.focus) == 1 else None
    return f"{structure.name[0].upper()}{structure.name[1:]}. {structure.rule}" if structure else ""


def _explained_hints(items: Sequence[GapItem]) -> list[str]:
    hints = [item.hint for item in items]
    explanations = {
        "Put a verb in brackets into the right form; you may need more than one word.": any(
            item.cues_a_verb for item in items
        ),
        "Where a tense is named, use it.": any(item.cues_a_verb and ":" in item.hint for item in items),
        "Where words in brackets are joined by +, use them all.": any("+" in hint for hint in hints),
        "Letters in brackets show how the answer starts; write the whole answer.": any(
            hint.endswith(LETTERS_MARK) for hint in hints
        ),
    }
    return [explanation for explanation, is_needed in explanations.items() if is_needed]


def _fairest(quiz: Quiz, gap: Gap, forms: list[Settings], bank: tuple[str, ...], is_bare: bool) -> GapItem:
    """The gap in the first of the forms that closes it, or else in the one that comes nearest."""
    tried: list[GapItem] = []
    for settings in forms:
        without_own_hint = is_bare and not tried
        item = _item(quiz, replace(gap, own_hint=None) if without_own_hint else gap, settings, bank)
        if item.options or settings.form != "multiple_choice" or len(forms) == 1:
            if not item.open_answers:
                return item
            tried.append(item)
    return min(tried, key=lambda item: len(item.open_answers))


def _item(quiz: Quiz, gap: Gap, settings: Settings, bank: tuple[str, ...]) -> GapItem:
    sentence, said = quiz.transcript.sentence(gap.sentence_id), gap.description
    right = set(map(comparable, accepted_answers(gap, sentence.text)))
    choices = _choices(gap, sentence, right) if settings.form == "multiple_choice" else ()
    options = _from_bank(gap, bank, right) if settings.form == "word_bank" else choices
    closure = close(gap, sentence.text, settings, options)
    rating = rate(replace(quiz, settings=settings), gap)
    return GapItem(
        number=0,
        gap_id=gap.id,
        sentence=sentence,
        position=quiz.transcript.positions[sentence.id],
        span=gap.span,
        answer=gap.answer,
        accepted=closure.accepted,
        open_answers=closure.open_answers,
        hint=closure.hint,
        cues_a_verb=bool(said and closure.hint and closure.hint in (said.base_form, said.full_cue)),
        options=options,
        lettered=bool(choices),
        practises=said.practises if said else "",
        reason=said.reason if said else "",
        level=rating.band if rating else None,
        difficulty=float(rating.level) if rating else None,
    )


def _from_bank(gap: Gap, bank: tuple[str, ...], right: set[str]) -> tuple[str, ...]:
    also_right = right - {comparable(gap.answer)}
    words = tuple(word for key, word in _by_comparable(bank).items() if key not in also_right)
    return words if len(words) > 1 else ()


def _choices(gap: Gap, sentence: Sentence, right: set[str]) -> tuple[str, ...]:
    wrong = wrong_options(gap, right)
    return shuffled([gap.answer, *wrong], f"{sentence.text}{gap.span}") if wrong else ()


def wrong_options(gap: Gap, right: set[str]) -> list[str]:
    """The gap's distractors that are not `right`, with a capital if the answer has one."""
    wrong = [
        word for key, word in _by_comparable(gap.distractors).items() if key and not is_among(key, right)
    ]
    return [word[:1].upper() + word[1:] for word in wrong] if gap.answer[:1].isupper() else wrong


def _by_comparable(words: Iterable[str]) -> dict[str, str]:
    return {comparable(word): word.strip() for word in words}
