import re
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qgen_core.errors import QGenError
from qgen_core.exports import FORMATS, ExportSetup, export
from qgen_core.records import FORMS, Licence, Video
from tests.exports.importers import IMPORTERS
from tests.exports.quizzes import VIDEO, awkward, build, with_first_gap

# The PDF, Kahoot and Quizlet have no list of answers to read back, and have tests of their own.
every_format = pytest.mark.parametrize("format", IMPORTERS)
self_marking = pytest.mark.parametrize("format", ["html", "moodle", "h5p", "qti"])


def imported(quiz, format):
    return IMPORTERS[format](export(quiz, format, ExportSetup(extent="questions")).data)


@every_format
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("purpose", ["listening", "vocabulary"])
def test_all_forty_awkward_gaps_arrive_in_order(format, form, purpose):
    quiz = awkward(chosen_form=form, purpose=purpose)
    assert len(quiz.gaps) == 40
    assert [right[0] for right in imported(quiz, format).right] == [gap.answer for gap in quiz.gaps]


@every_format
def test_awkward_text_stays_text(format):
    text = imported(awkward(), format).text.replace("∗", "*")
    assert "Signs like & < > * / : { } ~ # :: make" in text
    assert "in {1:SA:=x} or {{c1::x}} or [b1] or [sound:x.mp3]." in text
    assert "=SUM(A1) is a" in text
    assert "Never type </script><script>document.title='broken'</script> in a" in text
    assert "We went to the shop and then to" in text


@every_format
def test_the_credit_is_shown(format):
    text = imported(awkward(), format).text
    assert all(part in text for part in (VIDEO.title, VIDEO.author, "CC BY-SA 4.0", VIDEO.licence.url))


@self_marking
def test_every_accepted_answer_earns_the_mark(format):
    quiz = with_first_gap(build("I ‹don't› like the ‹colour› now."), also_accept=("never",))
    assert imported(quiz, format).right == [["don't", "never", "do not", "don’t"], ["colour", "color"]]


@pytest.mark.parametrize("format", ["moodle", "h5p", "qti"])
def test_a_platform_accepts_the_sentences_full_stop_too(format):
    assert imported(build("It was ‹mended›."), format).right == [["mended", "mended."]]


@pytest.mark.parametrize("format", sorted(IMPORTERS.keys() - {"csv", "xlsx"}))
def test_the_title_and_the_address_give_no_answer_away(format):
    video = replace(VIDEO, title="The Potions Contest", url="https://example.org/the_potion_contest")
    text = imported(build("She made a ‹potion› today.", video=video), format).text
    assert "The […] Contest" in text
    assert "potion" not in text.lower()


@pytest.mark.parametrize("format", sorted(IMPORTERS.keys() - {"csv", "xlsx"}))
def test_students_are_not_told_that_no_licence_is_stated(format):
    assert "Licence" not in imported(build("A ‹tree›.", video=Video("Woods")), format).text


@every_format
def test_a_hint_is_shown(format):
    quiz = with_first_gap(build("She ‹went› home.", chosen_form="base_form"), base_form="undergo")
    assert "undergo" in imported(quiz, format).text


@pytest.mark.parametrize("format", sorted(IMPORTERS.keys() - {"csv", "xlsx"}))
def test_no_question_shows_the_answer_to_another(format):
    text = imported(build("The ‹volcano› erupted.", "Ash from the volcano hid the ‹sun›."), format).text
    assert "Ash from the […] hid" in text
    assert "volcano" not in text


@every_format
def test_a_listening_question_links_to_its_clip(format):
    video = replace(VIDEO, url="https://example.org/talk")
    quiz = build("No gap.", "A ‹tree›.", video=video, purpose="listening")
    assert "https://example.org/talk#t=4" in imported(quiz, format).links


@every_format
def test_a_listening_quiz_with_nothing_to_play_says_so(format):
    quiz = build("A ‹tree›.", video=Video("Trees"), purpose="listening")
    assert any("no sound" in loss for loss in export(quiz, format).losses)


@every_format
def test_only_web_addresses_become_links(format):
    video = Video("T", url="javascript:alert(1)", media_url="file:///x.mp4", licence=Licence(url="data:,x"))
    assert imported(build("A ‹tree›.", video=video, purpose="listening"), format).links == []


