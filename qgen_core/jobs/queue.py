"""The Huey queue, and the worker threads that read it.

Huey's leases work only with Redis. In SQLite and PostgreSQL it deletes a task as it hands it out, and its
retries follow an exception, not a killed process. So the leases and retries are ours, in store/jobs.py.
"""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from huey import PostgresHuey, SqliteHuey
from huey.serializer import JSONSerializer

from qgen_core.jobs.runner import run
from qgen_core.records import Settings, Video
from qgen_core.store import Database, Store, connect
from qgen_core.store.jobs import Job, Kind, revive_silent_jobs

# Two, so that an hour's transcription does not hold up a retraining.
THREADS = 2

log = logging.getLogger(__name__)


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database
        options = {"results": False, "serializer": JSONSerializer()}
        # Huey creates its tables, which two processes must not do at once.
        with database.writing("migrations"):
            if database.is_sqlite:
                file = Path(str(database.url.database)).with_name("queue.sqlite3")
                self._huey = SqliteHuey("qgen", filename=str(file), **options)
            else:
                dsn = database.url.set(drivername="postgresql").render_as_string(hide_password=False)
                self._huey = PostgresHuey("qgen", dsn=dsn, blocking=False, **options)

        @self._huey.task()
        def run_job(owner: str, job_id: str) -> None:
            run(Store(database, owner), job_id)

        self.put = run_job

    def work_until_empty(self) -> None:
        while task := self._huey.dequeue():
            self._huey.execute(task)

    def revive(self) -> None:
        for owner, job_id in revive_silent_jobs(self._database):
            self.put(owner, job_id)


queue_of = cache(Queue)


def submit(
    store: Store, kind: Kind, title: str, video: Video | None = None, settings: Settings | None = None
) -> Job:
    """Queue a job, unless the same one is waiting, or the same recording is being transcribed."""
    with store.writing():
        same = (job for job in store.jobs.active(kind) if job.video == video)
        # A retraining that has started cannot see the newest choices, so it does not count.
        will_do = (job for job in same if video or job.state == "queued")
        job = next(will_do, None) or store.jobs.add(kind, title, video, settings)
    try:
        queue_of(store.database).put(store.owner, job.id)
    except Exception as error:  # The job is saved, so it will be revived.
        log.warning("A job could not be queued yet: %s", error)
    return job


def work() -> NoReturn:
    """Run every teacher's jobs for as long as this process lives."""
    # It swaps its own module as it loads, so of two threads that import it at once, one finds it empty.
    import_module("transformers")
    for _ in range(THREADS):
        threading.Thread(target=_repeat, args=(Queue.work_until_empty, 0.25), daemon=True).start()
    _repeat(Queue.revive, 2)


def _repeat(step: Callable[[Queue], None], seconds: float) -> NoReturn:
    while True:
        try:
            step(queue_of(connect()))
        except Exception as error:  # A full disk or a restarting database must not end the worker.
            log.warning("The job queue is not available: %s", error)
            time.sleep(5)
        time.sleep(seconds)
