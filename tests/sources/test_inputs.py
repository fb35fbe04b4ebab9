"""Small files as teachers really have them. In EXPECTED.tsv, `|` parts sentences and `<>` marks gaps."""

import csv
from pathlib import Path

import pytest

from qgen_core.errors import QGenError
from qgen_core.records import text_around
from qgen_core.services import worksheets
from qgen_core.transcripts import transcript_of

INPUTS = Path(__file__).with_name("inputs")
with (INPUTS / "EXPECTED.tsv").open(encoding="utf-8") as table:
    CASES = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def shown(pair):
    answers = [f"<{pair.text[start:end]}>" for start, end in pair.gaps]
    return "".join(map("".join, zip(text_around(pair.text, pair.gaps), [*answers, ""], strict=True)))


def read(path, command, encoding=""):
    """The sentences, and all that the teacher is told."""
    try:
        if command == "learn":
            pairs, notes = worksheets.read(path.read_bytes(), path.name, "grammar", None, encoding)
            return " | ".join(map(shown, pairs)), " ".join(notes)
        transcript = transcript_of(path, None, encoding)
        return " | ".join(sentence.text for sentence in transcript.sentences), " ".join(transcript.notes)
    except QGenError as error:
        return "", str(error).replace(path.name, "")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_file_gives_the_right_sentences_or_names_the_cause(case):
    right, _, cause = case["expected"].partition("MESSAGE ")
    found, told = read(INPUTS / case["file"], case["command"])
    assert (right and found == right.removesuffix(" OR ")) or (cause and cause in told), (found, told)


@pytest.mark.parametrize(
    ("name", "encoding", "garbled"),
    [("codepage-garbled-a.srt", "cp1250", "Dvoøák"), ("mac-csv-a.csv", "mac_roman", "didnÕt")],
)
def test_a_guessed_code_page_shows_its_words_and_can_be_overruled(name, encoding, garbled):
    (case,) = (case for case in CASES if case["file"] == name)
    assert garbled in read(INPUTS / name, case["command"])[1]
    assert read(INPUTS / name, case["command"], encoding) == (case["expected"].partition(" OR ")[0], "")
