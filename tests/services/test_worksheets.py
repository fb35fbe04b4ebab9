import io
import json

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen_core import exports
from qgen_core.errors import QGenError
from qgen_core.records import (
    FORMS,
    LEVELS,
    PURPOSES,
    Description,
    Estimate,
    Gap,
    Pair,
    Quiz,
    Sentence,
    Settings,
    Transcript,
    Video,
)
from qgen_core.services import worksheets
from qgen_core.services.worksheets import jsonl

LINES = (
    '{"text": "She gave up.", "gaps": [[4, 11]]}\n{"text": "A café\u2028here.", "gaps": [[2, 6]], "id": 7}\n'
)


def read(data, name="old"):
    pairs = worksheets.read(data.encode() if isinstance(data, str) else data, name, "grammar", None).pairs
    return [(pair.text, *(pair.text[start:end] for start, end in pair.gaps)) for pair in pairs]


@pytest.mark.parametrize(
    "data",
    [
        LINES,
        LINES.rstrip(),
        LINES.encode("utf-8-sig"),
        LINES.replace("\n", "\r\n").encode("utf-16"),
        "\n" + LINES.replace("\n", " \n\n"),
        LINES.replace("\n{", "\n\ufeff{"),
        LINES.replace('"gaps"', '"level": "b1", "before": null, "Gaps"'),
    ],
)
def test_jsonl_is_read_however_it_was_saved(data):
    assert read(data) == [("She gave up.", "gave up"), ("A café\u2028here.", "café")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "Hi", "gaps": [[0, 9]]}', r"\[0, 9\] marks no words in \"Hi\""),
        ('{"text": "Hi", "gaps": [0, 2]}', r'"gaps" must be a list of .*, not \[0, 2\]'),
        ('{"text": "Hi", "level": "D1"}', "“D1” is not a level"),
        ('{"text": "Hi", "weight": NaN}', '"weight" must be a number from 0 up, not nan'),
        ('{"text": 5}', '"text" must be text, not 5'),
        ('{"sentence": "Hi"}', 'there is no "text"'),
        ('{"text": "Hi", ', "is not a JSON object"),
        ('{"text": "\\ud83d"}', "half of a character"),
    ],
)
def test_a_bad_jsonl_line_is_named_with_its_value(line, message):
    with pytest.raises(QGenError, match=f"^old, line 4: .*{message}") as refusal:
        read(f"{LINES}\n{line}")
    str(refusal.value).encode()


@given(
    st.text(),
    st.text(),
    st.sampled_from(PURPOSES),
    st.sampled_from((None, *LEVELS)),
    st.floats(0, 5),
    st.booleans(),
)
def test_any_pair_comes_back_from_jsonl_unchanged(rest, context, purpose, level, weight, complete):
    pairs = [Pair(f"a b {rest}", ((0, 1),), ((2, 3),), context, rest, purpose, level, weight, complete)] * 2
    assert worksheets.read(jsonl.write_pairs(pairs), "pairs.jsonl", "grammar", None).pairs == pairs


@given(
    st.dictionaries(
        st.sampled_from(list(Pair.__dataclass_fields__)),
        st.recursive(st.integers() | st.floats() | st.text(), st.lists),
    )
)
def test_any_json_line_is_a_pair_or_a_plain_refusal(fields):
    try:
        assert len(jsonl.read_pairs(json.dumps(fields), "any")) == 1
    except QGenError as error:
        assert str(error).startswith("any, line 1: ")


def test_starred_text_is_read_as_teachers_type_it():
    text = (
        "Unit 3\r\n\r\n1. She *gave up*. Nobody knew why. Mr. Lee **asked** at *10:30*.\r\n"
        "* What * colour/color:a tip * is the\r\nlittle *café*?\r\n*****\r\n"
    )
    assert read(text.encode("cp1252")) == [
        ("She gave up.", "gave up"),
        ("Mr. Lee asked at 10:30.", "asked", "10:30"),
        ("What colour is the little café?", "colour", "café"),
    ]
    assert worksheets.read(text.encode(), "old", "grammar", "A2").pairs[0] == Pair(
        "She gave up.", ((4, 11),), (), "Unit 3", "Nobody knew why.", "grammar", "A2"
    )


def test_a_word_document_is_read_with_its_tables():
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph("She *gave up*.")
    document.add_table(1, 1).cell(0, 0).text = "He *went* on."
    document.save(file)
    assert read(file.getvalue()) == [("She gave up.", "gave up"), ("He went on.", "went")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("One *gap*.\nShe *gave up.", "line 2: a star has no partner"),
        ("Nothing is starred.", "no gaps to learn from"),
        ("", "no gaps to learn from"),
        ("question,answer,sentence\nA _____.,cat,A dog.", "line 2: the answer “cat” does not fill"),
        (b"PK\x03\x04 broken", "damaged"),
    ],
)
def test_a_worksheet_that_cannot_be_read_says_why(data, message):
    with pytest.raises(QGenError, match=message):
        read(data)


def as_csv(text, spans):
    gaps = tuple(Gap(f"g{start}", "s1", start, end, text[start:end]) for start, end in spans)
    return exports.export(Quiz(Transcript(Video("Title"), (Sentence("s1", text),)), gaps=gaps), "csv").data


