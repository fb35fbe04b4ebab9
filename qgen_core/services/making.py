"""The models at work outside the library, for the command line and for Python."""

import logging
import os
from collections.abc import Iterator
from typing import Any

from qgen_core import services
from qgen_core.records import Form, Level, Purpose, Quiz, Settings
from qgen_core.services.settings import checked
from qgen_core.services.worksheets import jsonl
from qgen_core.sources.decoding import decode
from qgen_core.store import LOCAL
from qgen_core.transcripts import transcript_of

_LINES_AT_ONCE = 512


def make(
    source: str | os.PathLike[str],
    settings: Settings,
    licence: str,
    owner: str = LOCAL,
    encoding: str = "",
    author: str = "",
) -> Quiz:
    settings = checked(settings)
    quiz = Quiz(transcript_of(source, licence, encoding, author), settings)
    from qgen_core import pipeline

    return pipeline.suggest(quiz, services.teacher(owner).learning.models())


def score(
    data: bytes, name: str, purpose: Purpose, level: Level | None, form: Form | None, encoding: str = ""
) -> Iterator[dict[str, Any]]:
    """The whole file is checked before the first line is scored."""
    decoded = decode(data, name, encoding)
    pairs = jsonl.read_pairs(decoded.text, name)
    for note in decoded.notes:
        logging.getLogger(__name__).warning(note)
    from qgen_core import pipeline

    models = services.teacher().learning.models()
    for start in range(0, len(pairs), _LINES_AT_ONCE):
        yield from pipeline.score(pairs[start : start + _LINES_AT_ONCE], purpose, level, models, form)
