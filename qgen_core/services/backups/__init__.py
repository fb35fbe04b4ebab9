"""One file with all of a teacher's work: a zip of JSON, recordings and safetensors, none of which can run."""

import zipfile
from dataclasses import replace
from datetime import datetime
from typing import IO
from uuid import NAMESPACE_OID, uuid5

from qgen_core.errors import DamagedWeights, NotFound, QGenError
from qgen_core.records import Quiz
from qgen_core.services.backups import manifest
from qgen_core.services.backups.manifest import Manifest
from qgen_core.store import Store
from qgen_core.store.failures import plain_failures
from qgen_core.store.versions import Version


def file_name() -> str:
    return f"qgen-backup-{datetime.now():%Y-%m-%d-%H%M%S}.zip"


class Backups:
    def __init__(self, store: Store) -> None:
        self._store = store

    def write(self, file: IO[bytes]) -> None:
        """Write everything as it is at one moment, while work goes on."""
        store = self._store
        with plain_failures(), store.reading(), zipfile.ZipFile(file, "w") as archive:
            quizzes = [store.quizzes.get(summary.id) for summary in reversed(store.quizzes.library())]
            recordings = {}
            for id in {quiz.transcript.video.recording_id for quiz in quizzes}:
                if name := store.recordings.file_name(id):
                    recordings[id] = f"recordings/{name}"
                    with archive.open(recordings[id], "w") as member:
                        member.writelines(store.recordings.chunks(id))
            versions = [
                version for version in reversed(store.versions.all()) if self._wrote(version, archive)
            ]
            contents = Manifest(
                quizzes, store.log.example_sets(), versions, recordings, store.versions.state().paused
            )
            manifest.write(contents, archive)

    def restore(self, file: IO[bytes]) -> str:
        """Check the whole file, then add what is not here yet. Nothing is replaced or removed."""
        try:
            archive = zipfile.ZipFile(file)
            contents = manifest.read_and_check(archive)
        except QGenError:
            raise
        except Exception as error:  # A damaged zip can raise nearly anything.
            raise QGenError(
                "That file is not a QGen backup, or it is damaged. Nothing was changed. Try another backup."
            ) from error
        for name in contents.recordings.values():
            with archive.open(name) as member:
                self._store.recordings.add(member, name)
        quizzes = sum(map(self._restore_quiz, contents.quizzes))
        example_sets = sum(map(self._store.log.add, contents.example_sets))
        versions = self._restore_versions(contents, archive)
        added = [
            f"{count} {one if count == 1 else many}"
            for count, one, many in (
                (quizzes, "quiz", "quizzes"),
                (example_sets, "set of examples", "sets of examples"),
                (versions, "model version", "model versions"),
            )
            if count
        ]
        return f"Restored {', '.join(added)}." if added else "Everything in that backup is already here."

    def _wrote(self, version: Version, archive: zipfile.ZipFile) -> bool:
        try:
            weights = None if version.damaged else self._store.versions.weights(version.number)
        except DamagedWeights:
            return False
        if weights:
            archive.writestr(manifest.weights_name(version), weights)
        return bool(weights)

    def _restore_quiz(self, quiz: Quiz) -> bool:
        """A quiz that has changed since the backup stays, and gets the older one beside it."""
        with self._store.writing():
            here = self._find(quiz.id)
            if here and replace(here, revision=quiz.revision) == quiz:
                return False
            if here:
                video = replace(quiz.transcript.video, title=f"{quiz.transcript.video.title} (from backup)")
                copy_id = uuid5(NAMESPACE_OID, repr(quiz)).hex  # The same each time, so it is added once.
                if self._find(copy_id):
                    return False
                quiz = replace(quiz, id=copy_id, transcript=replace(quiz.transcript, video=video))
            self._store.quizzes.add(quiz, quiz.id)
        return True

    def _find(self, quiz_id: str) -> Quiz | None:
        try:
            return self._store.quizzes.get(quiz_id)
        except NotFound:
            return None

    def _restore_versions(self, contents: Manifest, archive: zipfile.ZipFile) -> int:
        """The backup's live version goes live only for a teacher who has none of their own."""
        versions = self._store.versions
        with self._store.writing():
            known = {version.checksum for version in versions.all() if not version.damaged}
            new = [version for version in contents.versions if version.checksum not in known]
            for version in new:
                weights = archive.read(manifest.weights_name(version))
                number = versions.add(weights, version.created_at, version.pair_count, version.changes)
                if version.live and not known:
                    versions.set_state(live_version=number, warning="")
            if contents.paused and not known:
                versions.set_state(paused=True)
        return len(new)
