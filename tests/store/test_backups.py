import io
import json
import zipfile
from dataclasses import replace

import pytest

from qgen_core import services
from qgen_core.errors import QGenError
from qgen_core.services import edits
from qgen_core.sources.samples import SAMPLES
from qgen_core.store import Store
from qgen_core.store.tables import now
from tests.teaching import answers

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
    members["qgen-backup.json"] = json.loads(members["qgen-backup.json"])
    change(members, members["qgen-backup.json"])
    members["qgen-backup.json"] = json.dumps(members["qgen-backup.json"])
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file


def test_a_backup_carries_everything_to_an_empty_account(either_database, teacher, store, backup):
    ben = services.teacher(BEN)
    assert ben.backups.restore(backup) == "Restored 2 quizzes, 2 sets of examples, 1 model version."
    assert everything(ben) == everything(teacher)
    assert Store(store.database, BEN).versions.weights(1) == b"weights"
    assert ben.backups.restore(backup) == "Everything in that backup is already here."


def test_restoring_keeps_newer_work_and_puts_the_older_quiz_beside_it(
    either_database, teacher, store, quiz, backup
):
    newer = teacher.quizzes.edit(quiz.id, edits.Reject("water"))
    store.versions.set_state(live_version=store.versions.add(b"newer", now(), 3, ()))
    example_sets = teacher.learning.example_sets()
    assert teacher.backups.restore(backup) == "Restored 1 quiz."
    assert teacher.backups.restore(backup) == "Everything in that backup is already here."
    restored = teacher.quizzes.library()[0]
    assert (restored.title, answers(teacher.quizzes.get(restored.id))) == (
        "The garden (from backup)",
        ["water"],
    )
    assert (teacher.quizzes.get(quiz.id), teacher.learning.example_sets()) == (newer, example_sets)
    assert store.versions.state().live_version == 2


@pytest.mark.parametrize(
    "change",
    [
        lambda members, _: members.update({"models/1.safetensors": b"other"}),
        lambda members, manifest: members.pop(*manifest["recordings"].values()),
        lambda _, manifest: manifest["quizzes"][-1]["gaps"][0].update(start=1),
        lambda _, manifest: manifest["quizzes"][-1]["transcript"]["video"].update(url="javascript:alert(1)"),
        lambda _, manifest: manifest["example_sets"][-1]["imported_pairs"][0].update(gaps=[[4, 99]]),
        lambda _, manifest: manifest.pop("versions"),
    ],
    ids=["weights", "recording", "gap", "link", "pair", "manifest"],
)
def test_a_backup_that_does_not_add_up_changes_nothing(backup, change):
    ben = services.teacher(BEN)
    with pytest.raises(QGenError, match="not a QGen backup, or it is damaged"):
        ben.backups.restore(rewritten(backup, change))
    assert everything(ben) == ([], [], [], [])


def test_a_cut_off_or_newer_backup_is_refused(teacher, backup):
    with pytest.raises(QGenError, match="damaged"):
        teacher.backups.restore(io.BytesIO(backup.getvalue()[:-200]))
    with pytest.raises(QGenError, match="Update QGen"):
        teacher.backups.restore(rewritten(backup, lambda _, manifest: manifest.update(format=99)))
