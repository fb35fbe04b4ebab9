"""The second paper's benchmark: is a RACE question for middle or high school? For research only."""

import math
import random
import re
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from benchmarks.common import benchmark, row
from qgen_core import hub
from qgen_core.analysis.encoder import SHIPPED_LAYERS, Encoder
from qgen_core.analysis.words import frequency
from qgen_core.difficulty.duma import Duma, Tokens
from qgen_core.training import datasets
from qgen_core.training.loop import DEVICE, fit, seed

_ABLATION_PASSAGES = 5000
_VARIANTS = {"whole": {}, "no DUMA": {"co_attention": False}, "no transformer": {"transformer": False}}


class Item(NamedTuple):
    question: Tensor
    passage: Tensor
    options: Tensor
    summary: Tensor
    high: bool


def _summary(text: str) -> list[float]:
    """As in the shipped estimator, the averages and counts that max-pooling cannot see."""
    words = re.findall(r"[a-z]+", text.lower()) or ["a"]
    frequencies = list(map(frequency, words))
    return [
        math.log(len(words)) - 4,
        math.log(len(words) / (1 + len(re.findall(r"[.!?]\s*[A-Z]", text)))) * 2 - 5,
        2 * (fmean(frequencies) - 5.7),
        10 * fmean(zipf < 4.3 for zipf in frequencies) - 1,
        fmean(map(len, words)) - 4.3,
    ]


def items(
    passages: list[dict], encoder: Encoder, tokens: int, questions_each: int | None = None
) -> list[Item]:
    def states(texts: list[str]) -> list[Tensor]:
        spans = [
            [word.span() for word in re.finditer(r"\w+|\S", text)][:tokens] or [(0, 0)] for text in texts
        ]
        return encoder.encode(texts, spans)

    found = []
    for first in range(0, len(passages), 500):
        some = passages[first : first + 500]
        asked = [
            (index, question, " ; ".join(options))
            for index, passage in enumerate(some)
            for question, options in list(zip(passage["questions"], passage["options"], strict=True))[
                :questions_each
            ]
        ]
        articles = states([passage["article"] for passage in some])
        questions, choices = states([q for _, q, _ in asked]), states([options for _, _, options in asked])
        for (index, *texts), question, joined in zip(asked, questions, choices, strict=True):
            summary = torch.tensor([x for text in (some[index]["article"], *texts) for x in _summary(text)])
            found.append(Item(question, articles[index], joined, summary, some[index]["level"] == "high"))
    return found


def _scores(network: Duma, batch: list[Item]) -> Tensor:
    *parts, summaries, _ = zip(*batch, strict=True)
    question, *components = (Tokens.of(part, DEVICE) for part in parts)
    return network(question, components, torch.stack(summaries).to(DEVICE))


@torch.no_grad()
def accuracy(network: Duma, test: list[Item]) -> float:
    test = sorted(test, key=_length)
    guesses = torch.cat([_scores(network, test[i : i + 64]).argmax(-1) for i in range(0, len(test), 64)])
    return fmean(guess == item.high for guess, item in zip(guesses.tolist(), test, strict=True))


def _length(item: Item) -> int:
    return (2 * len(item.question) + len(item.options)) // 16


def trained(train: list[Item], valid: list[Item], variant: str, epochs: int) -> Duma:
    def loss(batch: list[Item]) -> Tensor:
        return cross_entropy(
            _scores(network, batch), torch.tensor([int(i.high) for i in batch], device=DEVICE)
        )

    seed()
    network = Duma(train[0].question.shape[1], 2, len(train[0].summary), **_VARIANTS[variant])
    fit(network, lambda: train, loss, epochs, 32, quality=lambda: accuracy(network, valid), length=_length)
    return network


@benchmark
@click.option("--encoder", "name", default=hub.ENCODER, help="Such as google-bert/bert-base-uncased.")
@click.option("--layer", "layers", multiple=True, default=SHIPPED_LAYERS, type=int)
@click.option("--passages", type=int, help="Read only a fixed sample of this many from each split.")
@click.option("--tokens", default=400, help="How much of each passage the encoder reads.")
@click.option("--questions", default=1, help="How many of each training passage's questions to use.")
@click.option("--epochs", default=4)
def main(
    data: Path,
    name: str,
    layers: tuple[int, ...],
    passages: int | None,
    tokens: int,
    questions: int,
    epochs: int,
) -> None:
    def read(split: str, questions_each: int | None) -> list[Item]:
        found = datasets.json_lines(data / "research-only" / "race" / f"{split}.jsonl.xz")
        random.Random(0).shuffle(found)
        return items(found[:passages], encoder, tokens, questions_each)

    encoder = Encoder(name, layers, DEVICE)
    train, valid, test = read("train", questions), read("dev", 1), read("test", None)
    row("questions", len(train), len(test), "always high", fmean(item.high for item in test))
    row("whole, all passages", accuracy(trained(train, valid, "whole", epochs), test))
    for variant in _VARIANTS:
        row(variant, accuracy(trained(train[: _ABLATION_PASSAGES * questions], valid, variant, epochs), test))


if __name__ == "__main__":
    main()
