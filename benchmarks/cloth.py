"""Both blank models trained on CLOTH's teachers. For research only: these weights are never saved."""

from pathlib import Path
from statistics import fmean

import click

from benchmarks.agreement import agreement
from benchmarks.common import benchmark, row
from benchmarks.from_scratch import train_on
from qgen_core.blanks.exclusions import candidates
from qgen_core.blanks.networks import BlankModels, Shape, Task
from qgen_core.blanks.ranking import PICKERS, rank
from qgen_core.training import datasets
from qgen_core.training.shipped.corpus import training_analyser


@benchmark
@click.option("--epochs", default=4)
def main(data: Path, epochs: int) -> None:
    analyser = training_analyser()
    train, test = ([found.pair for found in datasets.cloth(data, split)] for split in ("train", "valid"))
    networks = BlankModels(Shape(analyser.width))
    train_on(
        networks, train, analyser.analyse([pair.text for pair in train]), "vocabulary", epochs, batch_size=64
    )

    sentences = analyser.analyse([pair.text for pair in test])
    rankings = rank(
        networks, [Task(sentence, candidates(sentence.words), "vocabulary") for sentence in sentences]
    )
    row("training sentences", len(train), "words a sentence", fmean(len(s.words) for s in sentences))
    for picker in (*PICKERS, None):
        picks = (
            next((c for c in ranking if picker is None or picker in c.picked_by), None)
            for ranking in rankings
        )
        spans = [
            sentence.span(pick.unit.positions) if pick else None
            for sentence, pick in zip(sentences, picks, strict=True)
        ]
        row(picker or "combined", agreement(test, spans))


if __name__ == "__main__":
    main()
