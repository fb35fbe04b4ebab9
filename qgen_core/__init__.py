"""QGen: gap-fill quizzes from video subtitles."""

import os

from qgen_core.errors import QGenError
from qgen_core.records import Form, Level, Purpose, Quiz, Settings

__all__ = ["QGenError", "Quiz", "make_quiz"]


def make_quiz(
    source: str | os.PathLike[str],
    purpose: Purpose = "vocabulary",
    level: Level = "B1",
    count: int = 15,
    licence: str = "",
    form: Form | None = None,
) -> Quiz:
    """The finished quiz for a link or a file, made with the teacher's own models. It is not saved.

    A link without an open licence needs `licence`: the licence, or your permission, in your own words.
    Raises `QGenError`, whose message says what to do.
    """
    from qgen_core.services.making import make

    return make(source, Settings(purpose, level, count, form), licence)
