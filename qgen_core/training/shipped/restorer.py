"""The restorer: running text, stripped of the case and punctuation that it must put back."""

import random
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from qgen_core.analysis.analyser import Analyser
from qgen_core.captions.restorer import MARKS, WINDOW, Restorer, bare, window_states
from qgen_core.training import datasets
from qgen_core.training.loop import DEVICE, fit

_MARK_OF = {",": ",", ";": ".", ":": ",", ".": ".", "!": ".", "?": "?"}
# How many sentences of each source an epoch reads; the rest are kept in their order.
_SHUFFLED = {"common-voice": 8000, "tatoeba-laser": 6000, "tatoeba-proofread": 8000}


class Token(NamedTuple):
    word: str
    mark: int
    case: int


def tokens(sentences: list[str]) -> list[Token]:
    found = []
    for sentence in sentences:
        words = [word for word in sentence.replace("—", ", ").split() if any(map(str.isalnum, word))]
        for index, word in enumerate(words):
            mark = _MARK_OF.get(word.rstrip("\"'”’)")[-1], "")
            if index == len(words) - 1:
                mark = "?" if mark == "?" else "."
            elif word.endswith(".") and len(word) <= 4:
                mark = ""  # an abbreviation
            letters = "".join(filter(str.isalpha, word))
            case = 2 if len(letters) > 1 and letters.isupper() else int(letters[:1].isupper())
            # An opening capital says nothing about the word, and is put back by rule.
            found.append(Token(bare(word), MARKS.index(mark), -100 if index == 0 and case == 1 else case))
    return found


def train(analyser: Analyser, data: Path) -> Restorer:
    articles = [sentence for _, _, sentences in datasets.articles(data) for sentence in sentences]
    lectures, meetings = (
        datasets.sentences(data, name) for name in ("hf-course-subtitles", "zoom-meetings-BY-SA")
    )
    running = tokens(articles + 2 * lectures + meetings + datasets.sentences(data, "storyweaver"))
    loose = {name: datasets.sentences(data, name) for name in _SHUFFLED}

    def examples() -> list[list[Token]]:
        lines = [line for name, count in _SHUFFLED.items() for line in random.sample(loose[name], count)]
        stream = running + tokens(random.sample(lines, len(lines)))
        return [
            stream[first : first + WINDOW]
            for first in range(random.randrange(WINDOW), len(stream) - WINDOW, WINDOW)
        ]

    def loss(windows: list[list[Token]]) -> Tensor:
        states = window_states(analyser.encoder, [[token.word for token in window] for window in windows])
        marks, cases = restorer(states.to(DEVICE)).flatten(0, 1).tensor_split([len(MARKS)], dim=-1)
        targets = torch.tensor([token[1:] for window in windows for token in window], device=DEVICE)
        return cross_entropy(marks, targets[:, 0]) + 0.5 * cross_entropy(cases, targets[:, 1])

    restorer = Restorer(analyser.encoder.width)
    fit(restorer, examples, loss, epochs=8, batch_size=48, rate=0.002)
    return restorer
