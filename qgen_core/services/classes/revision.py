"""Next week's quiz, from what a class missed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import islice

from qgen_core.classes import schedule
from qgen_core.classes.results import Results
from qgen_core.classes.schedule import Meeting
from qgen_core.errors import QGenError
from qgen_core.records import Gap, Licence, Purpose, Quiz, Sentence, Settings, Span, Transcript, Video
from qgen_core.services.classes.assignments import results_of
from qgen_core.services.learning import Learning
from qgen_core.store import Store
from qgen_core.store.tables import now

_AHEAD = timedelta(days=7)
_SENTENCE_WORDS = range(6, 29)
_OTHER_SENTENCES_TRIED = 2


@dataclass(frozen=True)
class _Example:
    """A missed word in a sentence. `also_accept` is what the teacher accepted in that very sentence."""

    miss: Meeting
    video: Video
    text: str
    span: Span
    also_accept: tuple[str, ...] = ()


class Revision:
    def __init__(self, store: Store, learning: Learning) -> None:
        self._store = store
        self._learning = learning

    def due_words(self, class_id: str) -> list[str]:
        return [schedule.word_of(miss.item) for miss in _misses(self._history(class_id))]

    def make_quiz(self, class_id: str) -> Quiz:
        """It is saved in the library, to be reviewed and given like any other."""
        school_class, history = self._store.classes.open(class_id), self._history(class_id)
        details, misses = school_class.details(), _misses(history)
        purposes = {_purpose(history[miss.assignment_id], miss) for miss in misses}
        settings = Settings("grammar" if purposes == {"grammar"} else "vocabulary", details.level)
        chosen = self._choose(misses, history, settings)
        if not chosen:
            raise QGenError("Nothing is due for revision. Words come here when the class has missed them.")
        today = now().astimezone()
        quiz = _quiz_of(chosen, f"Revision for {details.name}, {today.day} {today:%B}", settings)
        quiz = self._store.quizzes.add(self._described(quiz))
        with school_class.writing():
            details = school_class.details()
            school_class.save_details(replace(details, revision_ids=(*details.revision_ids, quiz.id)))
        return quiz

    def _history(self, class_id: str) -> dict[str, Results]:
        school_class = self._store.classes.open(class_id)
        return {given.id: results_of(school_class, given) for given in school_class.assignments()}

    def _choose(
        self, misses: Sequence[Meeting], history: dict[str, Results], settings: Settings
    ) -> list[_Example]:
        """Another sentence in which the word does the same job, or else the one where it was missed."""
        others = list(self._other_examples(misses, history))
        described = self._described(_quiz_of(others, "", settings)).gaps if others else ()
        alike = [
            example
            for example, gap in zip(others, described, strict=True)
            if not example.miss.item.sentence
            or (gap.description and example.miss.item.practises in ("", gap.description.practises))
        ]
        chosen: dict[str, _Example] = {}
        for miss in misses:
            examples = [*(each for each in alike if each.miss is miss), *_own_example(miss, history)]
            if example := next((each for each in examples if each.text not in chosen), None):
                chosen[example.text] = example
        return list(chosen.values())

    def _other_examples(self, misses: Sequence[Meeting], history: dict[str, Results]) -> Iterator[_Example]:
        quizzes = self._store.quizzes
        revisions = {id for each in self._store.classes.all() for id in each.revision_ids}
        originals = [summary for summary in quizzes.library() if summary.id not in revisions]
        met = {
            item.sentence.text
            for each in history.values()
            for item in each.published.as_set.items
            if item.sentence
        }
        videos = {
            sentence.text: transcript.video
            for transcript in (quizzes.get(summary.id).transcript for summary in originals)
            for sentence in transcript.sentences
            if len(sentence.text.split()) in _SENTENCE_WORDS and not sentence.has_a_hole
        }
        unmet = [text for text in videos if text not in met]
        for miss in misses:
            # A word that was asked on its own has no sentence to fall back on, so a met one will do.
            texts = unmet if miss.item.sentence else sorted(videos, key=met.__contains__)
            word = re.compile(
                rf"(?<![\w'’-]){re.escape(schedule.word_of(miss.item))}(?![\w'’-])", re.IGNORECASE
            )
            hits = ((text, [found.span() for found in word.finditer(text)]) for text in texts)
            once = (_Example(miss, videos[text], text, spans[0]) for text, spans in hits if len(spans) == 1)
            yield from islice(once, _OTHER_SENTENCES_TRIED)

    def _described(self, quiz: Quiz) -> Quiz:
        from qgen_core import pipeline

        return pipeline.describe(quiz, self._learning.models())


def _misses(history: dict[str, Results]) -> list[Meeting]:
    meetings = (
        Meeting(id, result.item, results.assignment.given_at, result.share)
        for id, results in history.items()
        for result in results.items
        if result.share is not None
    )
    return schedule.due(meetings, now() + _AHEAD)[: schedule.MOST_WORDS]


def _purpose(results: Results, miss: Meeting) -> Purpose | None:
    return next(part.purpose for part in results.published.as_set.parts if miss.item in part.items)


def _own_example(miss: Meeting, history: dict[str, Results]) -> Iterator[_Example]:
    item, results = miss.item, history[miss.assignment_id]
    if item.sentence and (found := re.search(rf"(?<!\w){re.escape(item.answer)}(?!\w)", item.sentence.text)):
        since = [each.answer for each in results.assignment.accepted if each.number == item.number]
        video, span = results.published.as_set.video, getattr(item, "span", found.span())
        yield _Example(miss, video, item.sentence.text, span, (*item.other_answers, *since))


def _quiz_of(examples: Sequence[_Example], title: str, settings: Settings) -> Quiz:
    """The sentences are from several videos, so the quiz has no sound, and its licence credits them all."""
    sentences = tuple(Sentence(f"s{number}", each.text) for number, each in enumerate(examples, 1))
    gaps = tuple(
        Gap(
            f"g{sentence.id}",
            sentence.id,
            *each.span,
            each.text[slice(*each.span)],
            "added",
            also_accept=each.also_accept,
        )
        for sentence, each in zip(sentences, examples, strict=True)
    )
    credits = dict.fromkeys(_credit(each.video) for each in examples)
    video = Video(title, licence=Licence(f"Sentences from {'; '.join(credits)}", "stated"))
    return Quiz(Transcript(video, sentences), replace(settings, count=len(gaps)), gaps)


def _credit(video: Video) -> str:
    author = f" by {video.author}" if video.author else ""
    return f"“{video.title}”{author}" + (
        "" if video.licence.kind == "unknown" else f" ({video.licence.name})"
    )