@given(
    st.lists(st.tuples(st.sampled_from(["a", "a a", "=1", '"é",', "b;c", "it's"]), st.booleans()), max_size=6)
)
def test_our_own_csv_gives_back_its_gaps(words):
    text, spans = "", []
    for word, blanked in [*words, ("a", True)]:
        spans += [(len(text), len(text) + len(word))] * blanked
        text += f"{word} "
    pairs = worksheets.read(as_csv(text.strip(), spans), "quiz.csv", "grammar", None).pairs
    assert pairs == [Pair(text.strip(), tuple(spans), purpose="grammar")]


def test_our_csv_is_read_after_a_european_excel_has_saved_it():
    saved = "My quiz;;\r\nNumber;Question ;Answer\r\n1;Tea, _____ or café?;milk\r\n;;\r\n".encode("cp1252")
    assert read(saved) == [("Tea, milk or café?", "milk")]


@pytest.mark.parametrize(
    "text",
    [
        "# Unit *3*\n**Exercise 1** Do it.\nUse the **past**.\n"
        "**1.** She *gave up* it.\n**2.** We *ran* home.",
        "**Verbs**\n\n**Note:** be quick.\nShe **gave up** it.\nWe **ran** home.",
        "She (1) *gave up* it. (give up)\nA: We (run) *ran* home.",
        "<h2>Verbs</h2><ol>\n<li>She <b>gave up</b> it.</li>\n<li>We&nbsp;<u>ran</u> home.</li></ol>",
        "She {1:SHORTANSWER:=gave up~=quit} it.\nWe {~run =ran ~runs} home.",
        "<html><title>A *b*</title><table><tr><td><p>She *gave up* it.</p><p>We *ran* home.</td></html>",
        "1. She ____ it.\n2. We ____ home.\nKey\n1. She gave up it.\n2. We ran home.",
        "1. ___ It rained.\n2. It was cold. ___\n3. She ___ it.\n4. We ___ home.\n"
        "Key\n1. 2\n2. F\n3. gave up\n4. ran",
        "Q1: She _gave up_ it.\nQ2: We __ran__ home.",
        "She [gave up] it.\nWe [ran] home.",
        "She (1) ........ it. We (2) ……… (run) home.\n\nANSWERS: 1. gave up, 2. ran",
        "She ___1___ it. We 2._____ home.\n\nKey\n1 gave up/quit   2 ran",
        "Ex. A\n1. She g_____ it.\nEx. B\n1. We _ _ _ home.\n"
        "Answer Key\nExercise A\n1) gave up\nExercise B\n1) ran",
        "a) She ____ it.\nb) We ____ home.\nAnswers\na) gave up\nb) ran",
        "She ____ it.\nWe ____ home.\nAnswers:\ngave up, ran",
        "1. She ____ it.\na) gave up b) gave in\n2. We ____ home. a) run b) ran\nKey\n1. a\n2. B",
        "She ____ it. → gave up\nWe ____ home.\nAnswer: ran",
        "1\tShe ____ it.\tgave up\tunit 3\nran\tWe ____ home.",
        "She ____ it.,gave up\nWe ____ home.,ran",
    ],
)
def test_each_way_of_setting_out_a_worksheet_gives_the_same_gaps(text):
    assert read(text) == [("She gave up it.", "gave up"), ("We ran home.", "ran")]


def test_blanks_that_share_an_entry_are_filled_and_those_without_one_are_named():
    text = "1. ____ you ever ____ one?\n2. We ____ home.\n3. It is ____ o'clock.\nKey\n1. Have, seen\n3. 4"
    assert read(text) == [("Have you ever seen one?", "Have", "seen"), ("It is 4 o'clock.", "4")]
    assert "We _____ home." in worksheets.read(text.encode(), "old", "grammar", None).notes[0]
    with pytest.raises(QGenError, match="no answers"):
        read("We ____ home.")


@pytest.mark.parametrize("format", ["docx", "xlsx", "pdf"])
@pytest.mark.parametrize(("purpose", "form"), list(zip(PURPOSES * 2, FORMS, strict=False)))
def test_our_own_sheets_give_back_their_gaps(format, purpose, form):
    sentences = (Sentence("s1", "She gave up, at last.", 1, 3), Sentence("s2", "We ran 2 miles.", 4, 6))
    described = Description(Estimate(3, 3, 3, 0.5), ("went",), distractors=("x", "y", "z"), base_form="run")
    gaps = (Gap("a", "s1", 4, 11, "gave up"), Gap("b", "s2", 3, 6, "ran", description=described))
    quiz = Quiz(Transcript(Video("Title"), sentences), Settings(purpose, chosen_form=form), gaps)
    expected = [("She gave up, at last.", "gave up"), ("We ran 2 miles.", "ran")]
    assert read(exports.export(quiz, format).data) == expected


@pytest.mark.parametrize(
    "line", ['{{"text": "a {}", "gaps": [[0, 1]]}}', "*a* b {}", "question,answer\n___ {},a"]
)
def test_a_page_given_as_one_sentence_is_refused(line):
    with pytest.raises(QGenError, match="the limit is 2,000"):
        read(line.format("word " * 3800))


def test_many_paragraphs_given_as_sentences_are_refused():
    with pytest.raises(QGenError, match="40 whole paragraphs"):
        read(f"A *cat* {'word ' * 300}\n" * 40)
