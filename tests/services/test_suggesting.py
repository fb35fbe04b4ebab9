from qgen_core import lessons
from qgen_core.exercise import gap_items
from qgen_core.records import Settings
from qgen_core.services import edits
from tests.teaching import answers, blank


def test_suggesting_again_spares_the_teachers_decisions_and_can_be_undone(teacher):
    quizzes = teacher.quizzes
    quiz = quizzes.suggest(teacher.sources.open_sample("repair-cafe").id, Settings(count=6))
    quizzes.describe(quiz.id)
    kept, refused = quiz.gaps[:2]
    quizzes.edit(quiz.id, edits.SetDistractor(kept.id, 0, "zebra"))
    quizzes.edit(quiz.id, edits.RuleOut(kept.id, "okapi"))
    quizzes.edit(quiz.id, edits.SetHint(kept.id, "an animal"))
    reviewed = quizzes.edit(quiz.id, edits.Reject(refused.id))

    again = quizzes.describe(quizzes.suggest(quiz.id, Settings("listening", count=8)).id)
    places = {(gap.sentence_id, gap.span): gap for gap in again.gaps}
    assert len(places) == 8
    spared = places[kept.sentence_id, kept.span]
    assert (spared.distractors[0], spared.ruled_out, spared.own_hint) == ("zebra", ("okapi",), "an animal")
    assert (refused.sentence_id, refused.span) not in places
    assert all(gap.description for gap in again.gaps)
    undone = quizzes.undo(quiz.id)
    assert (undone.settings, undone.gaps) == (reviewed.settings, reviewed.gaps)


def test_a_form_and_spare_words_chosen_while_the_models_ran_are_kept(teacher, quiz, monkeypatch):
    choose = lessons.choose_apart

    def choose_during_edits(*arguments):
        teacher.quizzes.edit(quiz.id, edits.SetForm("first_letter"))
        teacher.quizzes.edit(quiz.id, edits.SetSpareWords(0))
        return choose(*arguments)

    monkeypatch.setattr(lessons, "choose_apart", choose_during_edits)
    suggested = teacher.quizzes.suggest(quiz.id, Settings(count=1))
    assert suggested.settings == Settings(count=1, chosen_form="first_letter", spare_count=0)


def test_a_new_quiz_has_nothing_to_undo(teacher):
    text = teacher.sources.open_text("The storm destroyed their house and their boat.", "Storm")
    teacher.quizzes.edit(text.id, edits.SetDetails(author="Ana"))
    new = teacher.quizzes.suggest(text.id, Settings("listening"))
    assert new.gaps and teacher.quizzes.undo(new.id) == new


def test_a_new_gap_is_saved_first_and_described_afterwards_as_part_of_the_same_edit(teacher, quiz):
    saved = teacher.quizzes.edit(quiz.id, blank(quiz, "s3", "beans"))
    described = teacher.quizzes.describe(quiz.id)
    assert saved.gaps[-1].description is None
    assert described.gaps[-1].description and described.gaps[-1].distractors
    assert answers(teacher.quizzes.undo(quiz.id)) == ["gave", "water"]


def test_a_sentence_with_unheard_words_gets_no_suggestion_until_it_is_corrected(teacher):
    quiz = teacher.sources.open_text("The storm destroyed [inaudible] and their boat.", "Storm")
    assert teacher.quizzes.suggest(quiz.id).gaps == ()

    (sentence,) = quiz.transcript.sentences
    whole = "The storm destroyed their house and their boat."
    teacher.quizzes.edit(quiz.id, edits.Correct(sentence.id, sentence.text, whole))
    assert answers(teacher.quizzes.suggest(quiz.id)) == ["destroyed"]


def test_a_word_added_to_the_bank_brings_a_hint_to_an_earlier_gap_that_it_fits(teacher):
    text = "We were hungry, so we bought some bread at the market. My aunt makes cheese on her farm."
    quiz = teacher.sources.open_text(text, "Food")
    for sentence, word in (("s1", "bread"), ("s2", "cheese")):
        teacher.quizzes.edit(quiz.id, blank(quiz, sentence, word))
        described = teacher.quizzes.describe(quiz.id)
    assert gap_items(described)[0].hint == "b…"
