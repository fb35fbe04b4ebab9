"""The share of the words to teach that have a meaning: `python -m benchmarks.meanings FILE...`"""

import sys
import tempfile
from os import environ

from qgen_core import services
from qgen_core.records import LEVELS
from qgen_core.transcripts import transcript_of


def main(files: list[str]) -> None:
    transcripts = [transcript_of(file, licence=None) for file in files]
    for level in LEVELS:
        lists = [services.teacher().words.to_teach(transcript, level) for transcript in transcripts]
        words = [word.to_learn for found in lists for word in found]
        lacking = [word.word for word in words if not word.meaning]
        print(
            f"{level}: {len(words) - len(lacking)} of {len(words)} have a meaning; "
            f"{sum(len(found) >= 8 for found in lists)} of {len(lists)} files give eight or more.",
            *lacking,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as environ["QGEN_HOME"]:
        main(sys.argv[1:])
