"""300 students answer while their 20 teachers edit. Then the server is killed at random as they go on.

python -m benchmarks.classroom [SECONDS [KILLS]]

It runs on SQLite and then on a PostgreSQL of its own, with a mock sign-in provider, all on loopback.
"""

import http.client
import json
import logging
import os
import random
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from oidc_provider_mock import run_server_in_thread

from benchmarks import postgres
from benchmarks.browser import PATIENCE_SECONDS, Server
from benchmarks.clients import school_server
from benchmarks.load import EDITORS, Member

STUDENTS_IN_A_CLASS = 15
SECONDS_BETWEEN_ANSWERS = 10
# Faster while the server is being killed, so that kills land on answers.
SECONDS_BETWEEN_ANSWERS_IN_KILLS = 2


class Phone:
    """Sends each answer until it is confirmed, as the students' page does."""

    def __init__(self, port: int, link: str, student_id: str) -> None:
        self.port, self.path, self.student_id = port, f"/s/{link}", student_id
        self.chance = random.Random(student_id)
        self.cookie = uuid4().hex
        self.items = list(self._post("claim", {})["marks"])
        self.confirmed: list[str] = []
        self.sent_again = 0

    def work(self, stop: threading.Event, pause: float) -> list[float]:
        """Returns the seconds in which each answer was confirmed."""
        seconds = []
        while not stop.wait(self.chance.uniform(0, 2 * pause)):
            started, text = time.monotonic(), uuid4().hex
            answer = {"key": text, "item": self.chance.choice(self.items), "text": text}
            assert self._post_until_answered({"answers": [answer]})["marks"][answer["item"]]["text"] == text
            self.confirmed.append(text)
            seconds.append(time.monotonic() - started)
        return seconds

    def _post_until_answered(self, message: dict[str, Any]) -> dict[str, Any]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                return self._post("answer", message)
            except (OSError, http.client.HTTPException) as error:
                self.sent_again += not isinstance(error, ConnectionRefusedError)
                time.sleep(2)
        raise TimeoutError

    def _post(self, route: str, message: dict[str, Any]) -> dict[str, Any]:
        with closing(
            http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        ) as connection:
            body = json.dumps({"student": self.student_id, **message})
            connection.request("POST", f"{self.path}/{route}", body, {"Cookie": f"qgen_device={self.cookie}"})
            return json.loads(connection.getresponse().read())


class Lesson:
    def __init__(self, server: Server, number: int) -> None:
        self.member = Member(server.url, number)
        self.member.open_editor()
        self.member.tab.describe()
        teacher, nicknames = (
            self.member.teacher,
            "\n".join(f"Student {n}" for n in range(STUDENTS_IN_A_CLASS)),
        )
        class_id = teacher.classes.add("7B", "B1", nicknames).id
        self.given = teacher.assignments.give(self.member.quiz.id, class_id, "test")
        self.phones = [
            Phone(server.port, self.given.link, each.id) for each in teacher.classes.students(class_id)
        ]

    def check(self) -> None:
        sittings = self.member.teacher.assignments.results(self.given.id).sittings
        for phone in self.phones:
            stored = [each.text for each in sittings[phone.student_id].responses] if phone.confirmed else []
            assert stored == phone.confirmed, "an answer was lost, counted twice or put out of order"


def measure(server: Server, seconds: float, kills: int) -> None:
    lessons = [Lesson(server, number) for number in range(EDITORS)]
    phones = [phone for lesson in lessons for phone in lesson.phones]
    with ThreadPoolExecutor(len(phones) + len(lessons)) as pool:
        stop, until = threading.Event(), time.monotonic() + seconds
        work = {
            "edits": [pool.submit(lesson.member.edit, until) for lesson in lessons],
            "answers": [pool.submit(phone.work, stop, SECONDS_BETWEEN_ANSWERS) for phone in phones],
        }
        time.sleep(seconds)
        stop.set()
        for name, futures in work.items():
            times = sorted(1000 * each for future in futures for each in future.result())
            print(
                f"{len(times)} {name}: median {statistics.median(times):.0f} ms, "
                f"95th percentile {times[int(0.95 * len(times))]:.0f} ms, slowest {times[-1]:.0f} ms"
            )
        stop, chance = threading.Event(), random.Random(0)
        answering = [pool.submit(phone.work, stop, SECONDS_BETWEEN_ANSWERS_IN_KILLS) for phone in phones]
        for _ in range(kills):
            time.sleep(chance.uniform(1, 5))
            server.kill()
            server.start()
        stop.set()
        confirmed = sum(len(future.result()) for future in answering)
    for lesson in lessons:
        lesson.check()
    cut_off = sum(phone.sent_again for phone in phones)
    print(f"{kills} kills cut off {cut_off} requests. None of {confirmed} answers was lost or doubled.")


def main(seconds: float = 90, kills: float = 20) -> None:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with postgres.cluster() as url, run_server_in_thread() as provider:
        for name, database in (("SQLite", ""), ("PostgreSQL", url)):
            print(name, flush=True)
            with TemporaryDirectory() as home:
                os.environ.update(QGEN_HOME=home, QGEN_DATABASE_URL=database)
                with school_server(Path(home), provider.server_port) as server:
                    measure(server, seconds, int(kills))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
