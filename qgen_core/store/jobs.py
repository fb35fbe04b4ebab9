"""The record of each background job. The queue only wakes a worker; these rows are the truth."""

from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa
from pydantic import TypeAdapter

from qgen_core.errors import NotFound
from qgen_core.records import Settings, Video
from qgen_core.store.database import Database
from qgen_core.store.scope import Condition, Scope, new_id
from qgen_core.store.tables import Moment, jobs, now

Kind = Literal["retrain", "transcribe"]
State = Literal["queued", "running", "done", "failed", "cancelled"]
ACTIVE: tuple[State, ...] = ("queued", "running")
MAX_ATTEMPTS = 3
# A running job reports every second. One that has been silent for this long has lost its worker.
SILENCE = timedelta(seconds=15)

_VIDEO: TypeAdapter[Video | None] = TypeAdapter(Video | None)
_SETTINGS: TypeAdapter[Settings | None] = TypeAdapter(Settings | None)
# The database's clock, because workers' own may disagree.
_CLOCK = sa.func.current_timestamp(type_=Moment)


@dataclass(frozen=True)
class Job:
    """`video` is what a transcription is of, `settings` what it is for, and `quiz_id` its result."""

    id: str
    kind: Kind
    title: str
    state: State
    progress: float
    message: str
    quiz_id: str
    video: Video | None
    settings: Settings | None
    attempt: int
    created_at: datetime

    @property
    def active(self) -> bool:
        return self.state in ACTIVE


class JobStore(Scope):
    def add(
        self, kind: Kind, title: str, video: Video | None = None, settings: Settings | None = None
    ) -> Job:
        job = Job(new_id(), kind, title, "queued", 0.0, "", "", video, settings, 0, now())
        with self.writing() as connection:
            stored = {
                "video": _VIDEO.dump_json(video).decode(),
                "settings": _SETTINGS.dump_json(settings).decode(),
                "heard_at": connection.scalar(sa.select(_CLOCK)),
            }
            self._insert(jobs, [vars(job) | stored])
        return job

    def get(self, job_id: str) -> Job:
        if found := self._find(jobs.c.id == job_id):
            return found[0]
        raise NotFound("That job is not one of yours.")

    def recent(self, kind: Kind | None = None) -> list[Job]:
        """Newest first."""
        return self._find(*([jobs.c.kind == kind] if kind else []), limit=20)

    def active(self, kind: Kind) -> list[Job]:
        return self._find(jobs.c.kind == kind, jobs.c.state.in_(ACTIVE))

    def cancel(self, job_id: str) -> None:
        unfinished = (jobs.c.id == job_id, jobs.c.state.in_(ACTIVE))
        self._update(jobs, *unfinished, state="cancelled", message="It was cancelled.")

    def dismiss(self, job_id: str) -> None:
        """Forget a job that is over."""
        self._delete(jobs, jobs.c.id == job_id, jobs.c.state.not_in(ACTIVE))

    def claim(self, job_id: str) -> Job | None:
        """Start the job, unless it is taken or over, or must wait for this teacher's other of its kind."""
        with self.writing():
            job = self.get(job_id)
            if job.state != "queued" or any(other.state == "running" for other in self.active(job.kind)):
                return None
            self._update(jobs, jobs.c.id == job_id, state="running", attempt=job.attempt + 1, heard_at=_CLOCK)
            return self.get(job_id)

    def report(self, claimed: Job, **values: Any) -> bool:
        """Update a running job. False means stop: it was cancelled, or given to another worker."""
        still_ours = (jobs.c.id == claimed.id, jobs.c.state == "running", jobs.c.attempt == claimed.attempt)
        return self._update(jobs, *still_ours, heard_at=_CLOCK, **values)

    def _find(self, *where: Condition, limit: int | None = None) -> list[Job]:
        columns = (jobs.c[field.name] for field in fields(Job))
        rows = self._rows(sa.select(*columns).where(*where).order_by(jobs.c.created_at.desc()).limit(limit))
        return list(map(_job, rows))


def _job(row: sa.Row) -> Job:
    parsed: dict[str, Any] = {
        "video": _VIDEO.validate_json(row.video),
        "settings": _SETTINGS.validate_json(row.settings),
    }
    return Job(**row._asdict() | parsed)


def revive_silent_jobs(database: Database) -> list[tuple[str, str]]:
    """Put back every teacher's forgotten jobs, and return the owner and id of each, to be queued again."""
    with database.reading() as connection:
        long_ago = connection.execute(sa.select(_CLOCK)).scalar_one() - SILENCE
        silent = jobs.c.state.in_(ACTIVE) & (jobs.c.heard_at < long_ago)
        if not connection.scalar(sa.select(sa.exists().where(silent))):
            return []
    with database.writing("jobs") as connection:
        message = f"This was interrupted {MAX_ATTEMPTS} times. Nothing was changed. Start it again."
        hopeless = jobs.update().where(silent, jobs.c.attempt >= MAX_ATTEMPTS)
        connection.execute(hopeless.values(state="failed", message=message))
        revival = jobs.update().where(silent).values(state="queued", progress=0.0, heard_at=_CLOCK)
        return [(owner, id) for owner, id in connection.execute(revival.returning(jobs.c.owner, jobs.c.id))]
