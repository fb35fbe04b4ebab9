"""How hard a whole video is: its sentences and its words."""

import threading

import numpy as np
from cachetools import LRUCache, cached

from qgen_core.blanks.exclusions import is_name
from qgen_core.difficulty.estimator import sentence_levels
from qgen_core.difficulty.insights import Profile, WordLevel
from qgen_core.english.word_lists import FILLERS
from qgen_core.pipeline.models import Models
from qgen_core.records import Transcript

# A class can follow a video when it can follow this share of what is said.
_SHARE_FOLLOWED = 0.7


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
    lengths = [len(found.words) + 1 for found in sentences]
    overall = np.quantile(levels, _SHARE_FOLLOWED, weights=lengths, method="inverted_cdf")
    return Profile(tuple(levels), words, float(overall))
