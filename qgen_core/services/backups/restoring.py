"""Adds a backup's contents to a teacher's work, checking each thing first."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import IO
from uuid import NAMESPACE_OID, uuid5

from qgen_core.records import Quiz
from qgen_core.services.backups import checks
from qgen_core.services.backups.archive import Kind, Reader, weights_member
from qgen_core.services.backups.report import Report, Tally
from qgen_core.store import Store
from qgen_core.store.recordings import recording_id
from qgen_core.store.versions import checksum


def restore(store: Store, file: IO[bytes]) -> Report:
    backup, tally = Reader(file), Tally()
    for entry in {entry.member: entry for entry in backup.manifest.entries}.values():
        with tally.sparing_the_rest(str(entry)):
            tally.counts[entry.kind] += _RESTORERS[entry.kind](store, backup, entry.member)
    _restore_versions(store, backup, tally)
    nothing = "Nothing was restored." if tally.damaged else "Everything in that backup is already here."
    return tally.report("Restored", nothing)


def _restore_recording(store: Store, backup: Reader, member: str) -> bool:
    id = PurePosixPath(member).stem
    if store.recordings.is_sound(id):
        return False
    with backup.open(member) as file:
        checks.require(recording_id(file) == id)
        store.recordings.add(file, member)
    return True


def _restore_quiz(store: Store, backup: Reader, member: str) -> bool:
    """A quiz that has changed since the backup stays, and gets the older one beside it."""
    saved = checks.read_quiz(backup.read(member))
    quiz = saved.quiz
    with store.writing():
        if store.quizzes.has(quiz.id):
            copy_id = uuid5(NAMESPACE_OID, repr(quiz)).hex  # The same each time, so it is added once.
            if _is_unchanged(store, quiz) or store.quizzes.has(copy_id):
                return False
            video = replace(quiz.transcript.video, title=f"{quiz.transcript.video.title} (from backup)")
            quiz = replace(quiz, id=copy_id, transcript=replace(quiz.transcript, video=video))
        store.quizzes.add(quiz, quiz.id, saved.saved_at)
    return True


def _is_unchanged(store: Store, quiz: Quiz) -> bool:
    try:
        return replace(store.quizzes.get(quiz.id), revision=quiz.revision) == quiz
    except (ValueError, KeyError):  # The one here is damaged.
        return False


def _restore_examples(store: Store, backup: Reader, member: str) -> bool:
    return store.log.add(checks.read_examples(backup.read(member)))


def _restore_meaning(store: Store, backup: Reader, member: str) -> bool:
    return store.meanings.add(checks.MEANING.validate_json(backup.read(member)))


def _restore_versions(store: Store, backup: Reader, tally: Tally) -> None:
    """The backup's live version goes live only for a teacher who has none of their own."""
    versions = store.versions
    known = {version.checksum for version in versions.all() if not version.damaged}
    for version in {version.number: version for version in backup.manifest.versions}.values():
        if version.checksum in known:
            continue
        with tally.sparing_the_rest(f"model version {version.number}"), store.writing():
            weights = backup.read(weights_member(version))
            checks.require(checksum(weights) == version.checksum)
            number = versions.add(weights, version.created_at, version.pair_count, version.changes)
            if version.live and not known:
                versions.set_state(live_version=number, warning="")
            tally.counts["model version"] += 1
    if backup.manifest.paused and not known:
        versions.set_state(paused=True)


_RESTORERS: dict[Kind, Callable[[Store, Reader, str], bool]] = {
    "recording": _restore_recording,
    "quiz": _restore_quiz,
    "set of examples": _restore_examples,
    "word meaning": _restore_meaning,
}
