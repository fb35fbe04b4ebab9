"""How hard a whole video is: its sentences and its words."""

import math
import threading

import numpy as np
from cachetools import LRUCache, cached

from qgen_core.blanks.exclusions import is_name
from qgen_core.difficulty.estimator import sentence_levels
from qgen_core.difficulty.insights import Profile, WordLevel, steps_above
from qgen_core.english.word_lists import FILLERS
from qgen_core.pipeline.models import Models
from qgen_core.records import Quiz, Transcript, level_band

# A class can follow a video when it can follow this share of what is said.
_SHARE_FOLLOWED = 0.7
_MOST_SAMPLED = 60


# A teacher's style does not come into it, and the page asks again at each click.
@cached(LRUCache(8), key=lambda transcript, models: (transcript, models.estimator), lock=threading.Lock())
def profile(transcript: Transcript, models: Models) -> Profile:
    sentences = models.analyser.analyse([sentence.text for sentence in transcript.sentences])
    levels = sentence_levels(models.estimator, sentences)
    words = tuple(
        WordLevel(sentence.id, word.lemma, level)
        for sentence, found in zip(transcript.sentences, sentences, strict=True)
        for index, (word, level) in enumerate(zip(found.words, found.levels, strict=True))
        if word.text[0].isalpha() and word.text not in FILLERS and not is_name(found.words, index)
    )
    return Profile(tuple(levels), words, video_level(transcript, models))


@cached(LRUCache(8), key=lambda transcript, models: (transcript, models.estimator), lock=threading.Lock())
def video_level(transcript: Transcript, models: Models) -> float:
    """From evenly spaced sentences, so that a first quiz does not wait for it."""
    spaced = transcript.sentences[:: math.ceil(len(transcript.sentences) / _MOST_SAMPLED)]
    sentences = models.analyser.analyse([sentence.text for sentence in spaced])
    levels, lengths = (
        sentence_levels(models.estimator, sentences),
        [len(found.words) + 1 for found in sentences],
    )
    return float(np.quantile(levels, _SHARE_FOLLOWED, weights=lengths, method="inverted_cdf"))


def too_hard_notice(quiz: Quiz, models: Models) -> str:
    part, class_level = quiz.part, quiz.settings.level
    if not part.sentences or steps_above(level := video_level(part, models), class_level) < 2:
        return ""
    return (
        f"This {'part of the video' if quiz.settings.time_range else 'video'} is about {level_band(level)}, "
        f"which will be hard for a class at {class_level}. Choose an easier part of it, or another video."
    )
