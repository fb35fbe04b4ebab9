"""How many of its gaps a B1 quiz shares with a C1 quiz of the same talk."""

from pathlib import Path

import click

from benchmarks.common import row
from qgen_core import pipeline
from qgen_core.records import PURPOSES, Quiz, Settings
from qgen_core.transcripts import transcript_of


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    models, transcripts = pipeline.load_models(), [transcript_of(str(file), licence=None) for file in files]
    for purpose in PURPOSES:
        shared = lower_count = higher_count = 0
        for transcript in transcripts:
            lower = pipeline.choose(Quiz(transcript, Settings(purpose, "B1")), models).gap_ids
            higher = pipeline.choose(Quiz(transcript, Settings(purpose, "C1")), models).gap_ids
            shared += len(lower & higher)
            lower_count += len(lower)
            higher_count += len(higher)
        row(purpose, "B1", lower_count, "C1", higher_count, "shared", shared, shared / higher_count)


if __name__ == "__main__":
    main()
