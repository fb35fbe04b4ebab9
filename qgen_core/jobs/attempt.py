"""A worker's hold on a running job."""

import threading
from contextlib import suppress
from typing import Self

from qgen_core.errors import QGenError
from qgen_core.store import Store
from qgen_core.store.jobs import Job


class Stopped(Exception):
    """The job was cancelled, or given to another worker."""


class Attempt:
    """While it is open, it reports each second that the job is alive, and how far it has come."""

    def __init__(self, store: Store, job: Job) -> None:
        self.store = store
        self.job = job
        self._share = 0.0
        self._over = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._keep_reporting, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def progress(self, share: float) -> None:
        if self._over.is_set():
            raise Stopped
        self._share = float(share)

    def succeed(self, message: str, quiz_id: str = "") -> None:
        """Call this in the transaction that saves the result: a stopped job then saves nothing."""
        if not self.store.jobs.report(self.job, state="done", progress=1.0, message=message, quiz_id=quiz_id):
            raise Stopped

    def _keep_reporting(self) -> None:
        while not self._over.wait(1):
            with suppress(QGenError):  # The database may be back by the next report.
                if not self.store.jobs.report(self.job, progress=self._share):
                    self._over.set()
