"""Databases, teachers and small hand-made quizzes for the store, service, job and command tests."""

from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import psycopg
import pytest

from benchmarks.postgres import PROGRAMS, cluster
from qgen_core import services
from qgen_core.jobs.queue import queue_of
from qgen_core.records import Description, Estimate, Gap, Quiz, Sentence, Suggestion, Transcript, Video
from qgen_core.services import edits
from qgen_core.store import LOCAL, Store, connect, tables

TEXTS = (
    "She gave up her job in the city.",
    "The garden needed water every morning.",
    "We planted beans and we planted peas.",
)


def gap_on(quiz, sentence_id, words, id):
    start = quiz.transcript.sentence(sentence_id).text.index(words)
    suggestion, said = Suggestion(0.9, ("labeler",), model_version=2), Description(Estimate(2, 2, 2, 0.5))
    return Gap(id, sentence_id, start, start + len(words), words, suggestion=suggestion, description=said)


def small_quiz(title="The garden"):
    """Three timed sentences, with "gave" and "water" suggested."""
    sentences = tuple(
        Sentence(
            f"s{n}", text, 5.0 * n, 5.0 * n + 4.5, tuple(5 * n + w / 2 for w in range(len(text.split())))
        )
        for n, text in enumerate(TEXTS, 1)
    )
    quiz = Quiz(Transcript(Video(title), sentences))
    return replace(quiz, gaps=(gap_on(quiz, "s1", "gave", "gave"), gap_on(quiz, "s2", "water", "water")))


def span_of(quiz, sentence_id, words):
    start = quiz.transcript.sentence(sentence_id).text.index(words)
    return sentence_id, start, start + len(words), words


def blank(quiz, sentence_id, words):
    return edits.AddGap(*span_of(quiz, sentence_id, words), gap_id=words)


def answers(quiz):
    return [gap.answer for gap in quiz.gaps]


def prepositions_worksheet():
    """A teacher with a habit that is easy to learn: only ever the preposition."""
    people, things = ("My uncle", "The teacher", "A neighbour", "Her friend"), ("basket", "letter", "ladder")
    places = ("*under* the bridge", "*behind* the station", "*near* the harbour")
    lines = (f"{who} discovered the {what} {where}." for who in people for what in things for where in places)
    return "\n".join(lines).encode()


def fall_silent(store):
    """As if nothing had been heard of any job for an hour."""
    with store.writing() as connection:
        connection.execute(tables.jobs.update().values(heard_at=tables.now() - timedelta(hours=1)))


def work_after_a_silence(store):
    fall_silent(store)
    queue_of(store.database).revive()
    queue_of(store.database).work_until_empty()


@pytest.fixture(scope="session")
def postgres():
    if not PROGRAMS:
        pytest.skip("needs Debian's postgresql package")
    with cluster() as url:
        yield url


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("QGEN_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("QGEN_DATABASE_URL", raising=False)
    monkeypatch.delenv("QGEN_ALLOWED", raising=False)
    return tmp_path / "home"


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request, home, monkeypatch):
    """Points the environment at a new, empty database of each kind in turn."""
    if request.param == "postgresql":
        url, schema = request.getfixturevalue("postgres"), f"test_{uuid4().hex}"
        with psycopg.connect(url) as connection:
            connection.execute(f"CREATE SCHEMA {schema}")
        monkeypatch.setenv("QGEN_DATABASE_URL", f"{url}&options=-csearch_path%3D{schema}")
    yield
    connect().disconnect()


@pytest.fixture
def store(home):
    return Store(connect(), LOCAL)


@pytest.fixture
def teacher(store):
    return services.teacher()


@pytest.fixture
def quiz(store):
    return store.quizzes.add(small_quiz())
