import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from qgen_core import services
from qgen_core.errors import QGenError
from qgen_core.records import Pair
from qgen_core.services import edits
from qgen_core.sources.samples import SAMPLES
from qgen_core.store import Store, tables
from qgen_core.store.examples import ExampleSet
from qgen_core.store.tables import now
from tests.teaching import TEXTS, answers, small_quiz

BEN = "ben@school.example"


@pytest.fixture
def backup(teacher, store, quiz):
    teacher.sources.open_sample(SAMPLES[0].key)
    teacher.quizzes.edit(quiz.id, edits.Reject("gave"))
    teacher.learning.import_pairs(b"She *gave up*.", "old.txt", "grammar")
    store.versions.set_state(live_version=store.versions.add(b"weights", now(), 2, ("More verbs.",)))
    file = io.BytesIO()
    teacher.backups.write(file)
    return file


def everything(teacher):
    quizzes = [replace(teacher.quizzes.get(summary.id), revision=0) for summary in teacher.quizzes.library()]
    sounds = [path.read_bytes() for path in map(teacher.sources.recording, quizzes) if path]
    return quizzes, sounds, teacher.learning.example_sets(), teacher.learning.versions()


def rewritten(backup, change):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members |= {name: json.loads(data) for name, data in members.items() if name.endswith(".json")}
    change(members)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data if isinstance(data, bytes) else json.dumps(data))
    return file


def recording_in(members):
    return next(name for name in members if name.startswith("recordings/"))


def test_a_backup_carries_everything_to_an_empty_account(either_database, teacher, store, backup):
    ben = services.teacher(BEN)
    assert (
        ben.backups.restore(backup).summary
        == "Restored 2 quizzes, 1 recording, 2 sets of examples, 1 model version."
    )
    assert everything(ben) == everything(teacher)
    assert ben.quizzes.library() == teacher.quizzes.library()
    assert Store(store.database, BEN).versions.weights(1) == b"weights"
    assert ben.backups.restore(backup).summary == "Everything in that backup is already here."


def test_restoring_keeps_newer_work_and_puts_the_older_quiz_beside_it(
    either_database, teacher, store, quiz, backup
):
    newer = teacher.quizzes.edit(quiz.id, edits.Reject("water"))
    store.versions.set_state(live_version=store.versions.add(b"newer", now(), 3, ()))
    example_sets = teacher.learning.example_sets()
    assert teacher.backups.restore(backup).summary == "Restored 1 quiz."
    assert teacher.backups.restore(backup).summary == "Everything in that backup is already here."
    restored = teacher.quizzes.library()[1]
    assert (restored.title, answers(teacher.quizzes.get(restored.id))) == (
        "The garden (from backup)",
        ["water"],
    )
    assert (teacher.quizzes.get(quiz.id), teacher.learning.example_sets()) == (newer, example_sets)
    assert store.versions.state().live_version == 2


def test_the_first_releases_backup_restores_whole(either_database, teacher, store):
    with Path(__file__).with_name("release-0.1-backup.zip").open("rb") as file:
        report = teacher.backups.restore(file)
        assert teacher.backups.restore(file).count == 0
    assert report.summary == "Restored 1 quiz, 1 recording, 2 sets of examples, 1 model version."
    assert report.warnings == ()
    quiz = teacher.quizzes.get(teacher.quizzes.library()[0].id)
    assert [sentence.text for sentence in quiz.transcript.sentences] == list(TEXTS)
    assert (answers(quiz), quiz.gaps[0].teacher_level, quiz.rejected[0].answer) == (
        ["gave up"],
        "B2",
        "water",
    )
    assert teacher.sources.recording(quiz).read_bytes() == b"sound"
    assert [examples.pair_count for examples in teacher.learning.example_sets()] == [1, 2]
    assert [(version.live, version.changes) for version in store.versions.all()] == [
        (True, ("More phrasal verbs.",))
    ]
    assert store.versions.weights(1) == b"weights"


@pytest.mark.parametrize(
    ("change", "name"),
    [
        (lambda files: files.update({"models/1.safetensors": b"other"}), "model version 1"),
        (lambda files: files.pop(recording_in(files)), "the recording of “"),
        (lambda files: files.update({recording_in(files): b"noise"}), "the recording of “"),
        (lambda files: files["quizzes/2.json"]["quiz"]["gaps"][0].update(start=1), "the quiz “The garden”"),
        (
            lambda files: files["quizzes/2.json"]["quiz"]["transcript"]["video"].update(url="javascript:x"),
            "the quiz “The garden”",
        ),
        (lambda files: files["examples/2.json"]["imported_pairs"][0].update(gaps=[[4, 99]]), "“old.txt”"),
    ],
    ids=["weights", "no recording", "recording", "gap", "link", "pair"],
)
def test_all_that_is_sound_is_restored_and_the_rest_is_named(backup, change, name):
    report = services.teacher(BEN).backups.restore(rewritten(backup, change))
    [warning] = report.warnings
    assert (report.count, name in warning) == (5, True)


def test_a_changed_byte_anywhere_costs_one_thing_or_is_refused(teacher, store, quiz):
    store.quizzes.add(small_quiz("Another"))
    file = io.BytesIO()
    teacher.backups.write(file)
    for place in range(0, len(file.getvalue()), 37):
        damaged = bytearray(file.getvalue())
        damaged[place] ^= 0x55
        try:
            report = services.teacher(f"{place}@school.example").backups.restore(io.BytesIO(damaged))
        except QGenError as error:
            assert "Nothing was changed" in str(error)
        else:
            assert (report.count, len(report.warnings)) in ((2, 0), (1, 1))


def test_backing_up_names_what_is_damaged_and_restoring_mends_it(teacher, store, quiz, backup):
    before = everything(teacher)[1]
    with store.writing() as connection:
        connection.execute(tables.recording_chunks.update().values(data=b"noise"))
        parts = tables.quiz_parts
        connection.execute(parts.update().where(parts.c.quiz_id == quiz.id).values(value="{"))
    afresh = Store(store.database, store.owner)  # which has no quiz in hand
    file = io.BytesIO()
    report = services.Teacher(afresh).backups.write(file)
    assert [warning.split(": ")[1][:12] for warning in report.warnings] == ["the quiz “Th", "the recordin"]
    assert services.teacher(BEN).backups.restore(file).warnings == ()

    mended = services.Teacher(afresh)
    assert mended.backups.restore(backup).summary == "Restored 1 quiz, 1 recording."
    mended.quizzes.delete(quiz.id)
    assert everything(mended)[1] == before


def test_a_very_long_repetitive_sentence_in_the_log_is_restored(teacher, store):
    pair = Pair("la " * 4_000_000, gaps=((0, 2),), purpose="grammar")
    store.log.add(ExampleSet("song", "Song", now(), (pair,)))
    file = io.BytesIO()
    teacher.backups.write(file)
    services.teacher(BEN).backups.restore(file)
    assert services.teacher(BEN).learning.example_sets()[0].pairs == (pair,)


def test_a_cut_off_newer_or_swelling_backup_is_refused(teacher, backup):
    with pytest.raises(QGenError, match="damaged"):
        teacher.backups.restore(io.BytesIO(backup.getvalue()[:-200]))
    with pytest.raises(QGenError, match="Update QGen"):
        teacher.backups.restore(rewritten(backup, lambda files: files["qgen-backup.json"].update(format=99)))
    with pytest.raises(QGenError, match=r"would unpack to 4. MB"):
        teacher.backups.restore(rewritten(backup, lambda files: files.update({"x": bytes(45 * 1024**2)})))
