from qgen_core.analysis.forms import inflections
from qgen_core.analysis.phrases import LISTED
from qgen_core.english.dictionary import WORD_CLASSES, entries
from qgen_core.records import LEVELS

SENSES = [sense for senses in entries().values() for sense in senses]


def test_every_sense_has_a_class_a_level_and_a_short_meaning_of_its_own():
    assert {sense.word_class for sense in SENSES} == {*WORD_CLASSES.values(), "phrase"}
    assert {sense.level for sense in SENSES} == set(LEVELS)
    assert [sense for sense in SENSES if not 0 < len(sense.meaning.split()) <= 20] == []
    assert len({(sense.word, sense.word_class, sense.meaning) for sense in SENSES}) == len(SENSES)


def test_no_meaning_holds_its_word_in_any_form():
    def gives_it_away(sense):
        forms = {
            form for pos in WORD_CLASSES for forms in inflections(sense.word, pos).values() for form in forms
        }
        words = {word.strip(",;.") for word in sense.meaning.lower().split()}
        return sense.word in sense.meaning.lower() or forms & words

    assert list(filter(gives_it_away, SENSES)) == []


def test_the_listed_phrases_have_meanings_unless_they_are_only_heard_as_one():
    phrases = {
        " ".join([first, *rest])
        for first, listed in LISTED.items()
        for rest, kind, _ in listed
        if kind != "chunk"
    }

    assert phrases - entries().keys() == set()
