import io
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from qgen_core import services
from qgen_core.errors import QGenError
from qgen_core.records import Video
from qgen_core.store import LOCAL, Store, connect, tables
from qgen_core.store.recordings import CHUNK_BYTES
from tests.teaching import small_quiz

MEGABYTE = 1024**2


def add_recorded_quiz(store, megabytes):
    id = store.recordings.add(io.BytesIO(os.urandom(megabytes * MEGABYTE)), "talk.mp3")
    quiz = small_quiz()
    transcript = replace(quiz.transcript, video=Video("Talk", recording_id=id))
    return store.quizzes.add(replace(quiz, transcript=transcript))


def megabytes_in(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / MEGABYTE


@pytest.mark.parametrize("made_before", [False, True])
def test_deleting_the_last_quiz_of_a_recording_frees_its_space(home, made_before):
    if made_before:
        home.mkdir()
        with closing(sqlite3.connect(home / "qgen.sqlite3")) as old:
            old.executescript("PRAGMA journal_mode = WAL; CREATE TABLE older (x)")
    teacher, store = services.teacher(), Store(connect(), LOCAL)
    empty = megabytes_in(home)
    quiz = add_recorded_quiz(store, 7)
    copy = teacher.quizzes.copy(quiz.id)
    teacher.quizzes.delete(quiz.id)
    assert teacher.sources.recording(copy).stat().st_size == 7 * MEGABYTE
    teacher.quizzes.delete(copy.id)
    assert megabytes_in(home) < empty + 1


def test_an_upload_that_fails_leaves_no_chunks(either_database, store):
    class Failing(io.BytesIO):
        reads = 0

        def read(self, size):
            self.reads += 1
            if self.reads == 7:  # after the pass for its digest, and two chunks
                raise OSError
            return super().read(size)

    with pytest.raises(OSError):
        store.recordings.add(Failing(bytes(3 * CHUNK_BYTES)), "talk.mp3")
    with store.reading() as connection:
        assert connection.execute(tables.recording_chunks.select()).all() == []


def fill_the_disk_then_delete():
    teacher, store = services.teacher(), Store(connect(), LOCAL)
    quiz = add_recorded_quiz(store, 20)
    with pytest.raises(QGenError, match="disk is full"):
        add_recorded_quiz(store, 30)
    with pytest.raises(OSError), open(os.environ["QGEN_HOME"] + "/other", "wb", buffering=0) as other:  # noqa: PTH123
        while True:
            other.write(bytes(4096))
    teacher.quizzes.delete(quiz.id)
    add_recorded_quiz(store, 10)
    print(len(teacher.quizzes.library()))


def test_on_a_full_disk_deleting_works_and_makes_room(home):
    home.mkdir()
    on_a_small_disk = [
        "unshare",
        "-rm",
        "sh",
        "-c",
        'mount -t tmpfs -o size=50m none "$QGEN_HOME" && "$@"',
        "-",
    ]
    if sys.platform != "linux" or subprocess.run([*on_a_small_disk, "true"]).returncode:
        pytest.skip("needs to mount a small disk of its own")
    code = "from tests.store.test_disk import *; fill_the_disk_then_delete()"
    done = subprocess.run([*on_a_small_disk, sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1\n", "")
