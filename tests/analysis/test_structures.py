import pytest

from qgen_core.analysis.phrases import unit_at
from qgen_core.analysis.verbs import VerbForm, conjugate
from qgen_core.english.structures import STRUCTURES
from tests.marked import pair

EXAMPLES = {
    "inversion": "Never {have} I seen such a mess.",
    "wish and if only": "I wish I {knew} the answer.",
    "third conditional": "If we {had left} earlier, we would have caught the train.",
    "second conditional": "I would buy a boat if I {had} more money.",
    "first conditional": "If it rains, we {will stay} at home.",
    "used to": "We {used} to live by the sea.",
    "modals in the past": "You should {have} told me.",
    "question tags": "You like tea, {don't} you?",
    "passive": "The bridge {was built} in 1932.",
    "perfect and continuous passives": "The road has {been} closed.",
    "past perfect": "She'd {finished} before we came.",
    "present perfect": "I've never {seen} a whale.",
    "for and since": "We have lived here {since} May.",
    "so … that and such … that": "It was {so} cold that the lake froze.",
    "comparatives": "This road is {more dangerous} than that one.",
    "non-defining relative clauses": "My uncle, {who} lives in Rome, is a cook.",
    "relative clauses": "I met the woman {who} wrote that book.",
    "preposition + -ing": "He left without {saying} goodbye.",
    "infinitive with to": "They decided {to wait}.",
    "dependent prepositions": "The result depends {on} the weather.",
    "present simple": "My aunt {sells} bread.",
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_structure_is_recognised(models, name):
    found = pair(EXAMPLES[name])
    (sentence,) = models.analyser.analyse([found.text])
    assert unit_at(sentence.words, sentence.positions(found.gaps[0])).structure is STRUCTURES[name]


@pytest.mark.parametrize(
    ("form", "subject", "negative", "written"),
    [
        (VerbForm("present"), 1, False, "catches"),
        (VerbForm("present"), 1, True, "does not catch"),
        (VerbForm("present", continuous=True), 0, False, "am catching"),
        (VerbForm("past", passive=True), 2, True, "were not caught"),
        (VerbForm("may", perfect=True, passive=True), 1, False, "may have been caught"),
        (VerbForm("to"), 1, True, "not to catch"),
    ],
)
def test_a_verb_is_written_in_any_form(form, subject, negative, written):
    assert conjugate("catch", form, subject, negative) == written
