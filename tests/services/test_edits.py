from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen_core.answers.closure import close
from qgen_core.errors import Conflict, QGenError
from qgen_core.records import Sentence, Settings, Shelved, Stage, Video
from qgen_core.services import edits, merging
from tests.teaching import TEXTS, answers, blank, gap_on, small_quiz, span_of

QUIZ = small_quiz()


def after(*actions, quiz=QUIZ):
    for action in actions:
        quiz = action.apply(quiz)
    return quiz


def gap(quiz, id):
    return next(gap for gap in quiz.gaps if gap.id == id)


def test_blanking_a_suggested_word_accepts_the_suggestion():
    quiz = after(edits.AddGap(*span_of(QUIZ, "s1", "gave")))
    assert [(gap.id, gap.state) for gap in quiz.gaps] == [("gave", "accepted"), ("water", "suggested")]


def test_a_rejected_suggestion_is_remembered_but_the_teachers_own_gap_is_not():
    quiz = after(blank(QUIZ, "s3", "peas"), edits.Reject("peas"), edits.Reject("gave"))
    assert answers(quiz) == ["water"]
    assert [gap.answer for gap in quiz.rejected] == ["gave"]


def test_extending_a_suggestion_keeps_its_id_and_rejects_nothing():
    quiz = after(edits.Move("gave", *span_of(QUIZ, "s1", "gave up")))
    extended = gap(quiz, "gave")
    assert (extended.answer, extended.state, extended.description) == ("gave up", "accepted", None)
    assert not quiz.rejected


def test_a_phrase_swallows_the_gaps_it_covers_but_cannot_cut_into_one():
    quiz = after(blank(QUIZ, "s1", "her job"), blank(QUIZ, "s1", "gave up her job"))
    assert sorted(answers(quiz)) == ["gave up her job", "water"]
    with pytest.raises(QGenError, match="“job in” runs into the gap “gave up her job”"):
        after(blank(QUIZ, "s1", "job in"), quiz=quiz)


def test_accept_all_leaves_suggestions_that_the_teacher_has_not_seen():
    assert [gap.state for gap in after(edits.AcceptAll(("gave",))).gaps] == ["accepted", "suggested"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Last year she gave up her job.", "gave"),
        ("She GAVE up her job in the city.", "GAVE"),
        ("In the city, up her job she gave.", "gave"),
    ],
)
def test_a_gap_follows_its_word_through_a_correction(text, answer):
    moved = gap(after(edits.Correct("s1", TEXTS[0], text)), "gave")
    assert text[moved.start : moved.end] == moved.answer == answer
    assert moved.description is None


def test_a_gap_on_a_repeated_word_stays_on_the_same_one():
    start = TEXTS[2].rindex("planted")
    text = "First we planted beans, and then we planted peas."
    quiz = after(edits.AddGap("s3", start, start + 7, "planted", "p"), edits.Correct("s3", TEXTS[2], text))
    assert gap(quiz, "p").start == text.rindex("planted")


def test_a_gap_whose_word_is_corrected_is_flagged_and_can_be_placed_again():
    quiz = after(edits.Correct("s1", TEXTS[0], "She forgave her boss."))
    assert (answers(quiz), [gap.answer for gap in quiz.unanchored]) == (["water"], ["gave"])
    quiz = after(edits.Move("gave", *span_of(quiz, "s1", "forgave")), quiz=quiz)
    assert (gap(quiz, "gave").answer, quiz.unanchored) == ("forgave", ())


def test_a_gap_is_not_left_on_half_of_a_contraction():
    quiz = after(blank(QUIZ, "s1", "She"), edits.Correct("s1", TEXTS[0], "She's given up."))
    assert answers(quiz) == ["water"]


def test_a_correction_keeps_the_teachers_distractors_and_a_time_for_each_word():
    quiz = after(
        edits.SetDistractor("gave", 1, "made", shown=("took", "kept")),
        edits.Correct("s1", TEXTS[0], "She gave up her very good job in the city."),
    )
    assert gap(quiz, "gave").distractors == ("took", "made")
    assert quiz.transcript.sentence("s1").word_times == (5, 5.5, 6, 6.5, 6.5, 6.5, 7, 7.5, 8, 8.5)


