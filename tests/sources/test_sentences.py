"""Cleaning, and where sentences end. In the cases, `/` parts cues and `|` parts sentences."""

import pytest

from qgen_core.captions.sentences import build_transcript, split_prose
from qgen_core.records import Cue, Video
from qgen_core.sources import Captions


@pytest.fixture
def read(srt, sentences):
    return lambda cues: " | ".join(sentences(srt(*cues.split(" / "))))


def transcript(*cues):
    return build_transcript(Captions(Video("t"), cues)).sentences


@pytest.mark.parametrize(
    "cues",
    [
        "(upbeat music) / We left. / (Applause)",
        "(SIGHS) We (laughs) left [inaudible].",
        "(tires screech) / (softly) We left. (Laughter)",
        "[a door slams\nin the distance] / *coughs* We *left*. <inaudible>",
        "♪ gentle music ♪ / We left. / Subtitles by the Amara.org community",
        "Translator: Ana Diaz\nReviewer: Bo Li / We left.",
        "MAN 2 (V.O.): We left.",
        "- [Narrator] We left.",
        ">> Dr. Ana van Dijk: We left.",
        "Speaker 1:\nWe left.",
        "JOHN:We left.",
        "(Video) Man: We left.",
        "[Ana]: We left.",
        "Downloaded from\nYTS.MX / We left. / Become a member\nto remove ads from www.OpenSubtitles.org",
        "Don Brown: We left.",
        "MR. DAY: We left.",
        "SO-YEON: We / SO-YEON: left.",
        "(Laughter) (Applause) / We (applause) left. / (♪♪)",
        "(to Tom) We left.",
        "(V.O.) We left. / (01:15)",
    ],
)
def test_labels_are_not_speech(read, cues):
    assert read(cues) == "We left."


@pytest.mark.parametrize(
    "text",
    [
        "Remember: Nobody left.",
        "WARNING: the oven is hot.",
        "Step 2: Mix it.",
        "Don't: Leave it open.",
        "Here's The Thing: We left.",
        "Photosynthesis: the way that plants eat.",
        "Photosynthesis: Plants eat light.",
        "The agency (NASA) left.",
        "We left (which was a shame) at six.",
        "Bring an instrument (like a bell).",
        "(I never liked the music.)",
        "Read x[0] and f(x) to the student(s).",
        "Mother said: Go home.",
        "[I will never tell you.]",
        "-5 degrees is cold.",
        "Read John (3:16) again.",
        "(as always) we left.",
        "So 2 * 3 * 4 is 24.",
    ],
)
def test_speech_that_looks_like_a_label_stays(read, text):
    assert read(text) == text


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        ("Ana: We left / Bo: Why? Ana: It rained.", "We left | Why? | It rained."),
        ("<v Ana>We left / <v Ana>early / <v Bo>and why?", "We left early | and why?"),
        ("- We left\n- Maria stayed.", "We left | Maria stayed."),
        (
            "DOORBELL RINGS / Who is that at the door so early? / HE LAUGHS\nIt's only me, your brother. / "
            "APPLAUSE / SHE SIGHS Oh, well, you had better come in.",
            "Who is that at the door so early? | It's only me, your brother. | "
            "Oh, well, you had better come in.",
        ),
        (
            "Then he shouted at the top of his voice. / STOP THAT NOISE\nAT ONCE! / The word is\nMUSIC",
            "Then he shouted at the top of his voice. | STOP THAT NOISE AT ONCE! | The word is MUSIC",
        ),
        ("What the [&nbsp;__&nbsp;] is that [ __ ]?", "What the **** is that ****?"),
        (
            "Positive: I work. / Negative: I don't. / Positive: She works. / Monday: We swim.",
            "Positive: I work. | Negative: I don't. | Positive: She works. | Monday: We swim.",
        ),
        ("I think . . . we left . . . / . . . because it rained.", "I think... we left because it rained."),
        ("ana: Hello. / Bo's iPhone: Hi. / ana: Ready? / Bo's iPhone: Yes.", "Hello. | Hi. | Ready? | Yes."),
        ("-Ready? -Yes.", "Ready? | Yes."),
        ("We flew to\nParis: It was lovely.", "We flew to Paris: It was lovely."),
        ("We left... / ...because it rained.", "We left because it rained."),
        ("It's not tea... / ...it's soup.", "It's not tea... it's soup."),
        ("We left... / Nobody cared.", "We left... | Nobody cared."),
        ("Lesson Seven / In this lesson we meet / Maria.", "Lesson Seven | In this lesson we meet Maria."),
        ("We heard / The Beatles play.", "We heard The Beatles play."),
        (
            "♪ Row your boat\ndown the stream ♪ / ♪ Life is a dream ♪",
            "Row your boat down the stream | Life is a dream",
        ),
        (
            "We sail at dawn / I miss my home / Rivers run deep",
            "We sail at dawn | I miss my home | Rivers run deep",
        ),
        ("It was / transcribed by monks.", "It was transcribed by monks."),
        ("We are late. / (Come on) / (goes out) / Hurry.", "We are late. | (Come on) | Hurry."),
        ("(Don't stop) / (Let's go) / (hold music) / Run.", "(Don't stop) | (Let's go) | Run."),
        ("Is it on? (yes) Good.", "Is it on? | (yes) | Good."),
        ("But I was-- / Stop.", "But I was-- | Stop."),
        ("we left at six. it was dark. / nobody cared.", "we left at six. | it was dark. | nobody cared."),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(read, cues, expected):
    assert read(cues) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Mr. J. K. Smith joined the U.S. Army. | He left at 5 p.m. | Nobody cared.",
        "We live in the U.S. | It is big. | See No. 5 on St. Mary St. | No. | Never.",
        "“Why?” she asked. | “Because.” | So did I. | Maria took 3.5 kg, e.g. Rice.",
    ],
)
def test_abbreviations_and_quotations_do_not_end_sentences(text):
    assert " | ".join(split_prose(text.replace(" | ", " "))) == text


