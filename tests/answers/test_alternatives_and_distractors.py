import pytest

from qgen_core.answers.closure import close
from qgen_core.answers.sounds import sound_alikes
from qgen_core.answers.targets import Target
from qgen_core.english.word_lists import is_inoffensive
from qgen_core.pipeline.describing import descriptions
from qgen_core.records import Gap, Settings
from tests.marked import pair, scored


def test_other_words_that_fit_are_proposed_and_never_offered_as_wrong(models):
    gap = scored("{Although} it was raining hard, we decided to walk to the station.", models, "grammar")
    assert "though" in gap["alternatives"]
    assert {"though", "while", "although"}.isdisjoint(gap["distractors"])


def test_a_gap_that_the_context_decides_has_no_alternatives(models):
    assert scored("My brother is two years older {than} me.", models, "grammar")["alternatives"] == []


@pytest.mark.parametrize(
    ("marked", "ending"),
    [
        ("They were {painting} the fence all morning.", "ing"),
        ("He spoke very {politely} to the guests.", "ly"),
        ("In the crust, you'll find the {burrows} of animals such as moles.", "s"),
    ],
)
def test_distractors_are_in_the_answers_form(models, marked, ending):
    distractors = scored(marked, models)["distractors"]
    assert len(set(distractors)) == 3
    assert all(word.endswith(ending) for word in distractors)


def test_distractors_agree_with_an(models):
    assert all(
        word[0] in "aeiou" for word in scored("She peeled an {orange} for lunch.", models)["distractors"]
    )


def test_a_phrasal_verb_is_set_against_others(models):
    distractors = scored("After three failed exams he {gave up} and left college.", models)["distractors"]
    assert [phrase.startswith("gave ") or phrase.endswith(" up") for phrase in distractors] == [True] * 3


def test_a_grammar_quiz_sets_a_verb_against_its_own_forms(models):
    assert {"write", "writes", "writing"} & set(
        scored("She has {written} three novels.", models, "grammar")["distractors"]
    )


def test_listening_distractors_sound_alike_but_not_the_same(models):
    assert "flower" not in sound_alikes("flour")
    distractors = scored("The {ship} left at dawn.", models, "listening")["distractors"]
    assert len(distractors) == 3
    assert all(word.startswith("sh") or word.endswith("ip") for word in distractors)


def test_offensive_words_are_known_but_not_their_lookalikes():
    assert not any(map(is_inoffensive, ("shit", "fucking", "rape", "asses")))
    assert all(map(is_inoffensive, ("class", "assess", "grape", "hello", "skill")))


@pytest.mark.parametrize(
    ("marked", "hint"),
    [
        ("She {went} home early.", "go"),
        ("The house {was built} in May.", "build"),
        ("He {gave up} at once.", "give up"),
        ("She {didn't go} home.", "not go"),
        ("We want to {go} home.", ""),
        ("She went {to} school.", ""),
    ],
)
def test_a_verb_forms_hint_is_its_base_form(models, marked, hint):
    found = pair(marked)
    assert Target(models.analyser.analyse([found.text])[0], found.gaps[0]).base_form == hint


def test_a_caption_that_looks_like_the_models_own_markers_is_text(models):
    assert len(scored("The [MASK] [SEP] farmer {repaired} the [PAD] fence.", models)["distractors"]) == 3


@pytest.mark.parametrize(
    ("marked", "other", "hint"),
    [
        ("Children are hooked once they {have caught} a glimpse of it.", "catch", "catch: present perfect"),
        ("This disruption {may undermine} the whole project.", "could undermine", "may + undermine"),
        ("Do we really want {to be giving} our jobs to robots?", "to give", "give"),
    ],
)
def test_a_verb_gap_does_not_silently_refuse_another_tense(models, marked, other, hint):
    found = pair(marked)
    (start, end), settings = found.gaps[0], Settings("grammar")
    (said,) = descriptions(
        [Target(models.analyser.analyse([found.text])[0], (start, end))], "grammar", models
    )
    closure = close(Gap("g", "s", start, end, found.text[start:end], description=said), found.text, settings)
    assert other in said.also_right + said.alternatives
    assert closure.hint == hint
    assert (other in closure.accepted + closure.open_answers) is (hint == "give")


def test_a_misheard_number_is_an_option(models):
    assert scored("It was built in {370} days.", models, "listening")["distractors"][0] == "317"
