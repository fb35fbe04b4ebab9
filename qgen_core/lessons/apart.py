"""Keeping one stage's gaps apart from the rest of the lesson."""

import re
from collections.abc import Iterator
from dataclasses import replace

from qgen_core import pipeline
from qgen_core.answers.giveaways import Giveaways
from qgen_core.english.word_lists import FUNCTION_WORDS
from qgen_core.exercise.kinds.gap import rule_of
from qgen_core.records import Gap, Quiz, Stage

_TRIES = 3
_WORD = re.compile(r"[\w'’]{3,}")


def choose_apart(quiz: Quiz, models: pipeline.Models) -> Quiz:
    """As `pipeline.choose`, but in no other stage's sentences, and with no answer that is printed there."""
    if not quiz.stages:
        return pipeline.choose(quiz, models)
    opened = quiz.open_stage or Stage("", "gaps")
    taken, answers = sentences_elsewhere(quiz, opened.id), answers_elsewhere(quiz, opened.id)
    printed = list(_printed_elsewhere(quiz, opened.id))
    # A sentence with a hole is never offered a gap.
    sentences = tuple(
        replace(sentence, has_a_hole=True)
        if sentence.id in taken or answers.is_in(sentence.text)
        else sentence
        for sentence in quiz.transcript.sentences
    )
    chosen = replace(quiz, transcript=replace(quiz.transcript, sentences=sentences))
    chosen = replace(chosen, rejected=quiz.rejected + tuple(_printed_words(chosen, printed)))
    for _ in range(_TRIES):
        chosen = pipeline.choose(chosen, models)
        leaking = tuple(gap for gap in chosen.gaps if gap.state == "suggested" and _leaks(gap, quiz, printed))
        gaps = tuple(gap for gap in chosen.gaps if gap not in leaking)
        chosen = replace(chosen, gaps=gaps, rejected=chosen.rejected + leaking)
        if not leaking:
            break
    return replace(quiz, gaps=chosen.gaps, notice=chosen.notice)


def sentences_elsewhere(quiz: Quiz, stage_id: str) -> set[str]:
    in_stories = {id for stage in quiz.stages if stage.id != stage_id for id in stage.sentence_ids}
    return in_stories | {
        gap.sentence_id for other in _quizzes_elsewhere(quiz, stage_id) for gap in other.gaps
    }


def answers_elsewhere(quiz: Quiz, stage_id: str) -> Giveaways:
    return Giveaways(_quizzes_elsewhere(quiz, stage_id))


def _quizzes_elsewhere(quiz: Quiz, stage_id: str) -> list[Quiz]:
    return [other for id, other in quiz.gap_quizzes.items() if id != stage_id]


def _printed_elsewhere(quiz: Quiz, stage_id: str) -> Iterator[str]:
    taken = sentences_elsewhere(quiz, stage_id)
    yield quiz.transcript.video.title
    yield from (sentence.text for sentence in quiz.transcript.sentences if sentence.id in taken)
    for other in _quizzes_elsewhere(quiz, stage_id):
        yield from (rule_of(other.settings), *other.spare_words)
    for stage in quiz.stages:
        yield from (stage.rule, stage.instructions)
        yield from (text for word in stage.words for text in (word.word, word.gloss))
        yield from (text for asked in stage.questions for text in (asked.prompt, *asked.wrong_options))


def _printed_words(quiz: Quiz, printed: list[str]) -> Iterator[Gap]:
    """The content words that are printed elsewhere, as gaps to pass over: that saves choosing again."""
    shown = {word for text in printed for word in _WORD.findall(text.lower())} - FUNCTION_WORDS
    for sentence in filter(quiz.settings.covers, quiz.transcript.sentences):
        for word in _WORD.finditer(sentence.text):
            if word[0].lower() in shown:
                yield Gap("", sentence.id, *word.span(), word[0])


def _leaks(gap: Gap, quiz: Quiz, printed: list[str]) -> bool:
    return any(map(Giveaways([replace(quiz, gaps=(gap,))]).is_in, printed))