def test_a_long_silence_ends_a_sentence():
    found = transcript(Cue("We left", 0, 2), Cue("early.", 3, 4), Cue("Paris", 5, 6), Cue("at last.", 30, 32))
    assert [sentence.text for sentence in found] == ["We left early.", "Paris", "at last."]


def test_an_overlong_sentence_is_cut_at_a_clause(sentences):
    first = (
        "We packed "
        + "bread, cheese and apples, figs, ham and cake, " * 2
        + "more bread, more ham, and a flask of tea,"
    )
    second = "but we never opened it once during the whole of that long, wet and miserable journey."
    assert sentences(f"{first} {second}") == [first, second]


def test_a_raw_stretch_is_punctuated_and_the_rest_left_alone(srt, sentences):
    raw = "we went to the market and bought some bread it was very cold so we came home early what did you do"
    sound = [f"Bus {number} IS here." for number in range(6)]
    found = sentences(srt(*sound, raw, raw, raw))
    assert found[:6] == sound
    assert len(found) > 9
    assert found[6].startswith("We went")


def test_word_times_follow_their_words_through_cleaning():
    (sentence,) = transcript(Cue("[Music] ANA: We left.", 0, 9, (0, 4, 5, 6)))
    assert (sentence.start, sentence.word_times, sentence.end) == (4.7, (5, 6), 8)


def test_a_clip_is_padded_but_never_starts_before_the_video():
    assert [(s.start, s.end) for s in transcript(Cue("We left.", 0.1, 2), Cue("Why?", 4, 5))] == [
        (0, 2.5),
        (3.7, 5.5),
    ]


@pytest.mark.parametrize(
    ("cues", "holes"),
    [
        (["We [inaudible] at six. It rained."], [True, False]),
        (["We left (unintelligible 00:12)", "at six."], [True]),
        (["We left [INAUDIBLE]. It rained."], [True, False]),
        (["We left. [inaudible]", "It rained."], [False, False]),
        (["We [laughs] left."], [False]),
    ],
)
def test_a_sentence_remembers_that_words_are_missing_from_it(cues, holes):
    found = transcript(*map(Cue, cues))
    assert [sentence.has_a_hole for sentence in found] == holes
    assert all(sentence.text.replace(" ", "").rstrip(".").isalpha() for sentence in found)
