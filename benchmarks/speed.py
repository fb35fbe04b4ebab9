"""Times each feature through Python, the command line and the page, on transcripts of four lengths."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click
import pandas as pd
import pysubs2

from benchmarks.common import benchmark
from benchmarks.page_speed import page_times
from qgen_core import exports, make_quiz, pipeline, services
from qgen_core.records import PURPOSES, Quiz, Settings
from qgen_core.training import datasets
from qgen_core.transcripts import transcript_of

MINUTES = {"3 min": 3, "10 min": 10, "1 hour": 60, "10 hours": 600}
_WORDS_A_MINUTE = 150
_QGEN = Path(sys.executable).with_name("qgen")


def _talks(data: Path) -> Iterator[str]:
    """Real speech, in its own order. Each sentence is handed out once, so that no cache has seen it."""
    names = ("hf-course-subtitles", "zoom-meetings-BY-SA")
    return iter(dict.fromkeys(line for name in names for line in datasets.sentences(data, name)))


def _subtitles(talks: Iterator[str], minutes: int, path: Path) -> Path:
    subtitles, clock = pysubs2.SSAFile(), 0
    while clock < minutes * 60_000:
        text = next(talks)
        start, clock = clock, clock + len(text.split()) * 60_000 // _WORDS_A_MINUTE
        subtitles.append(pysubs2.SSAEvent(start, clock, text))
    subtitles.save(str(path))
    return path


def _seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def _run(*command: object, stdin: bytes = b"") -> bytes:
    return subprocess.run(list(map(str, command)), input=stdin, capture_output=True, check=True).stdout


def _python_times(fresh: Callable[[], Path], with_yardstick: bool) -> dict[str, float]:
    times = {}
    for purpose in PURPOSES:
        path = fresh()
        seconds = times[f"make_quiz, {purpose}"] = _seconds(partial(make_quiz, path, purpose))
        if with_yardstick:
            yardstick = _run(
                sys.executable, "-m", "benchmarks.yardstick", stdin=_run(_QGEN, "sentences", path)
            )
            times[f"make_quiz, {purpose} ÷ yardstick"] = seconds / float(yardstick)
    lesson = Quiz(transcript_of(fresh(), licence=None), Settings("grammar"))
    times["lesson"] = _seconds(partial(services.teacher().lessons.planned, lesson))
    quiz = make_quiz(path)
    times["slowest export"] = max(_seconds(partial(exports.export, quiz, key)) for key in exports.FORMATS)
    return times


def _command_times(path: Path) -> dict[str, float]:
    times = {}
    for command in (("--help",), ("sentences", path), ("make", path)):
        runs = 1 if "make" in command else 3
        times[f"qgen {command[0]}"] = statistics.median(
            _seconds(partial(_run, _QGEN, *command)) for _ in range(runs)
        )
    return times


@benchmark
@click.option("--size", "sizes", multiple=True, default=list(MINUTES), type=click.Choice(list(MINUTES)))
@click.option("--through", multiple=True, default=["python", "command", "page"])
def main(data: Path, sizes: tuple[str, ...], through: tuple[str, ...]) -> None:
    talks, table = _talks(data), {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "talk.srt")
        pipeline.warm()
        for key in exports.FORMATS:
            exports.export(make_quiz(_subtitles(talks, 1, path)), key)
        for size in sizes:
            fresh = partial(_subtitles, talks, MINUTES[size], path)
            # BERT-base would need half an hour for the longest.
            table[size] = _python_times(fresh, MINUTES[size] <= 60) if "python" in through else {}
            table[size] |= _command_times(fresh()) if "command" in through else {}
            table[size] |= page_times(fresh()) if "page" in through else {}
            print(pd.DataFrame(table).round(2).to_string(), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
