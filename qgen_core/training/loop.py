"""The one training loop."""

import gc
import logging
import math
import random
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import TypeVar

import torch
from torch import Tensor, nn

Example = TypeVar("Example")
log = logging.getLogger("qgen.training")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def seed(number: int = 0) -> None:
    random.seed(number)
    torch.manual_seed(number)


def fit(
    network: nn.Module,
    examples: Callable[[], Sequence[Example]],
    loss: Callable[[list[Example]], Tensor],
    epochs: int,
    batch_size: int = 64,
    rate: float = 0.001,
    quality: Callable[[], float] | None = None,
    length: Callable[[Example], int] = lambda example: 0,
) -> None:
    """Adam, clipped at 5, with a decaying rate. `examples` is asked afresh for each epoch.

    Examples of one `length` are batched together, to spare padding.
    With `quality`, the epoch that scores highest is kept; without, the last.
    """
    gc.freeze()  # the examples are millions of objects that the collector need not visit
    network.to(DEVICE).requires_grad_(True)
    optimiser = torch.optim.Adam(network.parameters(), rate)
    best, best_state = -math.inf, None
    for epoch in range(epochs):
        network.train()
        batches, losses = _batches(examples(), batch_size, length), []
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = rate * min(1, 0.05 + 40 * done, 0.02 + 2 * (1 - done))
            optimiser.zero_grad()
            batch_loss = loss(batch)
            batch_loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 5)
            optimiser.step()
            losses.append(batch_loss.detach())
        network.eval()
        with torch.no_grad():
            score = quality() if quality else epoch
        log.info(
            "%s epoch %d: loss %.4f, quality %.4f",
            type(network).__name__,
            epoch + 1,
            torch.stack(losses).mean(),
            score,
        )
        if score > best:
            best, best_state = score, deepcopy(network.state_dict())
    network.load_state_dict(best_state or network.state_dict())
    network.requires_grad_(False)


def _batches(examples: Sequence[Example], size: int, length: Callable[[Example], int]) -> list[list[Example]]:
    ordered = list(examples)
    random.shuffle(ordered)
    ordered.sort(key=length)
    batches = [ordered[first : first + size] for first in range(0, len(ordered), size)]
    random.shuffle(batches)
    return batches
