"""`python -m qgen_core.training.shipped DATA [NETWORK...]` trains the weights in assets/weights."""

import logging
from collections.abc import Callable
from pathlib import Path

import click
from torch import nn

from qgen_core import weights
from qgen_core.analysis.analyser import Analyser
from qgen_core.training.loop import log, seed
from qgen_core.training.shipped import blanks, judge, lexicon, rater, reader, restorer
from qgen_core.training.shipped.corpus import training_analyser

_TRAINERS: dict[str, Callable[[Analyser, Path], nn.Module]] = {
    "lexicon": lexicon.train,
    "blanks": blanks.train,
    "judge": judge.train,
    "reader": reader.train,
    "rater": rater.train,
    "restorer": restorer.train,
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(_TRAINERS)))
def main(data: Path, names: tuple[str, ...]) -> None:
    """Train the named networks, or all, on DATA/open. Each is saved as soon as it is done."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    for name in names or _TRAINERS:
        seed()
        weights.save(_TRAINERS[name](training_analyser(with_lexicon=name != "lexicon"), data), name)


main()
