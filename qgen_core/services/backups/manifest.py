"""The table of contents of a backup, and the checks that a backup must pass."""

import json
import re
import zipfile
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter

from qgen_core.errors import QGenError
from qgen_core.records import Quiz
from qgen_core.services.edits.gaps import collide
from qgen_core.services.settings import checked
from qgen_core.services.worksheets.jsonl import check_pair
from qgen_core.store.examples import ExampleSet
from qgen_core.store.recordings import recording_id
from qgen_core.store.upgrades import gap_from_format_1
from qgen_core.store.versions import Version, checksum

NAME = "qgen-backup.json"
FORMAT = 2
_LARGEST_MEMBER = 600 * 1024**2


@dataclass(frozen=True)
class Manifest:
    """`recordings` gives each recording's name in the zip, by its id."""

    quizzes: list[Quiz]
    example_sets: list[ExampleSet]
    versions: list[Version]
    recordings: dict[str, str]
    paused: bool
    format: int = FORMAT


_MANIFEST = TypeAdapter(Manifest)


def weights_name(version: Version) -> str:
    return f"models/{version.number}.safetensors"


def write(manifest: Manifest, archive: zipfile.ZipFile) -> None:
    archive.writestr(NAME, _MANIFEST.dump_json(manifest), zipfile.ZIP_DEFLATED)


def read_and_check(archive: zipfile.ZipFile) -> Manifest:
    """Raises an error unless all of the backup is sound."""
    _require(all(member.file_size <= _LARGEST_MEMBER for member in archive.infolist()))
    text = archive.read(NAME)
    match contents := json.loads(text):
        case {"format": 1}:
            text = json.dumps(_from_format_1(contents)).encode()
        case {"format": int(format)} if format > FORMAT:
            raise QGenError("A newer QGen made that backup. Update QGen to restore it.")
    manifest = _MANIFEST.validate_json(text)
    for id, name in manifest.recordings.items():
        with archive.open(name) as member:
            _require(recording_id(member) == id)
    for version in manifest.versions:
        _require(checksum(archive.read(weights_name(version))) == version.checksum)
    try:
        for quiz in manifest.quizzes:
            _check_quiz(quiz)
        for examples in manifest.example_sets:
            _check_examples(examples)
    except QGenError as error:
        raise ValueError(error) from error
    return manifest


def _from_format_1(contents: dict[str, Any]) -> dict[str, Any]:
    for quiz in contents["quizzes"]:
        for kind in ("gaps", "rejected", "unanchored"):
            quiz[kind] = list(map(gap_from_format_1, quiz[kind]))
    return contents | {"example_sets": contents["lessons"], "format": FORMAT}


def _check_quiz(quiz: Quiz) -> None:
    transcript, video = quiz.transcript, quiz.transcript.video
    checked(quiz.settings)
    _require(re.fullmatch(r"\w+", quiz.id) and 0 < len(transcript.sentences) == len(transcript.positions))
    _require(
        all(re.match(r"(?i)https?://|$", url) for url in (video.url, video.media_url, video.licence.url))
    )
    _require(all(gap.sentence_id in transcript.positions for gap in quiz.unanchored))
    _require(not any(collide(*neighbours) for neighbours in pairwise(quiz.gaps)))
    for gap in quiz.gaps + quiz.rejected:
        _require(transcript.sentence(gap.sentence_id).text[gap.start : gap.end] == gap.answer != "")


def _check_examples(examples: ExampleSet) -> None:
    for pair in examples.pairs:
        _require(pair.purpose)
        check_pair(pair)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("The backup does not add up.")
