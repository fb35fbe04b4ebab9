"""Adds a backup's contents to a teacher's work, checking each thing first."""

from dataclasses import replace
from pathlib import PurePosixPath
from typing import IO
from uuid import NAMESPACE_OID, uuid5

from qgen_core.records import Quiz
from qgen_core.services.backups import checks, classes
from qgen_core.services.backups.archive import Entry, Reader, weights_member
from qgen_core.services.backups.report import Report, Tally
from qgen_core.store import Store
from qgen_core.store.recordings import recording_id
from qgen_core.store.versions import checksum


def restore(store: Store, file: IO[bytes]) -> Report:
    backup, tally = Reader(file), Tally()
    for entry in {entry.member: entry for entry in backup.manifest.entries}.values():
        with tally.sparing_the_rest(str(entry)):
            tally.counts[entry.kind] += _restore(store, backup, entry, tally)
    _restore_versions(store, backup, tally)
    left_out = tally.damaged or tally.deleted_students
    return tally.report(
        "Restored", "Nothing was restored." if left_out else "Everything in that backup is already here."
    )


def _restore(store: Store, backup: Reader, entry: Entry, tally: Tally) -> bool:
    """Whether it added anything."""
    match entry.kind:
        case "recording":
            return _restore_recording(store, backup, entry.member)
        case "quiz":
            return _restore_quiz(store, checks.read_quiz(backup.read(entry.member)))
        case "set of examples":
            return store.log.add(checks.read_examples(backup.read(entry.member)))
        case "word meaning":
            return store.meanings.add(checks.MEANING.validate_json(backup.read(entry.member)))
        case "list of deleted students":
            classes.restore_deletions(store.classes, backup.read(entry.member))
            return False
        case "class":
            added, deleted = classes.restore_class(store.classes, backup.read(entry.member))
            tally.deleted_students += deleted
            return added


def _restore_recording(store: Store, backup: Reader, member: str) -> bool:
    id = PurePosixPath(member).stem
    if store.recordings.is_sound(id):
        return False
    with backup.open(member) as file:
        checks.require(recording_id(file) == id)
        store.recordings.add(file, member)
    return True


def _restore_quiz(store: Store, saved: checks.SavedQuiz) -> bool:
    """A quiz that has changed since the backup stays, and gets the older one beside it."""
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
