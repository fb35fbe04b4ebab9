"""A word's tags, frequency and position, as the numbers that the models read beside its encoder state."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from qgen_core.analysis.words import Word, frequency

_CATEGORIES = """
ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ VERB
CC CD DT EX IN JJ JJR JJS MD NN NNS PDT PRP PRP$ RB RBR RBS RP TO VB VBD VBG VBN VBP VBZ WDT WP WRB
ROOT acl acomp advcl advmod agent amod appos attr aux auxpass cc ccomp compound conj dative det dobj expl
mark neg npadvmod nsubj nsubjpass nummod oprd pcomp pobj poss prep prt relcl xcomp
"""
_COLUMNS = {name: column for column, name in enumerate(_CATEGORIES.split())}
_FREQUENCY_BANDS = np.arange(2.0, 7.1, 0.5)
TRAIT_WIDTH = len(_COLUMNS) + len(_FREQUENCY_BANDS) + 14


def traits(words: Sequence[Word]) -> Tensor:
    """[words, TRAIT_WIDTH]"""
    if not words:
        return torch.empty(0, TRAIT_WIDTH)
    tags = np.zeros((len(words), len(_COLUMNS)))
    lemmas = Counter(word.lemma for word in words)
    rarest = min((word.frequency for word in words if word.is_spoken and word.pos != "PROPN"), default=0.0)
    measures = []
    for index, word in enumerate(words):
        tags[index, [_COLUMNS[name] for name in (word.pos, word.tag, word.dep) if name in _COLUMNS]] = 1
        following = words[index + 1] if index + 1 < len(words) else None
        measures.append(
            (
                (word.frequency - 5) / 2,
                (frequency(word.lemma) - 5) / 2,
                min(abs(word.frequency - rarest), 3) / 2,
                word.frequency == rarest,
                (min(len(word.text), 16) - 5) / 4,
                index == 0,
                index / len(words),
                following is None or not following.is_spoken,
                following is not None and following.pos in ("ADP", "PART"),
                word.capitalised and index > 0,
                "'" in word.text,
                "-" in word.text,
                lemmas[word.lemma] > 1,
                math.log(len(words)) - 2.5,
            )
        )
    bands = np.exp(-((np.array([word.frequency for word in words])[:, None] - _FREQUENCY_BANDS) ** 2) * 2)
    return torch.from_numpy(np.hstack([tags, bands, np.array(measures)])).float()
