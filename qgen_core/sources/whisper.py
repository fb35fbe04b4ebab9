"""Whisper on one window of sound, kept from inventing words for silence, music and noise."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor
from transformers.models.whisper.tokenization_whisper import LANGUAGES

from qgen_core import hub
from qgen_core.records import Cue
from qgen_core.sources.recordings import SAMPLE_RATE, Samples

# The multilingual model, because it can tell English speech from other sounds and languages.
MODEL = "openai/whisper-base"

_SILENT_PEAK = 0.001
_SECONDS_A_TIME_TOKEN = 0.02
_MOST_TOKENS = 224
_LONGEST_WORD_SECONDS = 1.0
# The alignment places words about this much after they begin.
_LAG_SECONDS = 0.2
# Text that compresses better than this is the model going round in a circle.
_LOOPING_COMPRESSION = 2.4
_NO_SPEECH = 0.6
# Whisper has heard so little of these that it names them for music and noise.
_CATCH_ALL_LANGUAGES = ("cy", "haw", "jw", "km", "la", "mi", "nn", "sn")
_LIKELY, _POSSIBLE = 0.5, 0.05
# The mean log-probability that words must have: a strong accent may leave the language in doubt.
_ENOUGH_IF_ENGLISH, _ENOUGH_IF_IN_DOUBT = -1.0, -0.5
_ENOUGH_IN_A_CUE = -1.5


class Hearing(NamedTuple):
    cues: list[Cue]
    other_language: str = ""


class Whisper:
    def __init__(self) -> None:
        self._model = hub.load_pretrained(WhisperForConditionalGeneration, MODEL)
        try:
            self._processor = WhisperProcessor.from_pretrained(hub.model_folder(MODEL))
        except Exception as error:  # each of its files fails in a way of its own
            raise hub.discard(MODEL, "*.json") from error
        self._config = self._model.generation_config
        self._first_time_token = self._config.no_timestamps_token_id + 1

    @torch.inference_mode()
    def hear(self, samples: Samples) -> Hearing:
        """The English in up to thirty seconds of sound, with word times. Doubtful cues are marked unclear."""
        if np.abs(samples).max() < _SILENT_PEAK:
            return Hearing([])
        features = self._processor(samples, sampling_rate=SAMPLE_RATE, return_tensors="pt").input_features
        encoded = self._model.get_encoder()(features)
        no_speech, languages = self._first_impression(encoded)
        nothing = Hearing([], _other_language(languages))
        if no_speech > _NO_SPEECH or languages["en"] < _POSSIBLE:
            return nothing

        tokens, times, chances = self._decode(encoded, len(samples))
        enough = _ENOUGH_IF_ENGLISH if languages["en"] > _LIKELY else _ENOUGH_IF_IN_DOUBT
        found = list(self._cues(zip(tokens, times, chances, strict=True), len(samples) / SAMPLE_RATE))
        cues = [cue for cue, _ in found]
        if fmean(chances) < enough:
            return nothing._replace(cues=[replace(cue, unspoken="unclear") for cue in cues])
        sound = 1 if _loops(cues) else len(cues)
        return Hearing(
            [
                cue
                if n < sound and confidence >= _ENOUGH_IN_A_CUE and not _loops([cue])
                else replace(cue, unspoken="unclear")
                for n, (cue, confidence) in enumerate(found)
            ]
        )

    def _first_impression(self, encoded: Any) -> tuple[float, dict[str, float]]:
        """The chances, before any word is written, of there being no speech and of each language."""
        start = torch.tensor([[self._config.decoder_start_token_id]])
        chances = self._model(encoder_outputs=encoded, decoder_input_ids=start).logits[0, 0].softmax(-1)
        languages = {
            name.strip("<|>"): float(chances[token]) for name, token in self._config.lang_to_id.items()
        }
        return float(chances[self._config.no_timestamps_token_id - 1]), languages

    def _decode(self, encoded: Any, sample_count: int) -> tuple[list[int], list[float], list[float]]:
        """The tokens, and the start and log-probability of each."""
        frames = torch.arange(self._processor.feature_extractor.nb_max_frames)
        output = self._model.generate(
            encoder_outputs=encoded,
            attention_mask=(frames < sample_count / self._processor.feature_extractor.hop_length)[None],
            language="en",
            task="transcribe",
            max_new_tokens=_MOST_TOKENS,
            force_unique_generate_call=True,
            return_timestamps=True,
            return_token_timestamps=True,
            return_dict_in_generate=True,
            output_scores=True,
        )
        scores = torch.cat(output["scores"]).log_softmax(-1)  # (tokens, vocabulary)
        tokens, times = output["sequences"][0, -len(scores) :], output["token_timestamps"][0, -len(scores) :]
        return tokens.tolist(), times.tolist(), scores.gather(1, tokens[:, None])[:, 0].tolist()

    def _cues(
        self, tokens: Iterable[tuple[int, float, float]], duration: float
    ) -> Iterator[tuple[Cue, float]]:
        """Each run of words that a time token or the window's end closes, and its mean log-probability."""
        tokenizer = self._processor.tokenizer
        words: list[tuple[float, list[int]]] = []
        chances: list[float] = []
        for token, time, chance in tokens:
            if token < tokenizer.eos_token_id:
                if not words or tokenizer.decode([token]).startswith(" "):
                    words.append((time, []))
                words[-1][1].append(token)
                chances.append(chance)
            elif words:
                stamp = (token - self._first_time_token) * _SECONDS_A_TIME_TOKEN
                end = min(stamp, duration) if stamp >= 0 else duration
                timed = [(start, text) for start, word in words for text in tokenizer.decode(word).split()]
                if timed:
                    yield _cue(timed, end), fmean(chances)
                words, chances = [], []


def _other_language(chances: dict[str, float]) -> str:
    likeliest = max(chances, key=chances.__getitem__)
    is_foreign = chances[likeliest] > _LIKELY and likeliest not in ("en", *_CATCH_ALL_LANGUAGES)
    return LANGUAGES[likeliest].title() if is_foreign else ""


def _cue(words: list[tuple[float, str]], end: float) -> Cue:
    starts = [max(start - _LAG_SECONDS, 0) for start, _ in words]
    if len(starts) > 1:  # the first word is stretched over whatever silence came before it
        starts[0] = max(starts[0], starts[1] - _LONGEST_WORD_SECONDS)
    return Cue(" ".join(text for _, text in words), starts[0], max(end, starts[-1] + 0.3), tuple(starts))


def _loops(cues: list[Cue]) -> bool:
    text = " ".join(cue.text for cue in cues).encode()
    return len(text) > _LOOPING_COMPRESSION * len(zlib.compress(text))
