"""The transcription job: a recording, uploaded or linked, becomes a quiz with no gaps yet."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from qgen_core.captions.sentences import build_transcript
from qgen_core.jobs.attempt import Attempt
from qgen_core.records import Quiz
from qgen_core.sources import Captions
from qgen_core.store.failures import plain_failures


def transcribe(attempt: Attempt) -> None:
    from qgen_core.sources import links, recordings, speech

    store, video = attempt.store, attempt.job.video
    assert video, "a transcription is always of a video"
    with plain_failures(), TemporaryDirectory(prefix="qgen-") as folder:
        if video.recording_id:
            path = store.recordings.path(video.recording_id, Path(folder))
        else:
            path = links.download_audio(video.url, Path(folder), public_only=store.in_a_school)
            recordings.check(path, video.title)
        cues = speech.transcribe(path, attempt.progress)
        video = replace(video, captions="transcribed", recording_id=store.recordings.add_file(path))
    transcript = build_transcript(Captions(video, cues))
    with store.writing():
        quiz = store.quizzes.add(Quiz(transcript))
        attempt.succeed("A machine wrote this text. Check it against the recording.", quiz.id)
