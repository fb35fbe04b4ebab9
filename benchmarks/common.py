"""What the quality benchmarks share: the data argument, and the table that they print."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from qgen_core.training.loop import log, seed

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def benchmark(function: Callable[..., None]) -> click.Command:
    """A seeded command whose first argument is the folder that holds open/ and research-only/."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    seed()
    return click.command()(click.argument("data", type=FOLDER)(function))


def row(*cells: Any) -> None:
    print(
        "|",
        " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )
