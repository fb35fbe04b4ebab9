"""Readers for the public data sets. docs/model-card.md credits them and gives their layout."""

import csv
import gzip
import json
import lzma
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from qgen_core.captions.sentences import split_prose
from qgen_core.records import PURPOSES, Pair, Span, level_number

_WORD_CLASSES = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV"}


class Rated(NamedTuple):
    """A sentence, or a span of it, with the number that people gave it."""

    text: str
    value: float
    span: Span | None = None
    before: str = ""
    after: str = ""
    group: str = ""


def json_lines(path: Path) -> list[dict[str, Any]]:
    opener: Any = {".gz": gzip.open, ".xz": lzma.open}.get(path.suffix, open)
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def close_up(text: str) -> str:
    """Undo the spaces that a tokeniser left around punctuation."""
    for spaced, written in (("-LRB-", "("), ("-RRB-", ")"), ("`` ", '"'), (" ''", '"'), (" ; ;", ";")):
        text = text.replace(spaced, written)
    text = re.sub(r" +([.,;:!?%)]|n't\b|'(?:s|m|re|ve|ll|d)\b)", r"\1", " ".join(text.split()))
    return re.sub(r"([($]) ", r"\1", text)


def sentences(data: Path, name: str) -> list[str]:
    with gzip.open(data / "open" / "sentences" / f"{name}.txt.gz", "rt", encoding="utf-8") as lines:
        return [line.strip() for line in lines]


def word_levels(data: Path) -> dict[tuple[str, str], int]:
    """CEFR-J and Octanove: (headword, spaCy's word class or "" for a function word) to its lowest level."""
    table = pd.concat(map(pd.read_csv, sorted((data / "open" / "cefr-j").glob("*vocabulary*.csv"))))
    levels: dict[tuple[str, str], int] = {}
    for headwords, pos, level in table[["headword", "pos", "CEFR"]].dropna().to_numpy():
        for headword in headwords.lower().split("/"):
            key = headword.strip(), _WORD_CLASSES.get(pos, "")
            levels[key] = min(levels.get(key, 6), level_number(level))
    return levels


def sentence_levels(data: Path, split: str) -> list[Rated]:
    """CEFR-SP: the mean of two raters' levels."""
    lines = (data / "open" / "cefr-sp" / f"CEFR-SP_Wikiauto_{split}.txt").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return [Rated(close_up(text), (int(one) + int(other)) / 2) for text, one, other in rows]


def complexity(data: Path, split: str) -> list[Rated]:
    """CompLex: how hard a word or phrase is in its sentence, from 0 to 1."""
    rated = []
    for path in sorted((data / "open" / "complex").glob(f"lcp_*_{split}.tsv")):
        table = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)
        for text, token, value in table[["sentence", "token", "complexity"]].to_numpy():
            if found := re.search(rf"\b{re.escape(token)}\b", text):
                rated.append(Rated(text, float(value), found.span()))
    return rated


def completions(data: Path) -> list[Rated]:
    """Peelle: the share of people who typed each sentence's first, and second, commonest ending."""
    rated = []
    for item in json_lines(data / "open" / "peelle" / "items.jsonl"):
        opening, ending = re.split("_+", item["sentence"], maxsplit=1)
        for word in [word for word in item["responses"] if word.isalpha()][:2]:
            span = len(opening), len(opening) + len(word)
            rated.append(Rated(opening + word + ending, item["responses"][word], span, group=opening))
    return rated


def articles(data: Path) -> Iterator[tuple[str, int, list[str]]]:
    """OneStopEnglish: title, version (0 is the simplest, 2 the original) and sentences."""
    for article in json_lines(data / "open" / "onestop" / "texts.jsonl.gz"):
        text = article["text"].lstrip("\ufeff").removeprefix("Intermediate")
        yield article["title"], ["ele", "int", "adv"].index(article["level"]), split_prose(text)


def ctest_gaps(data: Path) -> list[Rated]:
    """C-tests: the share of learners who got each gap wrong, grouped by text."""
    rated = []
    for gap in json_lines(data / "open" / "ctest" / "gaps.jsonl"):
        start, end = gap["start"], gap["start"] + len(gap["word"])
        marked = f"{gap['text'][:start]}{{{gap['word']}}}{gap['text'][end:]}"
        pair = next(pair for pair in marked_pairs(marked) if pair.gaps)
        rated.append(
            Rated(pair.text, 1 - gap["p_correct"], pair.gaps[0], pair.before, pair.after, gap["text"][:40])
        )
    return rated


def word_error_rates(data: Path) -> list[Rated]:
    """Learners' error rates on single words, averaged over five proficiency groups."""
    groups = [json.loads(path.read_text("utf-8")) for path in (data / "open" / "ctest").glob("prof_*.json")]
    rates = pd.DataFrame(groups).drop(columns="overall_error_rate", errors="ignore").mean().sort_index()
    return [Rated(word, rate, (0, len(word))) for word, rate in rates.items() if word.isalpha()]


def model_labelled(data: Path) -> tuple[list[Pair], list[Rated]]:
    """Gaps for each purpose, and a level, that a language model chose for some of the open sentences."""
    table = pd.read_csv(Path(__file__).with_name("model_labelled.tsv"), sep="\t", keep_default_na=False)
    lines = {name: sentences(data, name) for name in table["source"].unique()}
    pairs, levels = [], []
    for row in table.to_dict("records"):
        text = lines[row["source"]][row["line"] - 1]
        levels.append(Rated(text, row["level"]))
        for purpose in PURPOSES:
            if spans := tuple((int(a), int(b)) for a, b in re.findall(r"(\d+)-(\d+)", row[purpose])):
                pairs.append(Pair(text, spans, purpose=purpose))
    return pairs, levels


class ClothSentence(NamedTuple):
    pair: Pair
    distractors: list[list[str]]
    exam: str


def cloth(data: Path, split: str) -> list[ClothSentence]:
    """CLOTH, for research only: the sentences in which teachers blanked something."""
    found = []
    for passage in json_lines(data / "research-only" / "cloth" / f"{split}.jsonl.xz"):
        options = [[option.strip(" .") for option in row] for row in passage["options"]]
        answers = [row.pop("ABCD".index(key)) for row, key in zip(options, passage["answers"], strict=True)]
        parts = re.sub("[{}]", "", passage["article"]).split("_")
        if len(parts) != len(answers) + 1 or not all(re.fullmatch(r"\w[\w' -]*", a) for a in answers):
            continue
        marked = "".join(f"{part}{{{answer}}}" for part, answer in zip(parts, answers, strict=False))
        remaining = iter(options)
        for pair in marked_pairs(marked + parts[-1]):
            if pair.gaps:
                found.append(ClothSentence(pair, [next(remaining) for _ in pair.gaps], passage["level"]))
    return found


def marked_pairs(passage: str) -> Iterator[Pair]:
    """The sentences of a passage whose gaps are written {thus}."""
    marked = re.split(r"(?<!\bMrs\.)(?<!\b[MD]r\.)(?<=[.!?])\s+|(?<=[.!?]\")\s+(?=[A-Z])", close_up(passage))
    texts = ["", *(re.sub("[{}]", "", sentence) for sentence in marked), ""]
    for index, sentence in enumerate(marked):
        found = enumerate(re.finditer(r"\{.*?\}", sentence))
        gaps = tuple((gap.start() - 2 * earlier, gap.end() - 2 * earlier - 2) for earlier, gap in found)
        yield Pair(texts[index + 1], gaps, before=texts[index], after=texts[index + 2])
