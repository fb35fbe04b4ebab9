import csv
import io

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given as any_of
from hypothesis import strategies as st

from qgen_core import cli, services
from qgen_core.classes import codes
from qgen_core.classes.records import Count
from qgen_core.errors import NotFound, QGenError
from qgen_core.exercise import freeze
from qgen_core.exports import results as tables
from qgen_core.exports.sheets import Table, csv_text, workbook
from qgen_core.services import edits
from qgen_core.services.classes.sheets import read_sheet
from qgen_core.wording import one_line
from tests.teaching import small_quiz

SHEET = b"student,number,answer\nAna,1,GAVE\nAna,2,watter\nben,1,give\nBen,2,watter\nCy,1,give\nCy,2,\n"


def counts(teacher, given):
    return [(each.right, each.attempts) for each in teacher.assignments.results(given.id).items]


def ids(teacher, school_class):
    return {student.nickname: student.id for student in teacher.classes.students(school_class.id)}


def test_a_sheet_is_marked_once_against_the_quiz_as_it_was_given(either_database, teacher, quiz, given):
    teacher.quizzes.edit(quiz.id, edits.Reject("gave"))
    assert str(teacher.assignments.add_sheet(given.id, SHEET, "a.csv")) == "Added 5 answers from 3 students."
    assert teacher.assignments.add_sheet(given.id, SHEET, "a.csv").changed == 0
    gave, water = teacher.assignments.results(given.id).items
    assert (gave.right, gave.attempts, gave.wrong_answers) == (1, 3, [("give", 2)])
    assert (gave.is_near_miss("give"), water.is_near_miss("watter"), water.is_near_miss("sun")) == (
        False,
        True,
        False,
    )
    with pytest.raises(NotFound):
        services.teacher("ben@school.example").assignments.results(given.id)


def test_accepting_an_answer_marks_everyone_again_and_joins_the_key(teacher, quiz, given):
    teacher.assignments.add_sheet(given.id, SHEET, "a.csv")
    assert teacher.assignments.accept(given.id, 1, "give")
    assert (counts(teacher, given)[0], teacher.quizzes.get(quiz.id).gaps[0].also_accept) == (
        (3, 3),
        ("give",),
    )
    [logged] = teacher.assignments.results(given.id).assignment.accepted
    teacher.assignments.take_back(given.id, logged)
    assert (counts(teacher, given)[0], teacher.quizzes.get(quiz.id).gaps[0].also_accept) == ((1, 3), ())
    teacher.quizzes.delete(quiz.id)
    assert not teacher.assignments.accept(given.id, 2, "watter")
    assert counts(teacher, given)[1] == (2, 2)


def test_deleting_leaves_only_counts_and_no_backup_undoes_it(
    either_database, teacher, store, school_class, given, home
):
    teacher.assignments.add_sheet(given.id, SHEET + b"Xanthe,1,xylophone\n", "a.csv")
    teacher.assignments.count_hands(given.id, {1: Count(4, 10)})
    backup = io.BytesIO()
    teacher.backups.write(backup)

    def learnt():
        results = teacher.classes.gap_results()
        return sum(each.right for each in results), sum(each.attempts for each in results)

    assert learnt() == (5, 16)
    teacher.classes.remove_student(school_class.id, ids(teacher, school_class)["Xanthe"])
    assert teacher.backups.restore(backup).warnings == (
        "Not brought back, because you deleted them: 1 student.",
    )
    assert (counts(teacher, given), learnt()) == ([(5, 13), (0, 2)], (5, 16))
    on_disk = b"".join(file.read_bytes() for file in home.glob("*.sqlite3*"))
    assert b"Xanthe" not in on_disk and b"xylophone" not in on_disk

    teacher.classes.delete(school_class.id)
    teacher.backups.restore(backup)
    assert (teacher.classes.all(), learnt()) == ([], (5, 16))
    assert not any(result.by_student for result in teacher.classes.gap_results())


def test_a_backup_carries_classes_results_and_deletions(either_database, teacher, school_class, given):
    teacher.assignments.add_sheet(given.id, SHEET, "a.csv")
    older, newer, ben = io.BytesIO(), io.BytesIO(), services.teacher("ben@school.example")
    teacher.backups.write(older)
    teacher.classes.remove_student(school_class.id, ids(teacher, school_class)["Cy"])
    teacher.backups.write(newer)
    assert ben.backups.restore(newer).summary == "Restored 1 quiz, 1 class."
    assert ben.backups.restore(older).count == 0
    assert ben.classes.gap_results() == teacher.classes.gap_results()
    assert ben.assignments.all()[0].link != given.link


