"""The lessons that come with QGen, so that the first quiz needs no video site."""

from dataclasses import dataclass, replace
from pathlib import Path

from qgen_core.paths import ASSETS
from qgen_core.records import Level, Video
from qgen_core.sources import licences
from qgen_core.sources.captions import Captions
from qgen_core.sources.files import read_file

_FOLDER = ASSETS / "samples"


@dataclass(frozen=True)
class Sample:
    key: str
    title: str
    level: Level
    description: str

    @property
    def recording(self) -> Path:
        return _FOLDER / f"{self.key}.mp3"

    def captions(self) -> Captions:
        subtitles = _FOLDER / f"{self.key}.vtt"
        video = Video(self.title, "QGen sample lesson (synthetic voice)", licence=licences.recognise("CC0"))
        return replace(read_file(subtitles.read_bytes(), subtitles.name), video=video)


SAMPLES = (
    Sample(
        "market",
        "Saturday at the market",
        "A2",
        "A girl helps on her grandfather's fruit stall. Read by a synthetic voice.",
    ),
    Sample(
        "repair-cafe",
        "The repair café",
        "B1",
        "Volunteers mend what their neighbours would throw away. Read by a synthetic voice.",
    ),
    Sample(
        "night-sky",
        "The case for darkness",
        "C1",
        "What light pollution costs us, and how to undo it. Read by a synthetic voice.",
    ),
)
