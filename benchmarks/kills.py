"""Kills `qgen serve` at random moments of editing, retraining and transcribing, and counts what was lost.

python -m benchmarks.kills [KILLS]
"""

import os
import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from requests import RequestException

from benchmarks.browser import PATIENCE_SECONDS, Server
from benchmarks.clients import Tab, worksheet
from qgen_core import services
from qgen_core.sources.samples import SAMPLES
from qgen_core.store import connect
from qgen_core.store.jobs import Job, Kind

ACTIVITIES: tuple[Kind | None, ...] = (None, "retrain", "transcribe")
LATEST_KILL_SECONDS = 4
NUDGE = 0.001


class Editor:
    """Nudges one clip again and again, so that its end counts the edits that were applied.

    The count is compared after every answer and every kill, so that a loss cannot hide a doubling.
    """

    def __init__(self, teacher: services.Teacher) -> None:
        self._teacher = teacher
        self._quiz = teacher.sources.open_sample(SAMPLES[0].key)
        self.confirmed = self.lost = self.doubled = 0

    def edit_until_cut_off(self, tab: Tab) -> None:
        with suppress(RequestException):
            while True:
                self.edit(tab)
                time.sleep(0.03)

    def edit(self, tab: Tab) -> None:
        """Send the last edit again, as if its answer was lost, and the next, which may have been cut off."""
        numbers = range(max(self.confirmed - 1, 0), self.confirmed + 1)
        answer = tab.edit(
            *({"action": "Nudge", "key": f"k{n}", "sentence_id": "s1", "end_by": NUDGE} for n in numbers)
        )
        self.confirmed += not answer["refusals"]
        self.compare()

    def compare(self, unanswered: int = 0) -> None:
        first, latest = (
            quiz.transcript.sentence("s1").end or 0
            for quiz in (self._quiz, self._teacher.quizzes.get(self._quiz.id))
        )
        surplus = round((latest - first) / NUDGE) - (self.confirmed - self.lost + self.doubled)
        self.lost += max(-surplus, 0)
        self.doubled += max(surplus - unanswered, 0)

    def open(self, server: Server) -> Tab:
        return Tab(server.url, "review", f"quiz={self._quiz.id}")


def wait_until(condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.1)


class Trial:
    def __init__(self, home: Path) -> None:
        self.teacher = services.teacher()
        # A killed transcription leaves its temporary folder behind.
        self.server = Server(home, {"TMPDIR": str(home)})
        self.editor = Editor(self.teacher)
        self.chance = random.Random(0)
        self.job_ids: list[str] = []

    def kill_during(self, kind: Kind | None) -> str:
        """Returns what the server was doing, besides saving edits, when it was killed."""
        job = self._job(kind) if kind else None
        # Half the time, wait until the job is past loading its models.
        least_progress = self.chance.choice((0, 0.01))

        def under_way(job: Job) -> bool:
            now = self.teacher.jobs.get(job.id)
            return not now.active or (now.attempt > job.attempt and now.progress >= least_progress)

        with self.server:
            tab = self.editor.open(self.server)
            editing = threading.Thread(target=self.editor.edit_until_cut_off, args=[tab])
            editing.start()
            if job:
                wait_until(lambda: under_way(job))
            time.sleep(self.chance.uniform(0, LATEST_KILL_SECONDS))
        editing.join()
        self.editor.compare(unanswered=1)
        return job.kind if job and self.teacher.jobs.get(job.id).state == "running" else "no job"

    def jobs(self) -> list[Job]:
        return [self.teacher.jobs.get(job_id) for job_id in self.job_ids]

    def _job(self, kind: Kind) -> Job:
        """The job of that kind that an earlier kill interrupted, or else a new one."""
        if interrupted := self.teacher.jobs.active(kind):
            return interrupted[0]
        if kind == "retrain":
            self.teacher.learning.forget(None)
            self.teacher.learning.import_pairs(worksheet(len(self.job_ids)), "worksheet.txt", "vocabulary")
            job = self.teacher.learning.retrain()
        else:
            job = self.teacher.sources.transcribe_file(SAMPLES[0].recording.read_bytes(), "talk.mp3")
        self.job_ids.append(job.id)
        return job


def main(kills: int) -> None:
    doing = Counter[str]()
    with TemporaryDirectory() as home:
        os.environ.pop("QGEN_DATABASE_URL", None)
        os.environ["QGEN_HOME"] = home
        trial = Trial(Path(home))
        for kind in islice(cycle(ACTIVITIES), kills):
            doing[trial.kill_during(kind)] += 1

        with trial.server:
            trial.editor.edit(trial.editor.open(trial.server))
            wait_until(lambda: not any(job.active for job in trial.jobs()), 5 * PATIENCE_SECONDS)
        with connect().reading() as connection:
            integrity = connection.exec_driver_sql("PRAGMA integrity_check").scalar()
        quiz = trial.teacher.quizzes.suggest(trial.teacher.quizzes.library()[0].id)
        failures = {
            "edits lost": trial.editor.lost,
            "edits applied twice": trial.editor.doubled,
            "stuck jobs": sum(job.active for job in trial.jobs()),
            "tracebacks": trial.server.log.read_text().count("Traceback"),
            "damaged databases or models": (integrity != "ok") + bool(trial.teacher.learning.warning()),
        }
        endings = Counter(job.message if job.state == "failed" else job.state for job in trial.jobs())
    print(f"{kills} kills among {trial.editor.confirmed} confirmed edits, during: {dict(doing)}")
    print(f"jobs: {dict(endings)}; gaps suggested afterwards: {len(quiz.gaps)}")
    print(*(f"{name}: {count}" for name, count in failures.items()), sep="\n")
    sys.exit(any(failures.values()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
