import pytest

from qgen_core.captions.proofreading import slips


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("recieve", "receive"),
        ("teh", "the"),
        ("wich", "which"),
        ("arent", "aren't"),
        ("Dont", "Don't"),
        ("thats", "that's"),
        ("im", "I'm"),
        ("alot", "a lot"),
        ("ofthe", "of the"),
    ],
)
def test_a_misspelt_word_comes_with_its_correction(written, meant):
    assert slips(f"🍰 So, {written} it.") == ((6, 6 + len(written), written, meant),)


def test_an_offensive_word_is_found_even_in_capitals_or_starred_out():
    found = slips("SHIT, the f***ing bastard's here.")
    assert [(slip.word, slip.correction) for slip in found] == [
        ("SHIT", ""),
        ("f***ing", ""),
        ("bastard", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "My favourite neighbour realised that the programme's tyres were grey.",
        "Um, Sintel's gonna put a selfie and a barcode on her vlog.",
        "See www.exampel.org or write to teh@example.org, s'il vous plaît.",
        "The class passed the assessment on intolerances in cafes.",
        "It was a wond- a wonderful day, and 3 * 4 is 12.",
    ],
)
def test_british_spellings_names_new_words_and_addresses_are_left_alone(text):
    assert slips(text) == ()
