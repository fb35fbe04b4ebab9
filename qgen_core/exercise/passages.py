"""Which sentences are printed round the gaps, and where their paragraphs break."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Literal

from qgen_core.answers.giveaways import Giveaways
from qgen_core.english.word_lists import POINTS_BACK, SWEARING
from qgen_core.records import Quiz

# The sentences with gaps alone; with the context that they need; or the whole transcript.
Extent = Literal["questions", "needed", "whole"]

_PARAGRAPH_LENGTH = 350  # characters; subtitles have no paragraphs of their own
_LONGEST_WHOLE_EXAM = 650  # words
_SHORT_SENTENCE, _LEAD_IN_LENGTHS = 6, range(3, 31)  # words


def paragraphs(quiz: Quiz, extent: Extent, withheld: Collection[str], answers: Giveaways) -> list[list[int]]:
    """The positions of the sentences to print. `withheld` sentences belong to other parts."""
    sentences = quiz.transcript.sentences
    asked = sorted({quiz.transcript.positions[gap.sentence_id] for gap in quiz.gaps})
    runs_on = extent == "whole" or quiz.settings.form == "exam"
    if extent == "whole":
        context = {at for at, sentence in enumerate(sentences) if quiz.settings.covers(sentence)}
    elif runs_on:
        context = _exam_text(quiz, asked)
    elif extent == "needed" and quiz.settings.purpose != "listening":
        context = {
            at - 1 for at in asked if at and _needs_lead_in(sentences[at].text, sentences[at - 1].text)
        }
        context = {at for at in context if not answers.is_in(sentences[at].text)}
    else:
        context = set()
    if extent != "whole":
        context = {at for at in context if not _swears(sentences[at].text)}
    printed = sorted({at for at in context if sentences[at].id not in withheld}.union(asked))
    found = [printed[:1]]
    for previous, at in pairwise(printed):
        length = sum(len(sentences[earlier].text) for earlier in found[-1])
        is_full = length > _PARAGRAPH_LENGTH if runs_on else previous in asked
        if is_full or at > previous + 1 or sentences[at].starts_a_turn:
            found.append([])
        found[-1].append(at)
    return found if printed else []


def _exam_text(quiz: Quiz, asked: Sequence[int]) -> set[int]:
    """Unbroken from the first gap to the last, if that fits a page; or else each gap's neighbours."""
    sentences = quiz.transcript.sentences
    around = {near for at in asked for near in (at - 1, at, at + 1) if 0 <= near < len(sentences)}
    whole = range(min(around, default=0), max(around, default=-1) + 1)
    fits = sum(len(sentences[at].text.split()) for at in whole) <= _LONGEST_WHOLE_EXAM
    return {at for at in (whole if fits else around) if quiz.settings.covers(sentences[at])}


def _needs_lead_in(text: str, previous: str) -> bool:
    leans_on_it = len(text.split()) <= _SHORT_SENTENCE or bool(POINTS_BACK.match(text))
    return leans_on_it and len(previous.split()) in _LEAD_IN_LENGTHS


def _swears(text: str) -> bool:
    return any(map(SWEARING.fullmatch, re.findall(r"[\w*]+", text.lower())))
