import io
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import httpx
import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from qgen_core.classes import schedule
from qgen_core.exercise import freeze
from qgen_core.records import Stage, WordToLearn
from qgen_core.sources.samples import SAMPLES
from qgen_core.store.tables import now
from qgen_core.web import room, students
from tests.exports.quizzes import build, lesson
from tests.teaching import small_quiz


class Phone:
    """Each request meets a new app, so nothing can be remembered outside the database."""

    def __init__(self, code):
        self.code, self.task, self.student, self.cookies = code, "", "", None
        self.request("GET", "")

    def request(self, method, route, **options):
        client = TestClient(Starlette(routes=[students.mounted()]), cookies=self.cookies)
        response = client.request(method, f"/s/{self.code}{route}", params={"task": self.task}, **options)
        self.cookies = client.cookies
        return response

    def post(self, route, **message):
        answer = self.request("POST", f"/{route}", json={"student": self.student} | message).json()
        self.student = answer.get("student", self.student)
        return answer

    def claim(self, nickname):
        return self.post(
            "claim", student=next(n["id"] for n in self.post("look")["names"] if n["name"] == nickname)
        )

    def answer(self, item, text, key=None, **more):
        answers = [{"key": key or uuid4().hex, "item": str(item), "text": text}]
        answer = self.post("answer", answers=answers, **more)
        return answer["marks"][str(item)] if "marks" in answer else answer


def phone_of(nickname, given):
    phone = Phone(given.link)
    phone.claim(nickname)
    return phone


def student_called(teacher, given, nickname):
    return next(each for each in teacher.classes.students(given.class_id) if each.nickname == nickname)


def counts(teacher, given):
    return [(each.right, each.attempts) for each in teacher.assignments.results(given.id).items]


def test_practice_gives_another_try_and_counts_the_first_once(either_database, teacher, given):
    ana = phone_of("Ana", given)
    assert ana.answer(1, "water", key="sent-twice") == ana.answer(1, "water", key="sent-twice")
    assert ana.post("look")["marks"]["1"] == {
        "text": "water",
        "state": "try again",
        "answer": "",
        "reason": "",
    }
    assert ana.answer(1, " Gave ")["state"] == "right"
    assert [ana.answer(2, text)["answer"] for text in ("a", "b")] == ["", "water"]
    assert ana.answer(2, "water")["state"] == "wrong"
    assert counts(teacher, given) == [(0, 1), (0, 1)]


def test_a_tests_key_and_sound_stay_on_the_server_until_it_is_closed(teacher, school_class):
    quiz = small_quiz("She gave them water")
    quiz = teacher.quizzes.add(
        replace(quiz, settings=replace(quiz.settings, chosen_form="typed")), SAMPLES[0].recording
    )
    given = teacher.assignments.give(quiz.id, school_class.id, "test")
    ana = Phone(given.link)
    seen = repr([ana.post("look"), ana.claim("Ana"), ana.answer(1, "x"), ana.answer(2, "y")])
    assert "gave" not in seen and "water" not in seen
    assert ana.request("GET", "/sound/class").status_code == 404
    assert ana.answer(1, "gave")["state"] == "saved"
    assert ana.answer(2, "z", hand_in=True) == {"text": "z", "state": "wrong", "answer": "", "reason": ""}
    ana.answer(2, "water")
    assert counts(teacher, given) == [(1, 1), (0, 1)]
    teacher.assignments.set_closed(given.id, True)
    assert ana.post("look")["marks"]["2"]["answer"] == "water"
    assert [ana.request("GET", f"/sound/class/{times}").status_code for times in ("0/7200", "0/1")] == [
        200,
        429,
    ]
    assert ana.request("GET", "/sound/class").content == SAMPLES[0].recording.read_bytes()
    assert "closed" in Phone(given.link).post("look")["problem"]


def test_nobody_else_can_see_or_overwrite_a_students_work(either_database, teacher, quiz, given):
    ana, other = phone_of("Ana", given), Phone(given.link)
    ana.answer(1, "secret")
    assert "secret" not in repr(other.post("look"))
    assert "already in use" in other.claim("Ana")["problem"]
    assert "no longer on your name" in other.answer(2, "x", student=ana.student)["problem"]

    old_link = student_called(teacher, given, "Ana").link
    teacher.classes.reset_link(given.class_id, ana.student)
    assert "does not work" in Phone(old_link).post("look")["problem"]
    assert ana.post("look")["screen"] == "door"
    # The name is free for new work, which opens none of the old.
    other.code = teacher.assignments.give(quiz.id, given.class_id, "practice").link
    assert other.claim("Ana")["name"] == "Ana"
    other.code = given.link
    assert "personal link" in other.post("look")["problem"]

    at_home = Phone(student_called(teacher, given, "Ana").link)
    at_home.task = given.id
    assert at_home.post("look")["marks"]["1"]["text"] == "secret"
    at_home.task = teacher.assignments.give(quiz.id, teacher.classes.add("8C", "B1").id, "practice").id
    assert "no longer here" in at_home.post("look")["problem"]


def test_students_get_their_own_version_and_may_join_only_an_open_list(teacher, quiz, given):
    teacher.classes.change_student(
        given.class_id, student_called(teacher, given, "Ben").id, "Ben", "challenge"
    )

    def options(nickname):
        return phone_of(nickname, given).post("look")["parts"][0]["passages"][0][0]["pieces"][1]["options"]

    assert (options("Ana"), options("Ben")) == (["gave", "water"], [])
    assert "from the list" in Phone(given.link).post("claim", name="Cy")["problem"]
    teacher.classes.change(given.class_id, "7B", "B1", self_join=True)
    assert "has that name" in Phone(given.link).post("claim", name="ANA")["problem"]
    assert Phone(given.link).post("claim", name=" Cy\n")["name"] == "Cy"


