import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from qgen_core import services
from qgen_core.errors import QGenError
from qgen_core.services import edits
from qgen_core.store import Database, connect, tables
from tests.teaching import answers


def test_the_migrations_build_exactly_the_schema(either_database):
    with connect().reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_processes_that_start_at_once_share_one_new_database(either_database):
    start = (
        "from qgen_core import services; print(flush=True); input(); services.teacher().learning.retrain()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    processes = [subprocess.Popen([sys.executable, "-c", start], bufsize=0, **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
    assert [process.communicate()[1] for process in processes] == [b""] * 3
    assert len(services.teacher().jobs.recent()) == 1


def test_the_first_releases_database_still_opens(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "qgen.sqlite3")) as old:
        old.executescript(Path(__file__).with_name("release-0.1.sql").read_text(encoding="utf-8"))
    teacher = services.teacher()
    quiz = teacher.quizzes.get(teacher.quizzes.library()[0].id)
    assert (answers(quiz), quiz.gaps[0].teacher_level) == (["gave up"], "B2")
    assert teacher.sources.recording(quiz).read_bytes() == b"sound"
    assert [examples.pair_count for examples in teacher.learning.example_sets()] == [1, 2]
    assert [version.live for version in teacher.learning.versions()] == [True]
    assert [job.state for job in teacher.jobs.recent()] == ["cancelled"]
    assert answers(teacher.quizzes.undo(quiz.id)) == ["gave up", "water"]


def test_a_database_from_a_newer_release_is_refused(either_database):
    with connect().writing("test") as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(QGenError, match="Update QGen"):
        Database(connect().url)


def test_a_full_disk_refuses_the_edit_and_recovers(teacher, quiz, home):
    resource = pytest.importorskip("resource")
    unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, ((home / "qgen.sqlite3-wal").stat().st_size, unlimited[1]))
    try:
        with pytest.raises(QGenError, match="disk is full"):
            teacher.quizzes.edit(quiz.id, edits.Reject("gave"), key="click")
        assert teacher.quizzes.get(quiz.id) == quiz
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
    assert answers(teacher.quizzes.edit(quiz.id, edits.Reject("gave"), key="click")) == ["water"]


def test_a_damaged_database_is_named_and_left_as_it_is(home):
    home.mkdir()
    (home / "qgen.sqlite3").write_bytes(b"not a database" * 100)
    with pytest.raises(QGenError, match="database is damaged"):
        connect()
    assert (home / "qgen.sqlite3").read_bytes() == b"not a database" * 100


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("mysql://ana:secret@/qgen", "must look like postgresql://"),
        ("secret", "must look like postgresql://"),
        ("postgres://ana:secret@/qgen?host={folder}", "cannot use its database"),
    ],
)
def test_a_wrong_database_address_is_explained_without_its_password(url, message, tmp_path, monkeypatch):
    monkeypatch.setenv("QGEN_DATABASE_URL", url.format(folder=tmp_path))
    with pytest.raises(QGenError, match=message) as refusal:
        connect()
    assert "secret" not in str(refusal.value)
