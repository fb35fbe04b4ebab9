"""Quizzes and marked sentences for the tests of the models."""

from qgen_core import pipeline
from qgen_core.captions.sentences import build_transcript
from qgen_core.records import Quiz, Sentence, Settings, Transcript, Video
from qgen_core.sources.samples import SAMPLES
from qgen_core.training.datasets import marked_pairs


def sample_quiz(key="repair-cafe", **settings):
    sample = next(sample for sample in SAMPLES if sample.key == key)
    return Quiz(build_transcript(sample.captions()), Settings(**settings))


def quiz_of(*texts, **settings):
    sentences = tuple(Sentence(f"s{number}", text) for number, text in enumerate(texts, 1))
    return Quiz(Transcript(Video("A lesson"), sentences), Settings(**settings))


def pair(marked):
    """The sentence whose gaps are written {thus}, with its neighbours."""
    return next(found for found in marked_pairs(marked) if found.gaps)


def scored(marked, models, purpose="vocabulary"):
    """What `qgen score` says of the first gap."""
    return pipeline.score([pair(marked)], purpose, None, models)[0]["gaps"][0]


def answers(quiz):
    return [gap.answer for gap in quiz.gaps]
