"""Fitting a style, and letting it go live only if cross-validation finds it no worse than the current one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

_FOLDS = 5
_STEPS = 40
_STANDARD_ERRORS = 2.5


class Problem(NamedTuple):
    """`losses` takes several styles at once, [styles, *shape], and gives [styles, examples].

    `rows` says which record each example came from. The examples of one group stay in one fold.
    `strengths` of regularisation are tried strongest first.
    """

    shape: tuple[int, int]
    losses: Callable[[Tensor], Tensor]
    describe: Callable[[Tensor, Tensor], str]
    rows: Sequence[int]
    weights: Tensor
    groups: Sequence[str]
    strengths: Sequence[float]


def learn(problem: Problem, known: Tensor) -> tuple[Tensor | None, bool]:
    """The style to use, and whether the new records earned their place in it.

    The current style has seen the `known` records, so its loss on them would flatter it and block learning.
    It is therefore refitted for each fold, like the new one. None stands for the shipped models.
    """
    known = known[list(problem.rows)]
    new_loss, new_style = _cross_validated(problem, torch.ones_like(known))
    old_loss, old_style = _cross_validated(problem, known) if known.any() else (torch.inf, None)
    shipped_loss = float(problem.losses(torch.zeros(1, *problem.shape))[0] @ problem.weights)
    if shipped_loss < old_loss:
        old_loss, old_style = shipped_loss, None
    passed = len(set(problem.groups)) > 1 and new_loss <= old_loss
    return (new_style, True) if passed else (old_style, False)


def _cross_validated(problem: Problem, usable: Tensor) -> tuple[float, Tensor]:
    """At the best strength of regularisation: the held-out loss, and the style from every usable example."""
    order = {group: index for index, group in enumerate(sorted(set(problem.groups)))}
    folds = torch.tensor([order[group] % _FOLDS for group in problem.groups])
    # The last row holds nothing out.
    held_out = folds == torch.arange(_FOLDS + 1)[:, None]  # [folds + 1, examples]
    held_out = held_out.repeat(len(problem.strengths), 1)
    strengths = torch.tensor(problem.strengths).repeat_interleave(_FOLDS + 1)
    styles = _fit(problem, (usable & ~held_out) * problem.weights, strengths)
    losses = (problem.losses(styles) * held_out * problem.weights).unflatten(0, (-1, _FOLDS + 1)).sum(1)
    # The most cautious strength that is not clearly beaten: a few examples can favour a bold one by luck.
    excess = losses - losses[losses.sum(1).argmin()]  # [strengths, examples]
    doubt = _STANDARD_ERRORS * excess.std(1, correction=0) * len(folds) ** 0.5
    best = int((excess.sum(1) <= doubt).nonzero()[0])
    return float(losses[best].sum()), styles[best * (_FOLDS + 1) + _FOLDS].clone()


def _fit(problem: Problem, weights: Tensor, strengths: Tensor) -> Tensor:
    """One style for each row of `weights`. They are independent, so one optimiser serves them all."""
    styles = torch.zeros(len(weights), *problem.shape, requires_grad=True)
    optimiser = torch.optim.LBFGS([styles], max_iter=_STEPS, history_size=10, line_search_fn="strong_wolfe")

    def objective() -> Tensor:
        optimiser.zero_grad()
        total = (problem.losses(styles) * weights).sum() + strengths @ styles.square().sum((1, 2))
        total.backward()
        return total.detach()

    optimiser.step(objective)
    return styles.detach()
