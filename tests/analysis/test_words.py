import pytest
import torch

from qgen_core.analysis.batches import in_batches
from qgen_core.analysis.encoder import shipped_encoder
from qgen_core.analysis.phrases import units
from qgen_core.analysis.words import tag
from qgen_core.captions.restorer import bare, restore


def written(text):
    return [text[word.start : word.end] for word in tag([text])[0]]


def test_contractions_and_compounds_are_one_word_each():
    assert written("She doesn’t  know Tom's well-known trick - cannot!") == [
        "She", "doesn’t", "know", "Tom's", "well-known", "trick", "-", "cannot", "!",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "phrase", "kind"),
    [
        ("She gave up after a week.", "gave up", "phrasal_verb"),
        ("We took part in the race.", "took part", "collocation"),
        ("They left in spite of the rain.", "in spite of", "linker"),
        ("The bridge has been repaired twice.", "has been repaired", "verb_group"),
    ],
)
def test_phrases_are_units(text, phrase, kind):
    (words,) = tag([text])
    found = {" ".join(words[i].text for i in unit.positions): unit.kind for unit in units(words)}
    assert found[phrase] == kind


def test_a_verb_before_an_ordinary_preposition_is_not_phrasal():
    assert all(unit.kind != "phrasal_verb" for unit in units(tag(["He came in the morning."])[0]))


def test_a_sentence_is_encoded_alike_alone_and_in_company():
    spans = [(0, 4), (5, 9)]
    (alone,) = shipped_encoder().encode(["Dogs bark"], [spans])
    together, _ = shipped_encoder().encode(
        ["Dogs bark", "Extraordinarily long"], [spans, [(0, 15), (16, 20)]]
    )
    assert torch.allclose(alone, together, atol=0.01)


def test_every_word_of_a_very_long_text_is_read(models):
    (sentence,) = models.analyser.analyse(["the extraordinarily hardworking beekeepers rest " * 150])
    assert len(sentence.features) == 750
    assert sentence.features[-1, :100].abs().sum() > 0


def test_batches_stay_within_their_budget():
    batch_of_each = in_batches([9, 2, 3, 30], lambda batch: [batch] * len(batch), int, budget=10)
    assert batch_of_each == [[9], [2, 3], [2, 3], [30]]


def test_raw_speech_gets_sentences_and_capitals():
    raw = "last year i moved to london it was very cold there have you ever been to england".split()
    restored = restore(raw)
    assert list(map(bare, restored)) == raw
    assert {"Last", "I", "London.", "It", "England?"} <= set(restored)


def test_a_long_silence_ends_a_sentence():
    words = "we walked home with our friends because it was late".split()
    assert restore(words, [0.3] * 10)[5] != "friends."
    assert restore(words, [*[0.3] * 5, 3.0, *[0.3] * 4])[5] == "friends."


def test_capitals_keep_their_own_punctuation():
    assert " ".join(restore("DR. SMITH IS HERE. I’M GLAD, AREN'T YOU?".split())) == (
        "Dr. Smith is here. I’m glad, aren't you?"
    )


def test_capitals_that_the_captions_gave_are_kept():
    assert {"NASA", "YouTube"} <= set(restore("the NASA team put it on YouTube last week".split()))