@every_format
def test_text_without_times_is_exported(format):
    assert imported(build("A ‹tree› fell.", timed=False, purpose="listening"), format).right == [["tree"]]


@every_format
def test_control_characters_become_spaces(format):
    video = replace(VIDEO, title="Bell\x07 \ud800\uffff" + "long " * 100, author="\x00")
    result = imported(build("Odd\x0b\x00text, ‹ice\ntea› too.", video=video), format)
    assert result.right == [["ice tea"]]
    assert "Odd  text," in result.text


@every_format
def test_a_choice_with_no_distractors_is_typed_and_named(format):
    quiz = with_first_gap(build("A ‹tall› ‹tree› fell.", chosen_form="multiple_choice"), distractors=())
    assert imported(quiz, format).right == [["tall"], ["tree"]]
    assert any(loss.startswith("Question 1: no wrong options") for loss in export(quiz, format).losses)


@every_format
def test_the_same_quiz_gives_the_same_content(format):
    first, second = (imported(awkward(chosen_form="multiple_choice"), format) for _ in range(2))
    assert first == second


@pytest.mark.parametrize("format", sorted(IMPORTERS.keys() - {"anki"}))
def test_an_ordinary_quiz_loses_nothing(format):
    assert export(build("A ‹tree›.", "A ‹bird›."), format).losses == ()


# Brackets mark the gaps here, and the lists of a key or a table are split at "," ";" and "|".
plain = st.characters(categories=["L", "N", "P", "S"], exclude_characters="‹›,;|")
syntax = st.sampled_from([*"&<>{}~#\\=%[]\"'+-@_", "&amp", "{{", "}}", "]]>", "<!--", "\\#", "\\}"])
word = st.lists(syntax | plain.filter(str.isascii) | st.sampled_from("éßÑ中😀"), min_size=1, max_size=6).map(
    "".join
)


@every_format
@settings(max_examples=20)
@given(before=word, answer=word, title=word, form=st.sampled_from(FORMS))
def test_any_answer_arrives_or_is_named_as_lost(format, before, answer, title, form):
    quiz = build(f"{before} ‹{answer}› then ‹last›.", video=replace(VIDEO, title=title), chosen_form=form)
    is_lost = any(loss.startswith("Question 1: left out") for loss in export(quiz, format).losses)
    # A bank hides the capital that opens a sentence.
    spellings = {answer, answer[0].lower() + answer[1:]} if form == "word_bank" else {answer}
    arrived = [right[0] for right in imported(quiz, format).right]
    assert arrived in [[spelling, "last"][is_lost:] for spelling in spellings]


@given(st.text())
def test_a_download_name_is_safe(title):
    name = export(build("A ‹tree›.", video=Video(title)), "csv").file_name
    assert re.fullmatch(r"\w[\w-]*\.csv", name)
    assert len(name.encode()) < 255


@pytest.mark.parametrize(
    ("title", "name"),
    [("../Zoë's café: part 1?", "Zoës-café-part-1.csv"), ("???", "quiz.csv"), ("CON", "CON_.csv")],
)
def test_a_download_is_named_after_the_video(title, name):
    assert export(build("A ‹tree›.", video=Video(title)), "csv").file_name == name


def test_a_gap_that_lost_its_words_is_named():
    quiz = build("A ‹tree› and a ‹bird›.")
    [loss] = export(replace(quiz, gaps=quiz.gaps[:1], unanchored=quiz.gaps[1:]), "moodle").losses
    assert "“bird”" in loss


def test_an_unknown_format_is_refused_with_the_known_ones():
    with pytest.raises(QGenError, match=r"“odt”.*csv, xlsx"):
        export(awkward(), "odt")


def test_a_quiz_with_no_gaps_is_refused():
    with pytest.raises(QGenError, match="no gaps"):
        export(build("Nothing here."), "csv")


def test_exporting_loads_no_model_library():
    imports = ", ".join(f"qgen_core.exports.{format}" for format in FORMATS)
    code = f"import sys, {imports}; sys.exit(bool({{'torch', 'spacy', 'transformers'}} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)
