import csv
import json
import subprocess
import sys
import zipfile

import pytest
from click.testing import CliRunner

import qgen_core
from qgen_core import cli, exports
from qgen_core.errors import QGenError
from qgen_core.paths import ASSETS
from qgen_core.services import edits
from tests.exports.importers import pdf_pages
from tests.teaching import answers, prepositions_worksheet, small_quiz

SUBTITLES = str(ASSETS / "samples" / "repair-cafe.vtt")


@pytest.fixture(autouse=True)
def _work_in_an_empty_folder(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def qgen(*arguments):
    result = CliRunner().invoke(cli.qgen, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


def test_sentences_prints_one_a_line_without_loading_models_or_the_database(tmp_path):
    (tmp_path / "a.srt").write_text("1\n00:00:01,000 --> 00:00:04,000\nShe gave up. Then she\nwent home.\n")
    done = python("-X", "importtime", "-m", "qgen_core.cli", "sentences", "a.srt")
    assert done.stdout == "She gave up.\nThen she went home.\n"
    assert not {"torch", "spacy", "sqlalchemy"} & set(done.stderr.split())


def test_make_writes_the_same_quiz_as_make_quiz_every_time(teacher):
    options = ("--purpose", "grammar", "--level", "a2", "--count", "5")
    printed = qgen("make", SUBTITLES, *options)
    quiz = qgen_core.make_quiz(SUBTITLES, purpose="grammar", level="A2", count=5)
    assert [row["answer"] for row in csv.DictReader(printed.splitlines())] == answers(quiz)
    assert len(quiz.gaps) == 5
    assert qgen("make", SUBTITLES, *options) == printed
    assert teacher.quizzes.library() == []


def test_words_prints_eight_or_more_to_teach_with_their_meanings():
    rows = list(csv.DictReader(qgen("words", SUBTITLES, "--level", "a2").splitlines()))

    assert list(rows[0]) == ["word", "word_class", "level", "meaning", "example"]
    assert len(rows) >= 8
    assert all(row["level"] > "A2" and row["meaning"] for row in rows)
    assert {row["example"] for row in rows} <= set(qgen("sentences", SUBTITLES).splitlines())


def test_make_offers_every_format_and_takes_it_from_the_outputs_ending():
    assert tuple(exports.FORMATS) == cli.FORMATS
    qgen("make", SUBTITLES, "--count", "3", "--output", "quiz.docx")
    assert "word/document.xml" in zipfile.ZipFile("quiz.docx").namelist()


def test_a_saved_quiz_is_listed_and_exported_as_its_teacher_left_it(teacher, store):
    made = qgen("make", SUBTITLES, "--count", "3", "--form", "first_letter", "--save")
    store.quizzes.add(small_quiz("=1+1, “or so”"))
    newest, saved = csv.DictReader(qgen("list").splitlines())
    assert list(saved) == ["id", "title", "purpose", "level", "gaps"]
    assert (newest["title"], saved["gaps"], saved["level"]) == ("'=1+1, “or so”", "3", "B1")
    assert qgen("export", saved["id"]) == made
    quiz = teacher.quizzes.get(saved["id"])
    assert quiz.settings.form == "first_letter"
    teacher.quizzes.edit(quiz.id, edits.Reject(quiz.gaps[0].id))
    exported = csv.DictReader(qgen("export", quiz.id).splitlines())
    assert [row["answer"] for row in exported] == answers(quiz)[1:]


def test_an_empty_database_does_not_replace_a_backup(teacher, quiz, tmp_path):
    qgen("backup", "all.zip")
    good = (tmp_path / "all.zip").read_bytes()
    teacher.quizzes.delete(quiz.id)
    with pytest.raises(QGenError, match="nothing to back up"):
        qgen("backup", "all.zip", "--replace")
    assert (tmp_path / "all.zip").read_bytes() == good


def test_learn_needs_no_worker_and_changes_what_score_suggests(tmp_path):
    text = "Our cousin discovered the wallet behind the library."
    lines = [{"text": text, "gaps": [[4, 10]]}, {"text": ""}, {"text": "Hello."}]
    (tmp_path / "new.jsonl").write_text("".join(json.dumps(line) + "\r\n" for line in lines), "utf-8-sig")
    (tmp_path / "old.txt").write_bytes(prepositions_worksheet())

    def score_of_behind():
        first, *others = map(json.loads, qgen("score", "new.jsonl", "--purpose", "grammar").splitlines())
        assert ([gap["end"] for gap in first["gaps"]], len(others)) == ([10], 2)
        return next(s["score"] for s in first["suggestions"] if text[s["start"] : s["end"]] == "behind")

    before = score_of_behind()
    assert "New training pairs: 36." in qgen("learn", "old.txt", "--purpose", "grammar")
    assert score_of_behind() > before
    assert len(qgen("pairs", "export").splitlines()) == 36


def test_a_backup_moves_a_laptops_work_to_a_schools_account(quiz, monkeypatch):
    qgen("backup", "all.zip")
    monkeypatch.setenv("QGEN_ALLOWED", "school.example")
    with pytest.raises(QGenError, match="--teacher ADDRESS"):
        qgen("restore", "all.zip")
    assert qgen("restore", "all.zip", "--teacher", "ana@school.example") == "Restored 1 quiz.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["make", "missing.vtt"], "There is no file “missing.vtt”"),
        (["make", "bad.jsonl", "--output", "bad.jsonl"], "would be overwritten"),
        (["make", SUBTITLES, "--level", "D1"], "'D1' is not one of 'A1'"),
        (["score", "bad.jsonl"], "bad.jsonl, line 2: [0, 9] marks no words"),
        (["restore", "bad.jsonl"], "not a QGen backup"),
        (["backup", "bad.jsonl"], "exists already"),
        (["backup", "nowhere/all.zip"], "There is no folder nowhere"),
        (["serve", "--host", "0.0.0.0"], "without sign-in"),
    ],
)
def test_a_mistake_gets_plain_words_on_standard_error(tmp_path, arguments, message):
    (tmp_path / "bad.jsonl").write_text('{"text": "Hi"}\n{"text": "Hi", "gaps": [[0, 9]]}\n')
    done = python("-m", "qgen_core.cli", *arguments)
    assert (bool(done.returncode), done.stdout) == (True, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"purpose": "speaking"}, "“speaking” is not a purpose"),
        ({"level": 3}, "“3” is not a level"),
        ({"count": 0}, "not 0"),
        ({"count": "5"}, "not '5'"),
        ({"source": b"WEBVTT"}, "not bytes"),
    ],
)
def test_make_quiz_names_a_wrong_argument(arguments, message):
    with pytest.raises(QGenError, match=message):
        qgen_core.make_quiz(**{"source": SUBTITLES} | arguments)


def test_a_lesson_fits_one_sheet_and_its_key_starts_a_page(tmp_path):
    qgen("lesson", SUBTITLES, "--level", "b1", "--output", "lesson.pdf")
    *sheets, key = pdf_pages((tmp_path / "lesson.pdf").read_bytes())
    assert len(sheets) <= 2
    assert all(
        part in " ".join(sheets)
        for part in ("Before watching", "First viewing", "Listening", "Language focus")
    )
    assert key.startswith("Answer key")
    with pytest.raises(QGenError, match=r"\.pdf or \.docx"):
        qgen("lesson", SUBTITLES, "--output", "lesson.csv")
