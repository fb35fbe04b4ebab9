import io
import wave
from pathlib import Path

import av
import numpy as np
import pytest

from qgen_core.captions.sentences import build_transcript
from qgen_core.errors import QGenError
from qgen_core.sources import recordings, speech
from qgen_core.sources.recordings import SAMPLE_RATE
from qgen_core.sources.samples import SAMPLES

MARKET = SAMPLES[0]


@pytest.fixture
def saved(tmp_path):
    def save(samples, rate=SAMPLE_RATE):
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, rate, 0, "NONE", ""))
            sound.writeframes((samples * 32000).astype("<i2").tobytes())
        (path := tmp_path / "sound.wav").write_bytes(file.getvalue())
        return path

    return save


def convert(source, target, codec, **tags):
    with av.open(source) as original, av.open(target, "w") as file:
        file.metadata.update(tags)
        stream = file.add_stream(codec, 48_000)
        for frame in [*original.decode(audio=0), None]:
            file.mux(stream.encode(frame))


def decoded(path):
    return np.concatenate(list(recordings.sound(path)))


def silence(seconds):
    return np.zeros(seconds * SAMPLE_RATE)


def tune(seconds):
    time = np.arange(SAMPLE_RATE // 4) / SAMPLE_RATE
    pitches = 220 * 2 ** (np.random.default_rng(0).choice([0, 2, 4, 7, 9, 12], seconds * 4) / 12)
    notes = [sum(np.sin(2 * np.pi * pitch * n * time) / n for n in range(1, 6)) for pitch in pitches]
    return np.concatenate([0.2 * note * np.exp(-4 * time) for note in notes])


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.key)
def test_a_sample_is_a_whole_open_lesson_that_fits_its_recording(sample):
    transcript = build_transcript(sample.captions())
    assert 300 <= sum(len(sentence.text.split()) for sentence in transcript.sentences) <= 400
    assert transcript.sentences[-1].end == pytest.approx(recordings.check(sample.recording), abs=1)
    assert transcript.video.licence.kind == "open"


@pytest.mark.parametrize(("name", "codec"), [("a.mp3", "mp3"), ("a.mp4", "aac"), ("a.webm", "libopus")])
def test_a_clip_holds_just_the_stretch_asked_for(saved, tmp_path, name, codec):
    source = tmp_path / name
    convert(saved(np.concatenate([silence(5), tune(1), silence(5)])), source, codec)
    (clip := tmp_path / "clip.mp3").write_bytes(recordings.clip(source, 4.5, 7))
    samples = decoded(clip)
    loud = np.flatnonzero(np.abs(samples) > 0.05) / SAMPLE_RATE
    assert (loud[0], loud[-1], len(samples) / SAMPLE_RATE) == pytest.approx((0.5, 1.5, 2.5), abs=0.1)


def test_a_recording_tagged_in_a_windows_code_page_plays(tmp_path):
    path = tmp_path / "tagged.wav"
    convert(MARKET.recording, path, "pcm_s16le", title="Cafe talk")
    before, after = path.read_bytes().split(b"Cafe talk")
    path.write_bytes(before + "Café talk".encode("cp1252") + after)
    assert recordings.check(path) == pytest.approx(recordings.check(MARKET.recording), abs=0.2)


def test_a_clip_beyond_the_end_says_so():
    with pytest.raises(QGenError, match="no sound between"):
        recordings.clip(MARKET.recording, 500, 505)


def test_recordings_over_the_limits_are_refused(saved):
    path = saved(np.zeros(7201 * 10), rate=10)
    with pytest.raises(QGenError, match="two hours"):
        recordings.check(path)
    with path.open("ab") as file:
        file.truncate(501 * 1024 * 1024)
    with pytest.raises(QGenError, match="500 MB"):
        recordings.check(path)


@pytest.mark.parametrize("content", ["", "not a recording", "ffconcat version 1.0\nfile sound.wav\n"])
def test_what_is_not_itself_a_recording_is_refused(saved, content):
    (path := saved(tune(1)).with_name("upload.mp3")).write_text(content)
    with pytest.raises(QGenError, match="“Talk” cannot be played"):
        recordings.check(path, "Talk")


def test_speech_between_music_and_silence_is_transcribed_at_its_time(saved):
    first = MARKET.captions().cues[0]
    said = decoded(MARKET.recording)[: round(first.end * SAMPLE_RATE)]
    shares = []
    cues = speech.transcribe(saved(np.concatenate([tune(28), said, silence(35)])), shares.append)
    assert " ".join(cue.text for cue in cues).replace(",", "") == first.text.replace("\n", " ").replace(
        ",", ""
    )
    assert cues[0].start == pytest.approx(28 + first.start, abs=0.7)
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    "samples",
    [silence(40), tune(10), np.random.default_rng(0).normal(0, 0.02, 10 * SAMPLE_RATE)],
    ids=["silence", "music", "noise"],
)
def test_no_sentences_are_invented(saved, samples):
    with pytest.raises(QGenError, match="No speech"):
        speech.transcribe(saved(samples), lambda share: None)


def test_another_language_is_refused_and_not_translated():
    # Two sentences of our own, read by the eSpeak NG synthesiser.
    with pytest.raises(QGenError, match=r"not in English.*Spanish"):
        speech.transcribe(Path(__file__).with_name("spanish.mp3"), lambda share: None)


def test_transcribing_can_be_cancelled_part_way(saved):
    def cancel(share):
        if 0 < share < 1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        speech.transcribe(saved(silence(90)), cancel)
