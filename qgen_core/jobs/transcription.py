"""The transcription job: a recording, uploaded or linked, becomes a quiz with no gaps yet."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from qgen_core.captions.sentences import build_transcript
from qgen_core.jobs.attempt import Attempt
from qgen_core.records import Quiz, Settings
from qgen_core.store.failures import plain_failures

_HEARD = "A machine wrote this text. Check it against the recording."
_CARRIED = "The recording had subtitles of its own, so those were used."


def transcribe(attempt: Attempt) -> None:
    from qgen_core.sources import links, speech

    store, video = attempt.store, attempt.job.video
    assert video, "a transcription is always of a video"
    with plain_failures(), TemporaryDirectory(prefix="qgen-") as folder:
        if video.recording_id:
            path = store.recordings.path(video.recording_id, Path(folder))
        else:
            path = links.download_audio(video.url, Path(folder), public_only=store.in_a_school)
        transcript = build_transcript(speech.captions_of(path, video, attempt.progress))
        video = replace(transcript.video, recording_id=store.recordings.add_file(path))
    with store.writing():
        quiz = store.quizzes.add(Quiz(replace(transcript, video=video), attempt.job.settings or Settings()))
        attempt.succeed(_HEARD if video.captions == "transcribed" else _CARRIED, quiz.id)
