"""The ways in which a quiz begins: a link, a file, pasted text, a sample or a recording."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from qgen_core import jobs, sources
from qgen_core.captions.sentences import build_transcript
from qgen_core.errors import NotFound
from qgen_core.records import Quiz, Settings, Transcript, Video
from qgen_core.sources import Captions, licences
from qgen_core.sources.titles import title_of
from qgen_core.store import Store
from qgen_core.store.failures import plain_failures
from qgen_core.store.jobs import Job
from qgen_core.store.recordings import safe_suffix
from qgen_core.store.scope import new_id
from qgen_core.wording import clock, counted, one_line


class Sources:
    """Each `open_` method saves a quiz that has no gaps yet. Only links must pass the licence check."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def fetch(self, url: str) -> Captions:
        from qgen_core.sources import links

        return links.fetch(url, public_only=self._store.in_a_school)

    def open_link(self, captions: Captions, licence: str = "", author: str = "") -> Quiz:
        video = licences.require_usable(captions.video, licence)
        return self._open(replace(captions, video=replace(video, author=one_line(author) or video.author)))

    def open_text(self, text: str, title: str) -> Quiz:
        return self._open(sources.read_text(text, title))

    def open_transcript(
        self, transcript: Transcript, link: Video | None = None, recording: tuple[bytes, str] | None = None
    ) -> Quiz:
        """`link` is all that a failed link told of the video. A `recording` is a file's content and name."""
        video = _credited(transcript.video, link)
        if recording:
            video = self._with_recording(video, *recording)
        return self._store.quizzes.add(Quiz(replace(transcript, video=video)))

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

    def transcribe_file(
        self, data: bytes, name: str, settings: Settings | None = None, link: Video | None = None
    ) -> Job:
        video = self._with_recording(_credited(Video(title_of(name) or "Recording"), link), data, name)
        return jobs.submit(self._store, "transcribe", video.title, video, settings)

    def transcribe_link(self, video: Video, licence: str = "", settings: Settings | None = None) -> Job:
        video = licences.require_usable(video, licence)
        return jobs.submit(self._store, "transcribe", video.title, video, settings)

    def transcriptions(self) -> list[Job]:
        """Those under way, and those whose outcome the teacher has neither dismissed nor begun to work on."""
        recent = self._store.jobs.recent("transcribe")
        return [
            job for job in recent if job.active or job.state == "failed" or self._is_untouched(job.quiz_id)
        ]

    def attach_recording(self, quiz_id: str, data: bytes, name: str) -> Quiz:
        kept = self._with_recording(Video(name), data, name)
        with self._store.writing():
            quiz = self._store.quizzes.get(quiz_id)
            video = replace(
                quiz.transcript.video,
                recording_id=kept.recording_id,
                recording_seconds=kept.recording_seconds,
            )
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

    def _is_untouched(self, quiz_id: str) -> bool:
        try:
            return self._store.quizzes.revision(quiz_id) == 0
        except NotFound:
            return False

    def _with_recording(self, video: Video, data: bytes, name: str) -> Video:
        from qgen_core.sources import recordings

        with plain_failures(), TemporaryDirectory() as folder:
            upload = Path(folder) / f"recording{safe_suffix(name)}"
            upload.write_bytes(data)
            seconds = recordings.check(upload, name)
            return replace(
                video, recording_id=self._store.recordings.add_file(upload), recording_seconds=seconds
            )


def warnings_about(transcript: Transcript) -> list[str]:
    """What the teacher should know about the source, as the transcript now stands."""
    video, found = transcript.video, list(transcript.notes)
    if video.recording_id and (seconds := video.recording_seconds) is not None:
        timed = (sentence for sentence in transcript.sentences if sentence.start is not None)
        if unheard := sum(max(each.word_times, default=each.start or 0) > seconds for each in timed):
            found.append(
                f"The recording ends at {clock(seconds)}, before its subtitles do, so "
                f"{counted(unheard, 'sentence')} cannot be played. Under Video details, add the whole "
                "recording or shift the subtitles."
            )
    if licences.lacks_its_author(video):
        found.append(f"{video.licence.name} asks you to name the author. Add the name under Video details.")
    return found


def _credited(video: Video, link: Video | None) -> Video:
    return replace(link, title=link.title or video.title, captions=video.captions) if link else video