def test_students_are_renamed_and_merged(teacher, school_class, given):
    teacher.assignments.add_sheet(given.id, b"name;1;2\nAna;gave;\nAnna;;water\n", "a.csv")
    students = ids(teacher, school_class)
    with pytest.raises(QGenError, match="merge the two"):
        teacher.classes.change_student(school_class.id, students["Anna"], "ana", None)
    teacher.classes.merge(school_class.id, students["Anna"], students["Ana"])
    teacher.classes.change_student(school_class.id, students["Ana"], "=Ana", "support")
    table = tables.by_student(teacher.assignments.results(given.id))
    assert table.rows == [("=Ana", 2, 2, 1, 1)]
    assert '"\'=Ana"' in csv_text(table)
    cell = openpyxl.load_workbook(io.BytesIO(workbook({"Students": table}))).active["A2"]
    assert (cell.value, cell.data_type) == ("=Ana", "s")


def test_sound_hand_in_codes_are_taken_and_the_rest_handed_back(teacher, quiz, given):
    def code(name, marks, quiz=quiz):
        return codes.write_hand_in(codes.HandIn(name, "core", marks), freeze(quiz))

    of_another_quiz = code("Cy", {1: True}, teacher.quizzes.edit(quiz.id, edits.Reject("water")))
    copied = code("Ana", {1: True, 2: True}).replace("Ana", "Ben")
    pasted = f"[10:02] Mum's phone: {code('Zoë', {1: True, 2: False}).lower()}\n\n{copied}\n{of_another_quiz}"
    assert teacher.assignments.add_codes(given.id, pasted).refused == (copied, of_another_quiz)
    assert teacher.assignments.add_codes(given.id, pasted).changed == 0
    assert counts(teacher, given) == [(1, 1), (0, 1)]


@any_of(st.dictionaries(st.integers(1, 2), st.booleans()), st.integers(0, 5), st.sampled_from(codes.ALPHABET))
def test_a_hand_in_code_reads_back_and_any_slip_is_caught(marks, place, typed):
    hand_in, exercise = codes.HandIn("Mary-Ann O'Neil", None, marks), freeze(small_quiz())
    name, code = codes.write_hand_in(hand_in, exercise).split(": ")
    code = codes.as_meant(code)
    slipped = code[:place] + typed + code[place + 1 :]
    assert codes.read_hand_in(f"{name} {slipped}", exercise) == (hand_in if slipped == code else None)


cells = st.text(st.characters(max_codepoint=0x17F), min_size=1, max_size=20).map(one_line).filter(bool)


@any_of(st.lists(st.tuples(cells, st.integers(1, 99), cells), min_size=1, max_size=5))
def test_any_names_and_answers_survive_our_own_csv(rows):
    data = csv_text(Table(("student", "number", "answer"), rows)).encode("utf-8-sig")
    assert [(row.student, row.number, row.answer) for row in read_sheet(data, "a.csv")] == rows


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (b"who,what\nAna,gave", "no headings"),
        (b"student,number,answer\n", "no answers"),
        (b"student,number,answer\nAna,1,gave\nAna,9,x", "line 3: there is no question 9"),
        (b"student,number,answer\nAna,first,gave", "“first” is not the number"),
        (b"student,number,answer\n,1,gave", "line 2 has no student"),
        (b"student,number,answer\nAna,1,gave, up", "more cells"),
    ],
)
def test_a_sheet_with_a_mistake_names_it_and_adds_nothing(teacher, given, sheet, message):
    with pytest.raises(QGenError, match=message):
        teacher.assignments.add_sheet(given.id, sheet, "a.csv")
    assert counts(teacher, given) == [(0, 0), (0, 0)]


def test_the_command_publishes_makes_the_class_and_follows_an_edit(teacher, quiz, tmp_path):
    def results(sheet=None):
        (tmp_path / "a.csv").write_bytes(sheet or b"")
        arguments = ["results", quiz.id, *([str(tmp_path / "a.csv")] if sheet else [])]
        return list(
            csv.reader(CliRunner().invoke(cli.qgen, arguments, catch_exceptions=False).stdout.splitlines())
        )

    assert (results()[1], teacher.classes.all()) == (["1", "gave", "0", "0", ""], [])
    expected = [
        ["number", "answer", "attempts", "right", "wrong_answers"],
        ["1", "gave", "3", "1", "give (2)"],
        ["2", "water", "2", "0", "watter (2)"],
    ]
    assert results(SHEET) == results(SHEET) == results() == expected
    teacher.quizzes.edit(quiz.id, edits.Reject("gave"))
    assert results(SHEET) == expected
    assert results(b"student,number,answer\nAna,1,water\n")[1:] == [["1", "water", "1", "1", ""]]
    assert len(teacher.classes.all()) == 1