@given(st.lists(st.sampled_from(["gave", "up", "She", "gave,", "forgave", "é", "-", "\n"]), min_size=1))
def test_after_any_correction_a_gap_is_on_its_words_or_flagged(words):
    phrase = edits.Move("gave", *span_of(QUIZ, "s1", "gave up"))
    quiz = after(phrase, edits.Correct("s1", TEXTS[0], " ".join(["So", *words])))
    assert len(quiz.gaps + quiz.unanchored) == 2
    found = [quiz.transcript.sentence(gap.sentence_id).text[gap.start : gap.end] for gap in quiz.gaps]
    assert sorted(found) in (["gave up", "water"], ["water"])


def test_splitting_moves_later_gaps_and_joining_brings_them_back():
    quiz = after(edits.Split("s2", TEXTS[1], TEXTS[1].index("water")))
    first, second = quiz.transcript.sentences[1:3]
    assert (first.text, second.text) == ("The garden needed", "water every morning.")
    assert (first.start, first.end, second.start, second.end) == (10, 11.8, 11.2, 14.5)
    assert (gap(quiz, "water").sentence_id, gap(quiz, "water").span) == (second.id, (0, 5))
    joined = after(edits.Join("s2"), quiz=quiz)
    assert joined.transcript == QUIZ.transcript
    assert gap(joined, "water").span == gap(QUIZ, "water").span


def test_the_other_stages_of_a_lesson_follow_the_text_too():
    stages = (
        Stage("open", "gaps"),
        Stage("story", "story", sentence_ids=("s2", "s3")),
        Stage("other", "gaps", shelved=Shelved(Settings(), QUIZ.gaps)),
    )
    lesson = replace(QUIZ, gaps=(), stages=stages)
    lesson = after(edits.Correct("s1", TEXTS[0], "She quit."), edits.Join("s1"), quiz=lesson)
    other = lesson.gap_quizzes["other"]
    assert [(gap.sentence_id, gap.span) for gap in other.gaps] == [("s1", (28, 33))]
    assert [gap.answer for gap in other.unanchored] == ["gave"]
    assert lesson.stages[1].sentence_ids == ("s1", "s3")


def test_splitting_through_a_phrase_flags_it():
    quiz = after(edits.Move("gave", *span_of(QUIZ, "s1", "gave up")), edits.Split("s1", TEXTS[0], 9))
    assert [gap.answer for gap in quiz.unanchored] == ["gave up"]


def test_shifting_moves_clips_and_words_and_nudging_moves_one_end():
    quiz = after(edits.Shift(-1.5), edits.Nudge("s1", end_by=0.25))
    first, second, _ = quiz.transcript.sentences
    assert (first.start, first.end, first.word_times[1], second.end) == (3.5, 8.25, 4.0, 13.0)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (" rain\n, Rain,, Water; sun", ("rain", "sun")),
        ("set up, add", ("set up", "add")),
        ("rain/sun / shade", ("rain", "sun", "shade")),
        ("1,000, 24/7", ("1,000", "24/7")),
    ],
)
def test_a_typed_list_becomes_separate_answers(typed, expected):
    water = gap(after(edits.AcceptAnswer("water", typed)), "water")
    assert (water.also_accept, water.state) == (expected, "accepted")


def test_an_answer_is_not_split_where_the_gap_itself_has_a_comma():
    quiz = after(edits.Correct("s3", TEXTS[2], "Yes, please."), edits.AddGap("s3", 0, 11, "Yes, please", "g"))
    assert gap(after(edits.AcceptAnswer("g", "Yes, thanks"), quiz=quiz), "g").also_accept == ("Yes, thanks",)


def test_the_teacher_has_the_last_word_on_each_answer_and_on_the_hint():
    said = replace(QUIZ.gaps[1].description, also_right=("watering", "fertiliser"), alternatives=("rain",))
    quiz = replace(QUIZ, gaps=(replace(QUIZ.gaps[1], description=said),))

    def closed(*actions):
        return close(gap(after(*actions, quiz=quiz), "water"), TEXTS[1], Settings(chosen_form="typed"))

    no_hint = edits.SetHint("water", "")
    assert closed(no_hint) == ("", ("water", "watering", "fertiliser", "fertilizer"), ("rain",))
    ruled_out = [edits.RuleOut("water", word) for word in ("watering", "fertilizer", "rain")]
    assert closed(*ruled_out) == ("", ("water", "fertiliser"), ())
    assert "rain" in closed(*ruled_out, edits.AcceptAnswer("water", "rain")).accepted
    assert closed(no_hint, *ruled_out, edits.Reconsider("water", "rain")).open_answers == ("rain",)
    assert closed(edits.SetHint("water", " a liquid\n")).hint == "a liquid"
    assert closed(no_hint, edits.SetHint("water", None)) == closed()


