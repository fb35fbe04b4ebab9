"""Reads a backup's members, which must add up. Writing runs these too, so what is written can be restored."""

import re
from dataclasses import dataclass
from itertools import pairwise

from pydantic import AwareDatetime, TypeAdapter

from qgen_core.errors import QGenError
from qgen_core.records import OwnMeaning, Quiz, Video, overlap
from qgen_core.services.settings import checked
from qgen_core.store.examples import ExampleSet


@dataclass(frozen=True)
class SavedQuiz:
    quiz: Quiz
    saved_at: AwareDatetime


QUIZ = TypeAdapter(SavedQuiz)
MEANING = TypeAdapter(OwnMeaning)
EXAMPLES = TypeAdapter(ExampleSet)


def read_quiz(text: bytes) -> SavedQuiz:
    saved = QUIZ.validate_json(text)
    quiz, transcript = saved.quiz, saved.quiz.transcript
    try:
        checked(quiz.settings)
    except QGenError as error:
        raise ValueError(error) from error
    check_links(transcript.video)
    require(re.fullmatch(r"\w+", quiz.id) and 0 < len(transcript.sentences) == len(transcript.positions))
    require(all(gap.sentence_id in transcript.positions for gap in quiz.unanchored))
    for one, other in pairwise(transcript.in_reading_order(quiz.gaps)):
        require(one.sentence_id != other.sentence_id or not overlap(one.span, other.span))
    for gap in quiz.gaps + quiz.rejected:
        require(transcript.sentence(gap.sentence_id).text[gap.start : gap.end] == gap.answer != "")
    return saved


def read_examples(text: bytes) -> ExampleSet:
    examples = EXAMPLES.validate_json(text)
    for pair in examples.pairs:
        require(pair.purpose and 0 <= pair.weight < float("inf"))
        require(all(0 <= start < end <= len(pair.text) for start, end in pair.gaps + pair.rejected))
    return examples


def check_links(video: Video) -> None:
    require(all(re.match(r"(?i)https?://|$", url) for url in (video.url, video.media_url, video.licence.url)))


def require(condition: object) -> None:
    if not condition:
        raise ValueError("This does not add up.")
