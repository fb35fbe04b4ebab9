import os
import subprocess
import sys
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from qgen_core import jobs, services
from qgen_core.errors import QGenError
from qgen_core.records import Video
from qgen_core.sources import recordings
from qgen_core.sources.licences import LicenceNeeded
from qgen_core.sources.samples import SAMPLES
from qgen_core.store import Store
from tests.teaching import work_after_a_silence


@pytest.fixture(scope="module")
def speech():
    return recordings.clip(SAMPLES[0].recording, 0, SAMPLES[0].captions().cues[1].end)


@pytest.fixture
def link(tmp_path, speech):
    (tmp_path / "talk.mp3").write_bytes(speech)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/talk.mp3"
        server.shutdown()


def test_a_transcription_survives_the_killing_of_its_worker(
    either_database, teacher, store, speech, tmp_path
):
    job = teacher.sources.transcribe_file(speech, "My talk.mp3")
    # With PostgreSQL, the worker shares no folder with the app.
    elsewhere = {} if store.database.is_sqlite else {"QGEN_HOME": str(tmp_path / "other machine")}
    with subprocess.Popen(
        [sys.executable, "-m", "qgen_core.cli", "worker"], env=os.environ | elsewhere
    ) as worker:
        try:
            while teacher.jobs.get(job.id).state == "queued" and worker.poll() is None:
                time.sleep(0.05)
        finally:
            worker.kill()
    assert teacher.jobs.get(job.id).state == "running"

    work_after_a_silence(store)
    [summary] = teacher.quizzes.library()
    quiz = teacher.quizzes.get(teacher.jobs.get(job.id).quiz_id)
    assert (summary.title, quiz.transcript.video.captions) == ("My talk", "transcribed")
    assert quiz.transcript.sentences[0].text.split()[0] == SAMPLES[0].captions().cues[0].text.split()[0]
    assert teacher.sources.recording(quiz).read_bytes() == speech


def test_a_linked_recording_needs_a_licence_and_is_then_kept_for_playing(teacher, store, link):
    with pytest.raises(LicenceNeeded):
        teacher.sources.transcribe_link(Video("Talk", url=link))
    job = teacher.sources.transcribe_link(Video("Talk", url=link), "My own recording")
    quiz = teacher.quizzes.get(jobs.finish(store, job.id).quiz_id)
    assert quiz.transcript.video.licence.name == "My own recording"
    assert teacher.sources.recording(quiz)


def test_a_schools_teacher_cannot_reach_the_servers_own_address(store, link):
    ben = services.teacher("ben@school.example")
    with pytest.raises(QGenError, match="private") as refusal:
        ben.sources.fetch(link)
    job = ben.sources.transcribe_link(Video("Talk", url=link), "My own recording")
    failed = jobs.finish(Store(store.database, "ben@school.example"), job.id)
    assert (failed.state, failed.message) == ("failed", str(refusal.value))


def test_a_file_that_is_no_recording_is_refused_before_any_job(teacher):
    with pytest.raises(QGenError, match=r"notes\.mp3"):
        teacher.sources.transcribe_file(b"Just some notes.", "notes.mp3")
    assert teacher.jobs.recent() == []
