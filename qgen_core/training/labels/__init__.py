"""Model labels on open sentences, kept by line and offset. README.md says how they were made."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from qgen_core.records import RATED_FORMS, Form, Purpose, Span
from qgen_core.training import datasets

# In the other sources, one line has nothing to do with the next.
_RUNNING = ("zoom-meetings-BY-SA", "hf-course-subtitles", "storyweaver", "onestop-BY-SA")
_GAP = re.compile(r"(\d+)-(\d+)(?::(\d)-(\d))?([*!]?)")


class Passage(NamedTuple):
    text: str
    before: str
    after: str


class LabelledGap(NamedTuple):
    """`levels` are the classes that it suits. `mark` is "*" if it is excellent, "!" if tempting but bad."""

    span: Span
    levels: range
    mark: str


class LabelledSentence(NamedTuple):
    """A sentence that is not `sound` is broken, or means nothing alone. `gaps` are by purpose, and "exam"."""

    passage: Passage
    sound: bool
    level: float
    gaps: dict[str, list[LabelledGap]]


class JudgedGap(NamedTuple):
    """`verdicts` says that each word "fits", "may" fit, is wrong but "tempts", or is plainly "wrong"."""

    passage: Passage
    span: Span
    verdicts: dict[str, str]


class LabelledQuestion(NamedTuple):
    """`levels` has, for each form, the level at which two learners in three would get the gap right."""

    passage: Passage
    span: Span
    purpose: Purpose
    levels: dict[Form, float]
    options: list[str]


def sentences(data: Path) -> list[LabelledSentence]:
    return [
        LabelledSentence(
            passage,
            row["state"] == "ok",
            row["level"],
            {aim: list(_gaps(row[aim])) for aim in ("listening", "vocabulary", "grammar", "exam")},
        )
        for passage, row in _rows(data, "gaps")
    ]


def judgements(data: Path) -> list[JudgedGap]:
    return [
        JudgedGap(
            passage,
            (row["start"], row["end"]),
            {w: name for name in ("fits", "may", "tempts", "wrong") for w in row[name].split("|") if w},
        )
        for passage, row in _rows(data, "fit")
    ]


def questions(data: Path) -> list[LabelledQuestion]:
    return [
        LabelledQuestion(
            passage,
            (row["start"], row["end"]),
            row["purpose"],
            {form: float(row[form]) for form in RATED_FORMS if row[form]},
            list(filter(None, row["options"].split("|"))),
        )
        for passage, row in _rows(data, "questions")
    ]


def _gaps(cell: str) -> Iterator[LabelledGap]:
    for start, end, lowest, highest, mark in _GAP.findall(cell):
        yield LabelledGap((int(start), int(end)), range(int(lowest or 1), int(highest or 6) + 1), mark)


def _rows(data: Path, name: str) -> Iterator[tuple[Passage, dict[Any, Any]]]:
    table = pd.read_csv(Path(__file__).with_name(f"{name}.tsv"), sep="\t", keep_default_na=False)
    lines = {source: ["", *datasets.sentences(data, source), ""] for source in table["source"].unique()}
    for row in table.to_dict("records"):
        before, text, after = lines[row["source"]][row["line"] - 1 : row["line"] + 2]
        yield Passage(text, *((before, after) if row["source"] in _RUNNING else ("", ""))), row
