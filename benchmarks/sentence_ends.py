"""Sentence-end F1 on real talks that have lost their case, their punctuation and their cue breaks."""

from pathlib import Path

import click
from sklearn.metrics import f1_score

from benchmarks.common import FOLDER, row
from qgen_core import sources
from qgen_core.captions.restorer import bare
from qgen_core.captions.sentences import build_transcript


def _words_and_ends(captions: sources.Captions) -> tuple[list[str], list[bool]]:
    sentences = [sentence.text.split() for sentence in build_transcript(captions).sentences]
    spoken = [[bare(word) for word in words if any(map(str.isalnum, word))] for words in sentences]
    return [w for words in spoken for w in words], [
        i == len(words) - 1 for words in spoken for i in range(len(words))
    ]


@click.command()
@click.argument("subtitles", type=FOLDER)
def main(subtitles: Path) -> None:
    all_true, all_found = [], []
    # The Hugging Face course is in the training text.
    for path in sorted(path for path in subtitles.glob("*.en.*") if not path.name.startswith("hf-")):
        words, true = _words_and_ends(sources.read_file(path.read_bytes(), path.name))
        _, found = _words_and_ends(sources.read_text(" ".join(words), path.name))
        row(path.name, len(words), float(f1_score(true, found)))
        all_true += true
        all_found += found
    row("all", len(all_true), float(f1_score(all_true, all_found)))


if __name__ == "__main__":
    main()
