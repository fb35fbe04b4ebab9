from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from qgen_core.captions.sentences import build_transcript
from qgen_core.records import Quiz
from qgen_core.services import edits
from qgen_core.services.sources import warnings_about
from qgen_core.sources import licences, read_text, recordings
from qgen_core.sources.samples import SAMPLES

TEXT = (
    "0:00\n[Music]\n0:02\nWe climbed (laughs) the hill.\n"
    "0:06\nVolcanoes: They erupt.\n0:10\nStay away. [Applause]"
)


def texts(quiz):
    return [sentence.text for sentence in quiz.transcript.sentences]


def test_a_wrong_guess_goes_back_to_its_place_after_edits_and_can_be_undone(teacher):
    quiz = teacher.sources.open_text(TEXT, "Hills")
    first, second, _ = quiz.transcript.sentences
    (label,) = (each for each in quiz.transcript.left_out if each.kind == "speaker")
    teacher.quizzes.edit(quiz.id, edits.AddGap(second.id, 5, 10, "erupt"))
    teacher.quizzes.edit(quiz.id, edits.Correct(first.id, first.text, "All of us slowly climbed the hill."))
    before = teacher.quizzes.edit(quiz.id, edits.Join(first.id))

    teacher.quizzes.edit(quiz.id, edits.PutBack((label.id,)))
    after = teacher.quizzes.edit(quiz.id, edits.PutBack((label.id,)))

    assert texts(after) == ["All of us slowly climbed the hill. Volcanoes: They erupt.", "Stay away."]
    assert [texts(after)[0][gap.start : gap.end] for gap in after.gaps] == ["erupt"]
    assert len(after.transcript.left_out) == 3
    assert teacher.quizzes.undo(quiz.id).transcript == before.transcript


@given(st.permutations(range(4)), st.integers(0, 4))
def test_putting_everything_back_in_any_order_gives_the_source(order, together):
    quiz = Quiz(build_transcript(read_text(TEXT, "Hills")))
    ids = [quiz.transcript.left_out[n].id for n in order]
    for batch in [ids[:together], *([each] for each in ids[together:])]:
        quiz = edits.PutBack(tuple(batch)).apply(quiz)
    assert texts(quiz) == TEXT.split("\n")[1::2]
    assert quiz.transcript.left_out == ()
    assert all(sentence.start is not None for sentence in quiz.transcript.sentences)


def test_a_recording_that_ends_before_its_subtitles_is_pointed_out(teacher):
    quiz = teacher.sources.open_text(TEXT, "Hills")
    short = recordings.clip(SAMPLES[0].recording, 0, 9)
    transcript = teacher.sources.attach_recording(quiz.id, short, "a.mp3").transcript
    assert "ends at 0:09, before its subtitles do, so 1 sentence cannot" in warnings_about(transcript)[0]
    whole = teacher.sources.attach_recording(quiz.id, SAMPLES[0].recording.read_bytes(), "a.mp3")
    assert warnings_about(whole.transcript) == []


def test_an_attribution_licence_asks_for_its_author():
    transcript = build_transcript(read_text(TEXT, "Hills"))
    video = replace(transcript.video, licence=licences.stated("cc by-sa 4.0"))
    assert "name the author" in warnings_about(replace(transcript, video=video))[0]
    assert warnings_about(replace(transcript, video=replace(video, author="Ana"))) == []
