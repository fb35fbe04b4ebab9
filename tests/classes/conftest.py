import pytest

from tests.teaching import either_database, home, postgres, quiz, store, teacher  # noqa: F401


@pytest.fixture
def school_class(teacher):  # noqa: F811
    return teacher.classes.add("7B", "B1", "Ana\nBen\nZoë")


@pytest.fixture
def given(teacher, quiz, school_class):  # noqa: F811
    """Its answers are "gave" and "water"."""
    return teacher.assignments.give(quiz.id, school_class.id, "practice")
