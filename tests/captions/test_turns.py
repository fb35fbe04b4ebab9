from qgen_core.exports import export
from qgen_core.records import Gap, Quiz, Settings
from qgen_core.transcripts import transcript_of
from tests.exports.importers import read_docx


def transcript(tmp_path, *cues):
    timed = (f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text}\n" for n, text in enumerate(cues, 1))
    (tmp_path / "talk.srt").write_text("\n".join(timed))
    return transcript_of(tmp_path / "talk.srt", licence=None)


def test_each_speakers_turn_is_printed_with_their_name(tmp_path):
    said = transcript(tmp_path, "ANN: Come in. Sit down.", "BOB: Thank you.", "ANN: Have some tea.")
    quiz = Quiz(
        said, Settings(chosen_form="exam"), (Gap("a", "s2", 4, 8, "down"), Gap("b", "s4", 5, 9, "some"))
    )
    text = read_docx(export(quiz, "docx").data).text
    assert "Ann: Come in. Sit (1)" in text
    assert "Bob: Thank you. Ann: Have (2)" in " ".join(text.split())


def test_a_dash_starts_a_turn_and_a_lone_voice_has_no_name(tmp_path):
    dialogue = transcript(tmp_path, "- Come in. Sit down.\n- Thank you.").sentences
    assert [sentence.starts_a_turn for sentence in dialogue] == [True, False, True]
    alone = transcript(tmp_path, "NARRATOR: It was late.", "We went home.").sentences
    assert [(sentence.speaker, sentence.starts_a_turn) for sentence in alone] == [("", False)] * 2
