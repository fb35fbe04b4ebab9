"""What a teacher does, joining the pipeline to the store. The pages and the commands call only this."""

import gc
import logging
import threading
from functools import lru_cache

from qgen_core import jobs
from qgen_core.services.backups import Backups
from qgen_core.services.classes import Assignments, Classes, Forecasts, Revision
from qgen_core.services.learning import Learning
from qgen_core.services.lessons import Lessons
from qgen_core.services.quizzes import Quizzes
from qgen_core.services.sources import Sources
from qgen_core.services.words import Words
from qgen_core.store import LOCAL, Database, Store, connect

_started = threading.Lock()


class Teacher:
    def __init__(self, store: Store) -> None:
        self.owner = store.owner
        self.sources = Sources(store)
        self.words = Words(store)
        self.learning = Learning(store)
        self.quizzes = Quizzes(store, self.sources, self.learning)
        self.classes = Classes(store)
        self.assignments = Assignments(store, self.quizzes)
        self.forecasts = Forecasts(store)
        self.revision = Revision(store, self.learning)
        self.lessons = Lessons(self.quizzes, self.learning, self.words)
        self.jobs = store.jobs
        self.backups = Backups(store)


def teacher(owner: str = LOCAL) -> Teacher:
    return _teacher(connect(), owner)


def start_background() -> None:
    """Warm the models and work on jobs, once. Threads share the encoders, and end with the process."""
    if _started.acquire(blocking=False):
        threading.Thread(target=_warm_then_work, name="background", daemon=True).start()


@lru_cache(maxsize=64)
def _teacher(database: Database, owner: str) -> Teacher:
    return Teacher(Store(database, owner))


def _warm_then_work() -> None:
    try:
        from qgen_core import pipeline
        from qgen_core.captions import proofreading

        proofreading.dictionary()
        pipeline.warm()
        gc.freeze()  # a full collection over the models' objects would hold up a click
    except Exception as error:  # The teacher is told when the models are first needed.
        logging.getLogger(__name__).warning("The models could not be loaded: %s", error)
    jobs.work()
