"""Writes a backup a piece at a time, to a file or a pipe."""

import hashlib
import zipfile
from typing import IO

from qgen_core.services.backups import checks, classes
from qgen_core.services.backups.archive import (
    Entry,
    Kind,
    Manifest,
    weights_member,
    write_json,
    write_manifest,
)
from qgen_core.services.backups.report import Report, Tally
from qgen_core.store import Store
from qgen_core.store.failures import plain_failures


def write(store: Store, file: IO[bytes]) -> Report:
    with plain_failures(), store.reading(), store.classes.reading(), zipfile.ZipFile(file, "w") as archive:
        writer = _Writer(store, archive)
        writer.quizzes()
        writer.classes()
        writer.recordings()
        writer.example_sets()
        writer.meanings()
        writer.versions()
        write_manifest(archive, writer.manifest)
    return writer.tally.report("Backed up", "There was nothing to back up.")


class _Writer:
    def __init__(self, store: Store, archive: zipfile.ZipFile) -> None:
        self._store = store
        self._archive = archive
        self._recording_titles: dict[str, str] = {}
        self.manifest = Manifest(store.versions.state().paused)
        self.tally = Tally()

    def quizzes(self) -> None:
        for summary in reversed(self._store.quizzes.library()):
            entry = self._entry("quiz", "quizzes", summary.title)
            with self.tally.sparing_the_rest(str(entry)):
                quiz = self._store.quizzes.get(summary.id)
                text = checks.QUIZ.dump_json(checks.SavedQuiz(quiz, summary.updated_at))
                checks.read_quiz(text)
                self._add(entry, text)
                self._recording_titles.setdefault(quiz.transcript.video.recording_id, summary.title)

    def classes(self) -> None:
        """The deletions come first, as restoring a class must know of them."""
        all_classes, entry = self._store.classes, Entry("list of deleted students", "deletions.json", "")
        with self.tally.sparing_the_rest(str(entry)):
            if text := classes.write_deletions(all_classes):
                write_json(self._archive, entry.member, text)
                self.manifest.entries.append(entry)
        for school_class in map(all_classes.open, all_classes.ids()):
            with self.tally.sparing_the_rest("a class"):
                entry = self._entry("class", "classes", school_class.details().name)
                with self.tally.sparing_the_rest(str(entry)):
                    self._add(entry, classes.write_class(school_class))
                    for given in school_class.assignments():
                        self._recording_titles.setdefault(given.recording_id, given.title)

    def recordings(self) -> None:
        for id, title in self._recording_titles.items():
            if not (name := self._store.recordings.file_name(id)):
                continue
            entry, digest = Entry("recording", f"recordings/{name}", title), hashlib.sha256()
            with self.tally.sparing_the_rest(str(entry)):
                with self._archive.open(entry.member, "w") as member:
                    for chunk in self._store.recordings.chunks(id):
                        digest.update(chunk)
                        member.write(chunk)
                checks.require(digest.hexdigest() == id)
                self._list(entry)

    def example_sets(self) -> None:
        for id, title in self._store.log.titles().items():
            entry = self._entry("set of examples", "examples", title)
            with self.tally.sparing_the_rest(str(entry)):
                text = checks.EXAMPLES.dump_json(self._store.log.example_sets(only=id)[0])
                checks.read_examples(text)
                self._add(entry, text)

    def meanings(self) -> None:
        for own in self._store.meanings.all():
            self._add(self._entry("word meaning", "meanings", own.word), checks.MEANING.dump_json(own))

    def versions(self) -> None:
        for version in reversed(self._store.versions.all()):
            with self.tally.sparing_the_rest(f"model version {version.number}"):
                checks.require(not version.damaged)
                weights = self._store.versions.weights(version.number)
                self._archive.writestr(weights_member(version), weights or b"")
                self.manifest.versions.append(version)
                self.tally.counts["model version"] += 1

    def _entry(self, kind: Kind, folder: str, title: str) -> Entry:
        return Entry(kind, f"{folder}/{self.tally.counts[kind] + 1}.json", title)

    def _add(self, entry: Entry, text: bytes) -> None:
        write_json(self._archive, entry.member, text)
        self._list(entry)

    def _list(self, entry: Entry) -> None:
        self.manifest.entries.append(entry)
        self.tally.counts[entry.kind] += 1
