"""Writes the sheets for a round of blind grading: whole quizzes on texts that no label was made from."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import click

from benchmarks.common import FOLDER, benchmark, row
from qgen_core import pipeline
from qgen_core.answers.giveaways import Giveaways
from qgen_core.exercise.kinds.gap import GapItem, gap_items, instructions, word_bank
from qgen_core.records import PURPOSES, Level, Quiz, Sentence, Settings, Transcript, Video
from qgen_core.training import datasets
from qgen_core.transcripts import transcript_of

_ROUNDS, _GAPS, _SENTENCES = 4, 12, 60
_TALK_LEVELS: tuple[Level, ...] = ("B1", "B2", "A2", "C1")
# The labels come from the first 88% of each source.
_SET_ASIDE = 0.89
_PASSAGES: tuple[tuple[str, Level], ...] = (
    ("storyweaver", "A1"),
    ("storyweaver", "A2"),
    ("onestop-BY-SA", "B1"),
    ("onestop-BY-SA", "B2"),
    ("onestop-BY-SA", "C1"),
    ("zoom-meetings-BY-SA", "B2"),
)


def _texts(data: Path, subtitles: Path, number: int) -> Iterator[tuple[Transcript, Level]]:
    talks = sorted(subtitles.iterdir(), key=lambda path: -path.stat().st_size)[number - 1 :: _ROUNDS]
    yield from zip((transcript_of(str(path), licence=None) for path in talks), cycle(_TALK_LEVELS))
    for index, (source, level) in enumerate(_PASSAGES):
        lines = datasets.sentences(data, source)
        share = ((number - 1) * len(_PASSAGES) + index) / (_ROUNDS * len(_PASSAGES))
        first = int(len(lines) * (_SET_ASIDE + share * (1 - _SET_ASIDE)))
        sentences = (Sentence(f"s{n}", text) for n, text in enumerate(lines[first : first + _SENTENCES]))
        yield Transcript(Video("A text"), tuple(sentences)), level


def _question(quiz: Quiz, item: GapItem, number: int) -> str:
    before, after = map(Giveaways([quiz]).hide, quiz.transcript.neighbours(item.position))
    gap = next(gap for gap in quiz.gaps if gap.id == item.gap_id)
    hint = f" ({item.hint})" if item.hint else ""
    return (
        f"{number}. {item.before}_____{hint}{item.after}\n"
        f"   key: {' / '.join((item.answer, *item.other_answers))} | practises: {item.practises}"
        f" | wrong options: {', '.join(gap.distractors)}\n"
        f"   around it: {before[-90:]} [this sentence] {after[:50]}\n"
    )


@benchmark
@click.argument("subtitles", type=FOLDER)
@click.argument("output", type=FOLDER)
@click.option("--round", "number", type=click.IntRange(1, _ROUNDS), default=1)
def main(data: Path, subtitles: Path, output: Path, number: int) -> None:
    models, texts = pipeline.load_models(), list(_texts(data, subtitles, number))
    for purpose in PURPOSES:
        sheet, asked = "", list[GapItem]()
        for transcript, level in texts:
            quiz = pipeline.suggest(Quiz(transcript, Settings(purpose, level, _GAPS)), models)
            items, bank = gap_items(quiz), word_bank(quiz)
            sheet += f"\n## {transcript.video.title}: {purpose}, for a class at {level}\n"
            sheet += f"{instructions(items, bank, quiz.settings)} {', '.join(bank)}\n"
            sheet += "".join(_question(quiz, item, n) for n, item in enumerate(items, len(asked) + 1))
            asked += items
        (output / f"{purpose}.txt").write_text(sheet, "utf-8")
        letters = sum(item.hint.endswith("…") for item in asked)
        row(purpose, len(asked), "of", _GAPS * len(texts), "letter hints", letters)


if __name__ == "__main__":
    main()
