import random
from dataclasses import replace

import pytest

from qgen_core import pipeline
from qgen_core.english.word_lists import FUNCTION_WORDS
from qgen_core.errors import DamagedWeights
from qgen_core.records import Overrule, Pair
from qgen_core.training.personal import retrain
from tests.marked import answers, pair, sample_quiz, scored

UNSEEN = "The careful driver repaired an old bicycle in the garage."


def noun_gaps(models, key, purpose="vocabulary"):
    """A teacher who always blanks a sentence's last noun."""
    sentences = models.analyser.analyse([sentence.text for sentence in sample_quiz(key).transcript.sentences])
    nouns = {s.text: [(w.start, w.end) for w in s.words if w.pos == "NOUN"] for s in sentences}
    return [Pair(text, (spans[-1],), purpose=purpose) for text, spans in nouns.items() if spans]


def ranking(weights, purpose="vocabulary", text=UNSEEN):
    (line,) = pipeline.score([Pair(text)], purpose, None, pipeline.load_models(weights))
    return {text[found["start"] : found["end"]]: found["score"] for found in line["suggestions"]}


@pytest.fixture(scope="module")
def habit(models):
    return noun_gaps(models, "market")


@pytest.fixture(scope="module")
def learnt(habit):
    return retrain(habit, [], None)


def test_no_feedback_keeps_the_shipped_models():
    assert retrain([], [], None).weights is None


def test_a_habit_is_learnt_and_put_into_words(learnt):
    assert next(iter(ranking(None))) != "garage"
    assert next(iter(ranking(learnt.weights))) == "garage"
    assert "more nouns" in learnt.changes[0]


def test_both_models_are_updated(learnt):
    assert (pipeline.load_models(learnt.weights).styles["vocabulary"].abs().sum(0) > 0).tolist() == [
        True,
        True,
    ]


def test_a_rerun_is_identical_and_makes_no_new_version(habit, learnt):
    assert retrain(habit, [], None).weights == learnt.weights
    assert retrain(habit, [], learnt.weights).weights is None


def test_learning_one_purpose_leaves_the_others_alone(learnt):
    assert ranking(learnt.weights, "grammar") == ranking(None, "grammar")


def test_more_of_the_same_passes_the_gate(models, habit, learnt):
    assert retrain(habit + noun_gaps(models, "night-sky"), [], learnt.weights).weights


def test_choices_made_at_random_do_not_replace_a_good_version(models, habit, learnt):
    chance = random.Random(0)
    sentences = models.analyser.analyse([found.text for found in noun_gaps(models, "night-sky")[:4]])
    noise = [Pair(s.text, (chance.choice(s.words[:2])[1:3],), purpose="vocabulary") for s in sentences]
    outcome = retrain(habit + noise, [], learnt.weights)
    assert outcome.weights is None
    assert "unchanged" in outcome.changes[0]


def test_deleted_pairs_are_forgotten(learnt):
    assert ranking(retrain([], [], learnt.weights).weights) == ranking(None)


def test_rejections_alone_lower_what_was_rejected():
    marked = (
        "They {painted} the wall.",
        "She {opened} the shop.",
        "We {cleaned} the car.",
        "He {fixed} the tap.",
    )
    pairs = [
        replace(p, gaps=(), rejected=p.gaps, complete=False, purpose="vocabulary") for p in map(pair, marked)
    ]
    assert ranking(retrain(pairs, [], None).weights)["repaired"] < ranking(None)["repaired"]


def test_a_light_weight_teaches_less(habit, learnt):
    light = retrain([replace(found, weight=0.1) for found in habit], [], None).weights
    assert ranking(None)["garage"] < ranking(light)["garage"] < ranking(learnt.weights)["garage"]


def test_three_reviews_by_a_consistent_teacher_change_the_fourth_quiz(models):
    def word_class(quiz, gap):
        (sentence,) = models.analyser.analyse([quiz.transcript.sentence(gap.sentence_id).text])
        return sentence.words[sentence.positions(gap.span)[0]].pos

    # The teacher keeps everything but verbs. The fourth quiz is on a video that they have not reviewed.
    pairs, weights = [], None
    for key, level in (("market", "A2"), ("night-sky", "B2"), ("night-sky", "C1")):
        quiz = pipeline.suggest(sample_quiz(key, level=level), pipeline.load_models(weights))
        for gap in quiz.gaps:
            verdict = {"rejected" if word_class(quiz, gap) == "VERB" else "gaps": (gap.span,)}
            text = quiz.transcript.sentence(gap.sentence_id).text
            pairs.append(Pair(text, purpose="vocabulary", level=level, complete=False, **verdict))
        weights = retrain(pairs, [], weights).weights or weights

    before, after = (pipeline.suggest(sample_quiz(), pipeline.load_models(w)) for w in (None, weights))
    verbs_before, verbs_after = (
        [word_class(q, gap) for gap in q.gaps].count("VERB") for q in (before, after)
    )
    assert verbs_after <= verbs_before - 3
    assert len(after.gaps) == 15


def test_overruled_levels_move_the_estimator_but_not_the_suggestions(models, habit):
    overrules = [Overrule(found.text, found.gaps[0], "B2", "vocabulary", "typed") for found in habit[:8]]
    outcome = retrain([], overrules, None)
    shipped, adapted = (
        scored("We bought some {apples}.", pipeline.load_models(w), "listening")
        for w in (None, outcome.weights)
    )
    assert adapted["difficulty"] > shipped["difficulty"] + 0.5
    assert "harder" in outcome.changes[0]
    assert ranking(outcome.weights) == ranking(None)


def test_damaged_weights_are_refused_and_retraining_rebuilds_them(habit, learnt):
    with pytest.raises(DamagedWeights, match="Learn now"):
        pipeline.load_models(learnt.weights[:-100], version=3)
    assert retrain(habit, [], learnt.weights[:-100]).weights == learnt.weights


def test_what_one_class_taught_does_not_give_an_advanced_class_easy_words(models):
    sentences = models.analyser.analyse([found.text for found in noun_gaps(models, "market")])
    linkers = {s.text: tuple(w[1:3] for w in s.words if w.pos in ("CCONJ", "SCONJ")) for s in sentences}
    pairs = [Pair(text, spans, purpose="vocabulary", level="A2") for text, spans in linkers.items() if spans]
    taught = pipeline.load_models(retrain(pairs, [], None).weights)
    found = answers(pipeline.choose(sample_quiz("night-sky", level="C2"), taught))
    assert len(found) >= 10
    assert FUNCTION_WORDS.isdisjoint(map(str.lower, found))
