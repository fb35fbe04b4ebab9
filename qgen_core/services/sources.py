"""The ways in which a quiz begins: a link, a file, pasted text, a sample or a recording."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from qgen_core import jobs, sources
from qgen_core.captions.sentences import build_transcript
from qgen_core.errors import NotFound
from qgen_core.records import Quiz, Video
from qgen_core.sources import Captions, licences
from qgen_core.store import Store
from qgen_core.store.failures import plain_failures
from qgen_core.store.jobs import Job
from qgen_core.store.recordings import safe_suffix
from qgen_core.store.scope import new_id
from qgen_core.wording import one_line


class Sources:
    """Each `open_` method saves a quiz that has no gaps yet. Only links must pass the licence check."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def fetch(self, url: str) -> Captions:
        from qgen_core.sources import links

        return links.fetch(url, public_only=self._store.in_a_school)

    def open_link(self, captions: Captions, licence: str = "") -> Quiz:
        return self._open(replace(captions, video=licences.require_usable(captions.video, licence)))

    def open_file(self, data: bytes, name: str) -> Quiz:
        return self._open(sources.read_file(data, name))

    def open_text(self, text: str, title: str) -> Quiz:
        return self._open(sources.read_text(text, title))

    def open_sample(self, key: str) -> Quiz:
        from qgen_core.sources.samples import SAMPLES

        for sample in SAMPLES:
            if sample.key == key:
                captions = sample.captions()
                video = replace(
                    captions.video, recording_id=self._store.recordings.add_file(sample.recording)
                )
                return self._open(replace(captions, video=video))
        raise NotFound(f"There is no sample called “{key}”.")

    def transcribe_file(self, data: bytes, name: str) -> Job:
        video = Video(one_line(Path(name).stem) or "Recording", recording_id=self._keep_recording(data, name))
        return jobs.submit(self._store, "transcribe", video.title, video)

    def transcribe_link(self, video: Video, licence: str = "") -> Job:
        return jobs.submit(self._store, "transcribe", video.title, licences.require_usable(video, licence))

    def attach_recording(self, quiz_id: str, data: bytes, name: str) -> Quiz:
        recording_id = self._keep_recording(data, name)
        with self._store.writing():
            quiz = self._store.quizzes.get(quiz_id)
            video = replace(quiz.transcript.video, recording_id=recording_id)
            quiz = replace(quiz, transcript=replace(quiz.transcript, video=video))
            return self._store.quizzes.save(quiz, key=new_id(), undo_name="add a recording")

    def recording(self, quiz: Quiz) -> Path | None:
        """A file to play, if the quiz has a recording."""
        try:
            return self._store.recordings.path(quiz.transcript.video.recording_id)
        except NotFound:
            return None

    def _open(self, captions: Captions) -> Quiz:
        return self._store.quizzes.add(Quiz(build_transcript(captions)))

    def _keep_recording(self, data: bytes, name: str) -> str:
        from qgen_core.sources import recordings

        with plain_failures(), TemporaryDirectory() as folder:
            upload = Path(folder) / f"recording{safe_suffix(name)}"
            upload.write_bytes(data)
            recordings.check(upload, name)
            return self._store.recordings.add_file(upload)
