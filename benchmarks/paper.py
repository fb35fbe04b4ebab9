"""The first paper's experiment: models with random embeddings imitate a rule system's single blank."""

from pathlib import Path
from statistics import fmean
from typing import get_args

import click
import torch
from sklearn.metrics import f1_score

from benchmarks.common import benchmark, row
from benchmarks.from_scratch import untrained
from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import Unit
from qgen_core.blanks.exclusions import candidates
from qgen_core.blanks.networks import BlankModels, Pooling, Task
from qgen_core.blanks.ranking import model_scores
from qgen_core.records import DEFAULT_LEVEL, level_number
from qgen_core.training import choices
from qgen_core.training.rules import rule_scores
from qgen_core.training.shipped.corpus import mixed_sentences, training_analyser


def _rules_choice(sentence: Analysis) -> int | None:
    words = [unit for unit in candidates(sentence.words) if unit.kind == "word"]
    scores = rule_scores(sentence, words, "vocabulary", level_number(DEFAULT_LEVEL))
    return words[scores.index(max(scores))].positions[0] if words else None


def _example(sentence: Analysis, position: int) -> choices.Example:
    """As in the paper, every token is a candidate."""
    marks = torch.tensor(
        [[index == position, 1, 0] for index in range(len(sentence.words))], dtype=torch.float
    )
    return choices.Example(
        Task(sentence, [Unit(range(i, i + 1)) for i in range(len(marks))], "vocabulary"), marks
    )


def _figures(networks: BlankModels, examples: list[choices.Example]) -> tuple[float, float]:
    scores = [found.own for found in model_scores(networks, [example.task for example in examples])]
    wanted = [example.marks[:, 0] for example in examples]
    f1 = f1_score(torch.cat(wanted), torch.cat(scores)[:, 0] > 0)
    return float(f1), fmean(float(w[s[:, 1].argmax()]) for w, s in zip(wanted, scores, strict=True))


def _experiment(chosen: list[tuple[Analysis, int]], pooling: Pooling, epochs: int) -> tuple[float, float]:
    valid_from, test_from = int(0.7 * len(chosen)), int(0.8 * len(chosen))
    networks, as_ids = untrained([sentence for sentence, _ in chosen[:valid_from]], pooling)
    examples = [_example(as_ids(sentence), position) for sentence, position in chosen]
    choices.fit_networks(
        networks,
        lambda: examples[:valid_from],
        epochs=epochs,
        batch_size=64,
        quality=lambda: sum(_figures(networks, examples[valid_from:test_from])),
    )
    return _figures(networks, examples[test_from:])


@benchmark
@click.option("--sentences", default=60_000)
@click.option("--epochs", default=4)
@click.option(
    "--pooling", "poolings", multiple=True, default=get_args(Pooling), type=click.Choice(get_args(Pooling))
)
def main(data: Path, sentences: int, epochs: int, poolings: tuple[Pooling, ...]) -> None:
    analysed = training_analyser().analyse(list(dict.fromkeys(mixed_sentences(data, sentences))))
    chosen = [
        (sentence, position) for sentence in analysed if (position := _rules_choice(sentence)) is not None
    ]
    row("sentences", len(chosen))
    for pooling in poolings:
        f1, accuracy = _experiment(chosen, pooling, epochs)
        row(pooling, "labeler F1", f1, "pointer accuracy", accuracy)


if __name__ == "__main__":
    main()