def test_options_keep_their_places_and_changes_from_two_tabs_add_up():
    shown = ("sun", "soil", "seeds")
    quiz = after(edits.SetDistractor("water", 0, "", shown), edits.SetDistractor("water", 1, "sand", shown))
    assert gap(quiz, "water").own_distractors == ("", "sand", "seeds")
    assert gap(quiz, "water").distractors == ("sand", "seeds")


@pytest.mark.parametrize(
    "actions",
    [
        [edits.Move("gave", *span_of(QUIZ, "s1", "gave up"))],
        [edits.Correct("s1", TEXTS[0], "She quit."), edits.Move("gave", "s1", 4, 8, "quit")],
        [edits.Correct("s1", TEXTS[0], "She gaev up.")],
    ],
    ids=["extended", "put on a corrected word", "respelt"],
)
def test_a_gap_whose_words_change_keeps_what_the_teacher_decided(actions):
    decided = after(
        edits.AcceptAnswer("gave", "threw"),
        edits.RuleOut("gave", "took"),
        edits.SetHint("gave", "stop"),
        edits.SetDistractor("gave", 0, "made"),
        edits.SetLevel("gave", "C1"),
    )
    kept = gap(after(*actions, quiz=decided), "gave")
    assert kept.answer != "gave"
    assert (kept.also_accept, kept.ruled_out, kept.own_hint) == (("threw",), ("took",), "stop")
    assert (kept.distractors, kept.teacher_level) == (("made",), "C1")


@pytest.mark.parametrize(
    "actions",
    [
        [edits.Reject("gave"), edits.AddGap(*span_of(QUIZ, "s1", "gave"), "g"), edits.Reject("g")],
        [edits.Reject("gave"), blank(QUIZ, "s1", "She gave"), edits.Move("She gave", "s1", 0, 3, "She")],
        [blank(QUIZ, "s1", "gave up"), edits.TooHard("gave up")],
    ],
    ids=["added again and removed", "covered for a while", "own gap too hard"],
)
def test_a_word_that_was_turned_down_is_not_suggested_again(actions):
    assert "gave" not in answers(merging.with_suggestions(after(*actions), QUIZ))


def test_a_gap_is_added_on_its_words_though_the_sentence_was_corrected_meanwhile():
    late = edits.AddGap(*span_of(QUIZ, "s1", "job"), "job", old_text=TEXTS[0])
    assert gap(after(edits.Correct("s1", TEXTS[0], "She gave up her old job."), late), "job").span == (20, 23)
    with pytest.raises(Conflict):
        after(edits.Correct("s1", TEXTS[0], "She gave up her flat."), late)


def test_a_gap_on_part_of_a_word_survives_a_correction_elsewhere():
    quiz = after(edits.Correct("s3", TEXTS[2], "We've peas."), edits.AddGap("s3", 2, 5, "'ve", "g"))
    assert gap(after(edits.Correct("s3", "We've peas.", "So we've beans."), quiz=quiz), "g").span == (5, 8)


@pytest.mark.parametrize("url", ["", "https://example.org/other"])
def test_the_old_links_video_is_no_longer_played(url):
    video = Video("Garden", url="https://example.org/garden", media_url="https://example.org/garden.mp4")
    quiz = replace(QUIZ, transcript=replace(QUIZ.transcript, video=video))
    assert after(edits.SetDetails(url=url), quiz=quiz).transcript.video.media_url == ""
    assert after(edits.SetDetails(author="Ana"), quiz=quiz).transcript.video.media_url == video.media_url


