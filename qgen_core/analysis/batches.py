"""What the networks share in reading sentences a batch at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import torch
from torch import Tensor, nn

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_batches(
    items: Sequence[Item],
    run: Callable[[list[Item]], Iterable[Result]],
    length: Callable[[Item], int],
    budget: int,
) -> list[Result]:
    """Each item's result, in order. `run` gets items of similar length, up to `budget` once padded."""
    batches: list[list[int]] = []
    for position in sorted(range(len(items)), key=lambda position: length(items[position])):
        if not batches or (len(batches[-1]) + 1) * length(items[position]) > budget:
            batches.append([])
        batches[-1].append(position)
    results: dict[int, Result] = {}
    for batch in batches:
        results |= zip(batch, run([items[position] for position in batch]), strict=True)
    return [results[position] for position in range(len(items))]


class FeatureDropout(nn.Dropout1d):
    """Drops the same features all along a sentence, [batch, words, width]: far fewer random numbers."""

    def forward(self, input: Tensor) -> Tensor:
        return input * super().forward(torch.ones_like(input[:, :1]).mT).mT if self.training else input
