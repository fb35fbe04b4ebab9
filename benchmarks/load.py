"""A school's server under load: 20 signed-in teachers edit, while two make quizzes and one retrains.

python -m benchmarks.load [SECONDS]

It starts its own PostgreSQL, sign-in provider and `qgen serve`, on loopback. Memory is read on Linux.
"""

import logging
import os
import random
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from oidc_provider_mock import run_server_in_thread

from benchmarks import postgres
from benchmarks.clients import Tab, everyday_sentences, school_server, sign_in, worksheet
from qgen_core import services
from qgen_core.records import Sentence

EDITORS, MAKERS = 20, 2
SENTENCES = 150  # about ten minutes of speech
SECONDS_BETWEEN_CLICKS = 4
POLL_SECONDS = 2


class Member:
    """A signed-in teacher. The store is used only to set the scene, and to check what was saved."""

    def __init__(self, url: str, number: int) -> None:
        address = f"teacher{number}@school.example"
        self.url, self.cookies = url, sign_in(url, address)
        self.teacher = services.teacher(address)
        self.chance = random.Random(number)

    def text(self) -> str:
        return " ".join(self.chance.sample(everyday_sentences(), SENTENCES))

    def open_editor(self) -> None:
        self.quiz = self.teacher.sources.open_text(self.text(), "Lesson")
        self.tab = Tab(self.url, "review", f"quiz={self.quiz.id}", self.cookies)
        self.tab.click("Suggest gaps")

    def edit(self, until: float) -> list[float]:
        """Accept, reject and add gaps in turn. Returns the seconds in which each edit was answered."""
        seconds, keys, descriptions, answer = [], [], [], self.tab.edit()
        with ThreadPoolExecutor(1) as background:
            for edit in self._clicks(answer["gaps"]):
                self._idle(self.chance.uniform(0, 2 * SECONDS_BETWEEN_CLICKS))
                if (started := time.monotonic()) > until:
                    break
                keys.append(uuid4().hex)
                answer = self.tab.edit({**edit, "key": keys[-1]})
                seconds.append(time.monotonic() - started)
                assert not answer["refusals"], answer["refusals"]
                if not answer["described"]:
                    descriptions.append(background.submit(self.tab.describe))
        assert not any(description.exception() for description in descriptions)
        [examples] = self.teacher.learning.example_sets()
        assert [decision.edit_key for decision in examples.decisions] == keys, "an edit was lost"
        assert len(self.teacher.quizzes.get(self.quiz.id).gaps) == len(answer["gaps"]), "a gap was lost"
        return seconds

    def make_quizzes(self, until: float) -> list[float]:
        seconds = []
        while (started := time.monotonic()) < until:
            tab = Tab(self.url, cookies=self.cookies)
            tab.click("Make a quiz from the text", typed={"Transcript or text": self.text()})
            assert tab.edit()["gaps"]
            tab.describe()
            tab.close()
            seconds.append(time.monotonic() - started)
        return seconds

    def retrain(self, until: float) -> list[float]:
        seconds = []
        for round in count():
            if (started := time.monotonic()) > until:
                break
            self.teacher.learning.forget(None)
            self.teacher.learning.import_pairs(worksheet(round), "worksheet.txt", "vocabulary")
            job = self.teacher.learning.retrain()
            while (job := self.teacher.jobs.get(job.id)).active and time.monotonic() < until + 600:
                time.sleep(0.25)
            assert job.state == "done", job
            seconds.append(time.monotonic() - started)
        return seconds

    def _idle(self, seconds: float) -> None:
        """An open editor keeps asking what other tabs have changed."""
        polls, rest = divmod(seconds, POLL_SECONDS)
        for _ in range(int(polls)):
            time.sleep(POLL_SECONDS)
            self.tab.edit()
        time.sleep(rest)

    def _clicks(self, suggested: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        taken = {gap["sentence_id"] for gap in suggested}
        free = (sentence for sentence in self.quiz.transcript.sentences if sentence.id not in taken)
        for number, gap in enumerate(suggested):
            yield {"action": "Accept" if number % 3 else "Reject", "gap_id": gap["id"]}
            if number % 2:
                yield _blank_longest_word(next(free))
        yield from map(_blank_longest_word, free)


def _blank_longest_word(sentence: Sentence) -> dict[str, Any]:
    word = max(sentence.text.split(), key=len).strip(".,?!")
    start = sentence.text.index(word)
    return {
        "action": "AddGap",
        "sentence_id": sentence.id,
        "start": start,
        "end": start + len(word),
        "words": word,
    }


def main(seconds: float) -> None:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with TemporaryDirectory() as home, postgres.cluster() as database, run_server_in_thread() as provider:
        os.environ.update(QGEN_HOME=home, QGEN_DATABASE_URL=database)
        with (
            school_server(Path(home), provider.server_port) as server,
            ThreadPoolExecutor(EDITORS + MAKERS + 1) as pool,
        ):
            trainer, *others = (Member(server.url, number) for number in range(1 + MAKERS + EDITORS))
            makers, editors = others[:MAKERS], others[MAKERS:]
            for editor in editors:
                editor.open_editor()
            until = time.monotonic() + seconds
            work = {
                "edits": [pool.submit(editor.edit, until) for editor in editors],
                "quizzes made": [pool.submit(maker.make_quizzes, until) for maker in makers],
                "retrainings": [pool.submit(trainer.retrain, until)],
            }
            for name, futures in work.items():
                times = sorted(each for future in futures for each in future.result())
                print(
                    f"{len(times)} {name}: median {statistics.median(times):.2f} s, "
                    f"95th percentile {times[int(0.95 * len(times))]:.2f} s, slowest {times[-1]:.2f} s"
                )
            print(f"server's peak memory: {server.peak_gigabytes():.2f} GB")
            assert "Traceback" not in server.log.read_text(), server.log.read_text()
            print("no error and no lost edit")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 90)