def test_details_that_are_not_given_are_left_alone():
    video = after(edits.SetDetails(author="Ana"), edits.SetDetails(licence="My own video")).transcript.video
    assert (video.title, video.author, video.licence.name) == ("The garden", "Ana", "My own video")


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (edits.AddGap("s1", 31, 32, "."), "has no word"),
        (edits.Correct("s1", TEXTS[0], " \u200b"), "cannot be empty"),
        (edits.Correct("s1", TEXTS[0], "word " * 500), "2,499 characters"),
        (edits.Split("s1", TEXTS[0], 6), "between two of its words"),
        (edits.Join("s3"), "last sentence"),
        (edits.Nudge("s1", start_by=9), "end before it starts"),
        (edits.Shift(-60), "before the video starts"),
        (edits.Shift(float("nan")), "not a number"),
        (edits.SetDistractor("water", 0, "Water"), "is a right answer"),
        (edits.SetDistractor("water", 3, "sun"), "3 wrong options at most"),
        (edits.RuleOut("water", "Water"), "always right"),
        (edits.SetHint("water", "wet " * 100), "399 characters"),
        (edits.SetDetails(title=" "), "needs a title"),
        (edits.SetDetails(url="javascript:alert(1)"), "is not a link"),
        (edits.SetDetails(url="file:///notes.txt"), "is not a link"),
    ],
)
def test_an_impossible_edit_is_refused_in_plain_words(action, message):
    with pytest.raises(QGenError, match=message):
        action.apply(QUIZ)


def test_a_reading_of_a_contraction_that_the_sentence_rules_out_can_be_a_wrong_option():
    quiz = after(
        edits.Correct("s3", TEXTS[2], "He's tall."),
        edits.AddGap("s3", 0, 4, "He's", gap_id="he"),
        edits.SetDistractor("he", 0, "He has"),
    )
    assert gap(quiz, "he").distractors == ("He has",)


def test_text_without_times_has_no_clips_to_move():
    untimed = replace(QUIZ, transcript=replace(QUIZ.transcript, sentences=(Sentence("s1", TEXTS[0]),)))
    with pytest.raises(QGenError, match="no times"):
        edits.Shift(1).apply(untimed)


@pytest.mark.parametrize(
    ("first", "stale"),
    [
        (edits.Correct("s1", TEXTS[0], "He quit."), edits.Correct("s1", TEXTS[0], "She left.")),
        (edits.Correct("s1", TEXTS[0], f"Then {TEXTS[0]}"), blank(QUIZ, "s1", "job")),
        (edits.Reject("gave"), edits.Accept("gave")),
        (edits.Join("s1", "s2"), edits.Join("s1", "s2")),
    ],
)
def test_an_edit_of_something_that_has_since_changed_is_a_conflict(first, stale):
    with pytest.raises(Conflict):
        after(first, stale)


def test_the_editors_json_becomes_an_action_or_a_plain_refusal():
    message = {"action": "RuleOut", "gap_id": "g", "answer": "a", "key": "ignored"}
    assert edits.parse(message) == edits.RuleOut("g", "a")
    with pytest.raises(QGenError, match="level"):
        edits.parse({"action": "SetLevel", "gap_id": "g", "level": "Z9"})
    with pytest.raises(QGenError, match="“Burn”"):
        edits.parse({"action": "Burn"})


def test_a_description_that_arrives_late_fills_only_gaps_that_are_still_the_same():
    asked = after(blank(QUIZ, "s3", "beans"), blank(QUIZ, "s3", "peas"))
    description = replace(QUIZ.gaps[0].description, distractors=("x",))
    described = replace(asked, gaps=tuple(replace(g, description=description) for g in asked.gaps))
    edited = after(
        edits.Move("beans", *span_of(QUIZ, "s3", "planted beans")),
        edits.SetDistractor("peas", 0, "cats"),
        edits.Reject("gave"),
        quiz=asked,
    )
    merged = merging.with_descriptions(edited, described)
    assert gap(merged, "beans").description is None
    assert (gap(merged, "peas").description, gap(merged, "peas").distractors) == (description, ("cats",))
    assert "gave" not in answers(merged)


def test_suggestions_that_arrive_late_give_way_to_edits_made_meanwhile():
    offered = (*QUIZ.gaps, gap_on(QUIZ, "s3", "peas", "peas"), gap_on(QUIZ, "s1", "city", "mine"))
    suggested = replace(QUIZ, settings=Settings(count=4), gaps=offered)
    edited = after(
        edits.Reject("water"),
        edits.AddGap(*span_of(QUIZ, "s1", "gave up"), "mine"),
        edits.Correct("s3", TEXTS[2], "We planted nothing."),
    )
    merged = merging.with_suggestions(edited, suggested)
    assert answers(merged) == ["gave up", "city"]
    assert len({gap.id for gap in merged.gaps}) == 2


def test_a_recording_can_be_removed_so_that_the_link_plays():
    quiz = replace(QUIZ, transcript=replace(QUIZ.transcript, video=Video("Garden", recording_id="old")))
    assert after(edits.SetDetails(drops_recording=True), quiz=quiz).transcript.video.recording_id == ""
