import gzip

import pytest

from qgen_core.errors import QGenError
from qgen_core.sources import is_recording, read_file, read_text
from qgen_core.sources.samples import SAMPLES

CUE = "1\n00:00:01,000 --> 00:00:02,000\n"
REFUSALS = {
    "empty": (b"", "empty"),
    "blank": (b"\xef\xbb\xbf \r\n", "empty"),
    "header only": ("WEBVTT\n\nNOTE nothing yet", "no words"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not a text file"),
    "compressed": (gzip.compress(str(list(range(999))).encode(), mtime=0), "not a text file"),
    "document": (b"%PDF-1.7 ...", "document"),
    "web page": ("\n<!DOCTYPE html>\n<html><p>Sign in to see the subtitles.</p>", "web page"),
    "other JSON": ('{"error": "the file was not found"}', "format"),
    "table": ("start\tend\ttext\nsoon\t2000\tWe left.", "“soon” is not a time"),
    "cut JSON": ('{"events": [{"tStartMs": 1', "cut short"),
    "cut XML": ("<transcript>\n<text>We", "line 2"),
    "entities": ('<!DOCTYPE tt [<!ENTITY a "ha">]><tt><body><p>&a;</p></body></tt>', "entities"),
    "broken time": (f"{CUE}We left.\n\n2\n00:00:O3,000 --> 00:00:04,000\nIt rained.", "line 6.*00:00:O3"),
    "Spanish": (f"{CUE}No sé si va a llover mañana, pero me llevo el paraguas.", "not in English.*Spanish"),
    "Dutch": (f"{CUE}Het is een mooie dag en we gaan in de tuin werken.", "not in English.*Dutch"),
    "Swahili": (f"{CUE}Watoto wanacheza mpira uwanjani baada ya masomo kila siku.", "not in English"),
    "Japanese": (f"{CUE}今日はいい天気ですね。", "not in English"),
    "Russian from Windows": (
        f"{CUE}Сегодня хорошая погода, и мы идём гулять.".encode("cp1251"),
        "not in English",
    ),
    "too large": (b"a " * 5_300_000, "10 MB"),
    "too long": (b"the cat " * 50_001, "100,002 words"),
}


@pytest.mark.parametrize("kind", REFUSALS)
def test_a_bad_file_is_refused_by_name_with_its_cause(kind):
    content, cause = REFUSALS[kind]
    with pytest.raises(QGenError, match=f"“lesson.srt”.*{cause}"):
        read_file(content.encode() if isinstance(content, str) else content, "lesson.srt")


@pytest.mark.parametrize(
    "text",
    ["Hi!", "Apples, pears, plums, figs, limes, dates.", "José visited São Paulo, Zürich, Łódź in May."],
)
def test_unusual_english_is_accepted(text):
    assert read_text(text, "t").cues[0].text == text


def test_subtitles_with_only_sounds_are_refused(srt, sentences):
    with pytest.raises(QGenError, match="no speech"):
        sentences(srt("[Music]", "♪ ♪"))


def test_recordings_are_known_by_content():
    sound = SAMPLES[0].recording.read_bytes()
    assert is_recording(sound[:64], "lesson.srt")
    assert not is_recording(CUE.encode("utf-16"), "lesson.srt")
    assert not is_recording(CUE.encode(), "lesson.mp3")
    with pytest.raises(QGenError, match="recording"):
        read_file(sound, "lesson.srt")
