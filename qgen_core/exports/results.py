"""A class's results as tables: by question, by student, and every answer."""

from qgen_core.classes.results import ItemResult, Results
from qgen_core.exports.sheets import Table


def by_question(results: Results) -> Table:
    rows = [
        (
            each.item.number,
            each.item.answer,
            each.attempts,
            each.right if each.item.accepted else "",
            _wrong(each),
        )
        for each in results.items
    ]
    return Table(("number", "answer", "attempts", "right", "wrong_answers"), rows)


def by_student(results: Results) -> Table:
    """1 is right and 0 is wrong."""
    rows = []
    for student in results.students:
        answers = (each.answers.get(student.id) for each in results.items)
        marks = ["" if not answer or answer.right is None else int(answer.right) for answer in answers]
        score = results.score(student.id)
        if student.id in results.sittings:
            rows.append((student.nickname, score.right, score.attempts, *marks))
    return Table(
        ("student", "right", "out of", *(f"mark {each.item.number}" for each in results.items)), rows
    )


def every_answer(results: Results) -> Table:
    rows = [
        (
            student.nickname,
            each.item.number,
            answer.text or "",
            "" if answer.right is None else int(answer.right),
            each.item.answer,
        )
        for student in results.students
        for each in results.items
        if (answer := each.answers.get(student.id))
    ]
    return Table(("student", "number", "answer", "right", "key"), rows)


def _wrong(result: ItemResult) -> str:
    return "; ".join(f"{text} ({count})" for text, count in result.wrong_answers)
