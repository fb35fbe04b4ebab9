"""From a quiz, as its teacher left it, to an exercise."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass, replace
from typing import Any

from qgen_core.answers.giveaways import Giveaways
from qgen_core.exercise.frozen import AnyItem, Exercise, Line, Part
from qgen_core.exercise.item import about
from qgen_core.exercise.kinds import gap, match, order, own, wrong_word
from qgen_core.exercise.passages import Extent, paragraphs
from qgen_core.exercise.versions import Version
from qgen_core.records import Quiz, Sentence, Settings, Stage, Video

# XML forbids most of these, and a line break inside a gap breaks the cloze formats.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def freeze(quiz: Quiz, version: Version | None = None, extent: Extent = "needed") -> Exercise:
    """With no `version`, each gap has the form that the teacher chose."""
    return _Builder(_printable(quiz), version, extent).exercise()


class _Builder:
    def __init__(self, quiz: Quiz, version: Version | None, extent: Extent) -> None:
        self._quiz, self._version, self._extent = quiz, version, extent
        self._giveaways = Giveaways(quiz.gap_quizzes.values())
        self._number = 1

    def exercise(self) -> Exercise:
        quiz, parts = self._quiz, []
        for stage in quiz.lesson:
            part = self._part(stage)
            self._number += len(part.items)
            parts += [part] if part.items else []
        # Whichever stage is open for review, the exercise is the same.
        settings = [own.settings for own in quiz.gap_quizzes.values()] or [quiz.settings]
        video, notes = quiz.transcript.video, tuple(self._notes(parts))
        return Exercise(
            video,
            self._shown(video),
            settings[0].level,
            tuple(parts),
            self._version,
            _stretch(settings),
            notes,
        )

    def _part(self, stage: Stage) -> Part:
        hide = self._giveaways.hide
        part = Part(stage.id, stage.kind, stage.heading, "", (), hide(stage.rule))
        match stage.kind:
            case "words":
                words = match.match_items(stage.words, self._giveaways, self._number)
                part = _listing(part, match.INSTRUCTIONS, words)
            case "story":
                story = order.order_items(self._story(stage), self._giveaways, self._number)
                part = _listing(part, order.instructions(len(story)), story)
            case "questions":
                questions = own.own_items(stage.questions, self._giveaways, self._number)
                part = _listing(part, own.INSTRUCTIONS, questions)
            case "wrong_words" if self._quiz.gap_quizzes[stage.id].settings.purpose == "listening":
                quiz = self._quiz.gap_quizzes[stage.id]
                mistakes = wrong_word.wrong_word_items(quiz, self._version, self._giveaways, self._number)
                passages = tuple((Line.of(item, item.sentence),) for item in mistakes)
                part = replace(
                    part,
                    instructions=wrong_word.instructions(mistakes),
                    passages=passages,
                    purpose="listening",
                )
            case "gaps" | "wrong_words":
                part = self._gap_part(replace(part, kind="gaps"), self._quiz.gap_quizzes[stage.id])
        return replace(part, instructions=hide(stage.instructions) or part.instructions)

    def _gap_part(self, part: Part, quiz: Quiz) -> Part:
        items = gap.gap_items(quiz, self._version, self._giveaways, self._number)
        bank, sentences = gap.word_bank(quiz, self._version, self._giveaways), quiz.transcript.sentences
        withheld = {id for stage in quiz.stages for id in stage.sentence_ids}
        withheld |= {each.sentence_id for other in self._quiz.gap_quizzes.values() for each in other.gaps}
        passages = tuple(
            tuple(self._line(sentences[position], items) for position in paragraph)
            for paragraph in paragraphs(quiz, self._extent, withheld, self._giveaways)
        )
        instructions = gap.instructions(items, bank, quiz.settings)
        # A plain quiz is a test, and its rules are in the key.
        rule = part.rule or self._giveaways.hide(gap.rule_of(quiz.settings) if quiz.stages else "")
        return replace(
            part,
            instructions=instructions,
            rule=rule,
            passages=passages,
            bank=bank,
            purpose=quiz.settings.purpose,
        )

    def _line(self, sentence: Sentence, items: Sequence[gap.GapItem]) -> Line:
        own_items = [item for item in items if item.sentence.id == sentence.id]
        first, *texts = self._giveaways.text_around(sentence, [item.span for item in own_items])
        pieces: list[str | AnyItem] = [first]
        for item, text in zip(own_items, texts, strict=True):
            pieces += [item, text]
        name = self._giveaways.hide(sentence.speaker)
        return Line(tuple(pieces), sentence, f"{name}:" if name else "–" * sentence.starts_a_turn)

    def _story(self, stage: Stage) -> list[Sentence]:
        found = [s for s in self._quiz.transcript.sentences if s.id in stage.sentence_ids]
        return found if len(found) > 1 else []

    def _shown(self, video: Video) -> Video:
        hide = self._giveaways.hide
        url = "" if self._giveaways.is_in(video.url.replace("_", " ")) else video.url
        return replace(video, title=hide(video.title), author=hide(video.author), url=url)

    def _notes(self, parts: Sequence[Part]) -> Iterator[str]:
        quizzes = self._quiz.gap_quizzes.values()
        if adrift := [each.answer for quiz in quizzes for each in quiz.unanchored]:
            yield f"Left out, because their captions were changed: {_quoted(adrift)}. Place these gaps again."
        items = [item for part in parts for item in part.items]
        asked = {item.word for item in items if isinstance(item, match.MatchItem)}
        waiting = [word for stage in self._quiz.stages for word in stage.words if word.word not in asked]
        if unexplained := [word.word for word in waiting if not word.gloss]:
            yield f"Left out until you give them a meaning: {_quoted(unexplained)}."
        if answers := [word.word for word in waiting if word.gloss]:
            yield f"Left out of the words to learn, because they are answers to gaps: {_quoted(answers)}."
        for part in parts:
            quiz = self._quiz.gap_quizzes.get(part.id)
            has_choices = quiz and not self._version and quiz.settings.form == "multiple_choice"
            if typed := [
                item for item in part.items if has_choices and item.kind == "gap" and not item.options
            ]:
                yield about(
                    typed, "no wrong options to choose from, so the answer is typed. Add some in the review."
                )


def _stretch(settings: Sequence[Settings]) -> tuple[float, float] | None:
    ranges = [each.time_range for each in settings if each.time_range]
    is_limited = len(ranges) == len(settings)
    return (min(start for start, _ in ranges), max(end for _, end in ranges)) if is_limited else None


def _listing(part: Part, instructions: str, items: Sequence[AnyItem]) -> Part:
    return replace(part, instructions=instructions, passages=tuple((Line.of(item),) for item in items))


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"“{word}”" for word in words)


def _printable(value: Any) -> Any:
    """A record with a space for each control character in it, so that gaps keep their places."""
    if isinstance(value, str):
        return _UNPRINTABLE.sub(" ", value)
    if isinstance(value, tuple) and value and not isinstance(value[0], float):
        return tuple(map(_printable, value))
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{name: _printable(getattr(value, name)) for name in value.__dataclass_fields__}
        )
    return value
