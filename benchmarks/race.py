"""The second paper's benchmark: is a RACE question for middle or high school? For research only."""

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
from qgen_core.difficulty.duma import Duma, Tokens
from qgen_core.language.encoder import SHIPPED_LAYERS, Encoder
from qgen_core.training import datasets
from qgen_core.training.loop import DEVICE, fit, seed

_MOST_TOKENS = 500
VARIANTS = {"whole": {}, "no-duma": {"co_attention": False}, "no-transformer": {"transformer": False}}


class Item(NamedTuple):
    question: Tensor
    passage: Tensor
    options: Tensor
    high: bool


def items(passages: list[dict], encoder: Encoder) -> list[Item]:
    def states(texts: list[str]) -> list[Tensor]:
        spans = [
            [token.span() for token in re.finditer(r"\w+|\S", text)][:_MOST_TOKENS] or [(0, 0)]
            for text in texts
        ]
        return [found.to(DEVICE) for found in encoder.encode(texts, spans)]

    asked = [
        (i, q, " ; ".join(o))
        for i, p in enumerate(passages)
        for q, o in zip(p["questions"], p["options"], strict=True)
    ]
    articles = states([passage["article"] for passage in passages])
    questions, options = states([text for _, text, _ in asked]), states([text for _, _, text in asked])
    return [
        Item(question, articles[index], joined, passages[index]["level"] == "high")
        for (index, _, _), question, joined in zip(asked, questions, options, strict=True)
    ]


def _scores(network: Duma, batch: list[Item]) -> Tensor:
    question, *components = (Tokens.of(part, DEVICE) for part in list(zip(*batch, strict=True))[:3])
    lengths = torch.stack([(~part.padding).sum(1) for part in (question, *components)], -1)
    return network(question, components, 2 * (lengths.log() - torch.tensor([2.4, 5.7, 3.4], device=DEVICE)))


@torch.no_grad()
def accuracy(network: Duma, test: list[Item]) -> float:
    guesses = torch.cat(
        [_scores(network, test[first : first + 128]).argmax(-1) for first in range(0, len(test), 128)]
    )
    return fmean(guess == item.high for guess, item in zip(guesses.tolist(), test, strict=True))


def trained(train: list[Item], valid: list[Item], variant: str, epochs: int) -> Duma:
    def loss(batch: list[Item]) -> Tensor:
        return cross_entropy(
            _scores(network, batch), torch.tensor([int(item.high) for item in batch], device=DEVICE)
        )

    seed()
    network = Duma(train[0].question.shape[1], outputs=2, summary_width=3, **VARIANTS[variant])
    fit(network, lambda: train, loss, epochs, quality=lambda: accuracy(network, valid))
    return network


@benchmark
@click.option("--encoder", "encoder_name", default=hub.ENCODER, help="Such as google-bert/bert-base-uncased.")
@click.option("--layer", "layers", multiple=True, default=SHIPPED_LAYERS, type=int)
@click.option("--passages", type=int, help="Read only a fixed sample of this many from each split.")
@click.option("--variant", "variants", multiple=True, default=["whole"], type=click.Choice(list(VARIANTS)))
@click.option("--epochs", default=4)
def main(
    data: Path,
    encoder_name: str,
    layers: tuple[int, ...],
    passages: int | None,
    variants: tuple[str, ...],
    epochs: int,
) -> None:
    encoder = Encoder(encoder_name, layers, DEVICE)
    splits = [
        datasets.json_lines(data / "research-only" / "race" / f"{split}.jsonl.xz")
        for split in ("train", "dev", "test")
    ]
    train, valid, test = (
        items(random.Random(0).sample(split, min(passages or len(split), len(split))), encoder)
        for split in splits
    )
    row("questions", len(train), len(test), "always high", fmean(item.high for item in test))
    for variant in variants:
        row(variant, accuracy(trained(train, valid, variant, epochs), test))


if __name__ == "__main__":
    main()
