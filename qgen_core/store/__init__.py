"""Where teachers' work is kept: SQLite on a laptop, PostgreSQL in a school."""

from qgen_core.store.classes import ClassList
from qgen_core.store.database import Database, connect
from qgen_core.store.jobs import JobStore
from qgen_core.store.log import Log
from qgen_core.store.meanings import MeaningStore
from qgen_core.store.quizzes import QuizStore
from qgen_core.store.recordings import RecordingStore
from qgen_core.store.scope import Scope
from qgen_core.store.versions import VersionStore

__all__ = ["LOCAL", "Database", "Store", "connect"]

# The owner of everything on a laptop. In a school, owners are email addresses.
LOCAL = "local"


class Store(Scope):
    """One teacher's things. Nothing reached from here can read or change another's."""

    def __init__(self, database: Database, owner: str) -> None:
        super().__init__(database, owner)
        self.quizzes = QuizStore(database, owner)
        self.recordings = RecordingStore(database, owner)
        self.log = Log(database, owner)
        self.meanings = MeaningStore(database, owner)
        self.versions = VersionStore(database, owner)
        self.jobs = JobStore(database, owner)

    @property
    def classes(self) -> ClassList:
        return ClassList(self.database.for_classes, self.owner)

    @property
    def in_a_school(self) -> bool:
        """Whether the owner is a guest on this machine, whose links must not reach its private network."""
        return self.owner != LOCAL

    def delete_quiz(self, quiz_id: str) -> None:
        with self.database.deleting():
            recording_id = self.quizzes.recording_id(quiz_id)
            self.quizzes.delete(quiz_id)
            self.recordings.drop_unused(recording_id, self._recordings_needed)

    def release_recording(self, recording_id: str) -> None:
        """Delete a recording, unless a quiz, a class or a waiting transcription still needs it."""
        with self.database.deleting():
            self.recordings.drop_unused(recording_id, self._recordings_needed)

    def _recordings_needed(self) -> set[str]:
        awaited = {job.video.recording_id for job in self.jobs.active("transcribe") if job.video}
        return awaited | self.quizzes.recording_ids() | self.classes.recording_ids()
