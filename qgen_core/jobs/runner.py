"""Running one job, from its claim to its last word."""

import logging
import time
from collections.abc import Callable

from qgen_core.errors import QGenError
from qgen_core.jobs.attempt import Attempt, Stopped
from qgen_core.jobs.retraining import retrain
from qgen_core.jobs.transcription import transcribe
from qgen_core.store import Store
from qgen_core.store.jobs import Job, Kind, revive_silent_jobs

_WORK: dict[Kind, Callable[[Attempt], None]] = {"retrain": retrain, "transcribe": transcribe}

log = logging.getLogger(__name__)


def run(store: Store, job_id: str) -> None:
    """Do the job if it is free, and then this teacher's next of its kind, which had to wait for it."""
    job = store.jobs.claim(job_id)
    while job:
        _attempt(store, job)
        waiting = store.jobs.active(job.kind)
        job = store.jobs.claim(waiting[-1].id) if waiting else None


def finish(store: Store, job_id: str) -> Job:
    """Return when the job is over, doing it here unless a worker has taken it."""
    while True:
        run(store, job_id)
        job = store.jobs.get(job_id)
        if not job.active:
            return job
        time.sleep(0.5)
        revive_silent_jobs(store.database)


def _attempt(store: Store, job: Job) -> None:
    try:
        with Attempt(store, job) as attempt:
            _WORK[job.kind](attempt)
    except Stopped:
        pass
    except KeyboardInterrupt:
        store.jobs.cancel(job.id)
        raise
    except QGenError as error:
        store.jobs.report(job, state="failed", message=str(error))
    except Exception as error:
        log.exception("A job failed")
        message = f"Something unexpected went wrong ({type(error).__name__}). Nothing was changed. Try again."
        store.jobs.report(job, state="failed", message=message)
    if job.video:
        store.release_recording(job.video.recording_id)