def test_an_answer_does_not_wait_for_the_teachers_lock(either_database, store, given):
    ana = phone_of("Ana", given)
    with ThreadPoolExecutor() as threads, store.writing():
        assert threads.submit(ana.answer, 1, "gave").result(timeout=20)["state"] == "right"


def test_sizes_and_rates_are_limited_for_each_device(given):
    ana, ben = phone_of("Ana", given), phone_of("Ben", given)
    assert "could not be read" in ana.answer(1, "x" * 501)["problem"]
    assert ana.request("POST", "/answer", content=b" " * 70_000).status_code == 413
    with TestClient(Starlette(routes=[students.mounted()]), cookies=ana.cookies) as client:
        assert client.post(f"/s/{'0' * 10}/look", json={}).status_code == 404
        assert any(client.post(f"/s/{given.link}/look").status_code == 429 for _ in range(300))
    assert ben.answer(1, "gave")["state"] == "right"


def test_a_student_practises_only_their_own_missed_words(teacher, given):
    ana, ben = phone_of("Ana", given), phone_of("Ben", given)
    ana.answer(1, "gave"), ana.answer(2, "gave"), ben.answer(1, "water")
    ana.code = student_called(teacher, given, "Ana").link
    assert ana.post("look")["words"] == 1
    ana.task = "words"
    [item] = ana.post("look")["marks"]
    assert ana.answer(item, "water")["state"] == "right"
    assert counts(teacher, given) == [(1, 2), (0, 1)]


def test_a_missed_word_comes_back_until_it_is_known_and_again_when_it_fades():
    gave, water = freeze(small_quiz()).items
    start = now()

    def due(day, *meetings):
        met = [schedule.Meeting("", item, start + timedelta(days), share) for item, days, share in meetings]
        return [miss.item.answer for miss in schedule.due(met, start + timedelta(day))]

    assert due(7, (gave, 0, 0.2), (water, 0, 0.9)) == ["gave"]
    assert due(7, (gave, 0, 0.6), (water, 0, 0.1)) == ["water", "gave"]
    learnt = (gave, 0, 0.2), (gave, 7, 1.0), (gave, 14, 1.0)
    assert (due(21, *learnt), due(200, *learnt)) == ([], ["gave"])


@pytest.mark.parametrize("end", ["network changed", "two hours"])
def test_the_room_serves_only_the_students_page_until_it_ends(given, monkeypatch, end):
    monkeypatch.setenv("QGEN_ROOM_ADDRESS", "127.0.0.1")
    monkeypatch.setattr(room, "_WATCH_SECONDS", 0.01)
    monkeypatch.setattr(room, "_PORTS", [0])
    here = room.Room()
    here.open(*room.networks())
    with httpx.Client(base_url=here.address, trust_env=False) as client:
        paths = (f"/s/{given.link}", "/", "/library", "/_stcore/health", "/ui/editor.js", "/s/ui/editor.js")
        assert [client.get(path).status_code for path in paths] == [200, *[404] * 5]
        if end == "two hours":
            here.closes_at -= room.OPEN_SECONDS
        else:
            monkeypatch.setattr(room, "networks", list)
        while here.address:
            time.sleep(0.01)
        assert end in here.why_closed
        with pytest.raises(httpx.TransportError):
            client.get(paths[0])


def test_every_part_of_a_lesson_is_answered_marked_backed_up_and_revised(teacher, school_class):
    quiz = teacher.quizzes.add(lesson())
    given = teacher.assignments.give(quiz.id, school_class.id, "test")
    ana, ben, items = phone_of("Ana", given), phone_of("Ben", given), freeze(quiz).items
    for item in items:
        ana.answer(item.number, item.answer or "In my own words.")
        ben.answer(item.number, "no idea")
    results = teacher.assignments.results(given.id)
    assert {each.item.kind for each in results.items} == {"match", "order", "gap", "choice", "open"}
    assert [each.share for each in results.items] == [0.5 if item.accepted else None for item in items]

    shelved = next(stage.shelved.gaps[0] for stage in quiz.stages if stage.shelved)
    number = next(item.number for item in items if item.answer == shelved.answer)
    assert teacher.assignments.accept(given.id, number, "no idea")
    assert freeze(teacher.quizzes.get(quiz.id)).items[number - 1].mark("No idea")
    assert teacher.backups.write(io.BytesIO()).warnings == ()
    due = teacher.revision.due_words(school_class.id)
    assert items[0].word in due and shelved.answer not in due


def test_a_missed_pre_taught_word_is_revised_though_its_only_sentence_was_met(teacher, school_class):
    words = (WordToLearn("flood", "noun", "too much water"), WordToLearn("shop", "noun", "it sells things"))
    quiz = build("Then a flood ‹ruined› her little shop.")
    stages = (Stage("words", "words", "Words", words=words), Stage("gaps", "gaps", "Gaps"))
    quiz = teacher.quizzes.add(replace(quiz, stages=stages))
    given = teacher.assignments.give(quiz.id, school_class.id, "test")

    phone_of("Ana", given).answer(1, "it sells things")

    assert [gap.answer for gap in teacher.revision.make_quiz(school_class.id).gaps] == ["flood"]
