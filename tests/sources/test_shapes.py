"""One narration, saved in 26 ways; other people's real files; and W3C's parsing cases."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from qgen_core.captions.boundaries import LONGEST_SENTENCE
from qgen_core.captions.sentences import build_transcript
from qgen_core.sources import read_file
from qgen_core.sources.formats import Unreadable, vtt

SHAPES = Path(__file__).with_name("shapes")
EXPECTED = (SHAPES / "EXPECTED").read_text(encoding="utf-8").splitlines()
FILES = sorted(path.name for path in SHAPES.glob("[a-z]*.*"))


def transcript(path):
    return build_transcript(read_file(path.read_bytes(), "no extension"))


def words(texts):
    return re.findall(r"\w+", " ".join(texts).lower())


@pytest.mark.parametrize("name", [name for name in FILES if not name.startswith("loose")])
def test_every_shape_gives_the_same_sentences(name):
    assert [sentence.text for sentence in transcript(SHAPES / name).sentences] == EXPECTED


@pytest.mark.parametrize("name", [name for name in FILES if name.startswith("loose")])
def test_raw_captions_keep_their_words_and_become_sentences(name):
    texts = [sentence.text for sentence in transcript(SHAPES / name).sentences]
    assert words(texts) == words(EXPECTED)
    assert len(texts) > 3
    assert not any(text[0].islower() or text.isupper() for text in texts)


@pytest.mark.parametrize("name", ["plain.srt", "youtube.ttml", "styled.ass", "pasted-panel-glued-times.txt"])
def test_a_clip_covers_the_moments_at_which_its_words_are_really_said(name):
    measured = transcript(SHAPES / "youtube.json3").sentences
    for truth, sentence in zip(measured, transcript(SHAPES / name).sentences, strict=True):
        assert truth.word_times[0] - 2 < sentence.start < truth.word_times[0]
        assert sentence.end > truth.word_times[-1]


@pytest.mark.parametrize("name", ["youtube.json3", "youtube-rolling.vtt"])
def test_word_times_survive_and_mark_captions_as_automatic(name):
    result = transcript(SHAPES / name)
    assert result.sentences[1].word_times[:4] == (56.05, 56.35, 56.65, 58.25)
    assert result.video.captions == "automatic"


def test_prose_has_no_times():
    assert {sentence.start for sentence in transcript(SHAPES / "pasted-prose.txt").sentences} == {None}


def test_a_clean_file_loads_no_model():
    script = (
        "import sys; from qgen_core import sources; from qgen_core.captions import sentences;"
        "sentences.build_transcript(sources.read_file(open(sys.argv[1], 'rb').read(), 'a'));"
        "print(*{'torch', 'spacy', 'transformers', 'yt_dlp', 'av', 'py3langid'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, SHAPES / "plain.srt"]).strip() == b""


def test_real_files_lose_no_spoken_word(shared):
    paths = sorted((shared / "subtitles/real").glob("*.en.*"))
    assert paths
    for path in paths:
        spoken = [re.sub(r"\[.*\]", "", cue.text) for cue in read_file(path.read_bytes(), path.name).cues]
        texts = [sentence.text for sentence in transcript(path).sentences]
        assert words(texts) == words(spoken), path.name
        assert max(len(text.split()) for text in texts) <= LONGEST_SENTENCE


def test_w3c_cases_differ_only_as_documented(shared):
    folder = shared / "subtitles/wpt"
    differences = {}
    for name, expected in json.loads((folder / "expected_cue_counts.json").read_text()).items():
        try:
            found = len(vtt.read((folder / name).read_text(encoding="utf-8-sig")))
        except Unreadable:
            found = "refused"
        if expected is not None and found != expected:
            differences[name] = found
    assert differences == {
        "timings-60.vtt": 6,
        "whitespace-chars.vtt": 4,
        **dict.fromkeys(
            ["nulls.vtt", "timings-garbage.vtt", "timings-too-long.vtt", "timings-too-short.vtt"], "refused"
        ),
    }
