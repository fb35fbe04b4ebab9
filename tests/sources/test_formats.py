"""Each format as people and programs really write it."""

import contextlib
import html
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen_core.captions.cleaning import speech_only
from qgen_core.captions.timed_words import spoken_words
from qgen_core.errors import QGenError
from qgen_core.sources import read_file, read_text

ASS = "[Script Info]\n\n[Events]\nFormat: Layer, Start, End, Style, Name, ML, MR, MV, Effect, Text\n"
NAMESPACES = 'xmlns="http://www.w3.org/ns/ttml" xmlns:p="http://www.w3.org/ns/ttml#parameter"'
TTML = "<tt " + NAMESPACES + " {}><body>{}</body></tt>"


def words_of(captions):
    return spoken_words(captions.lines, speech_only("\n\n".join(cue.text for cue in captions.cues))[0])


def cues(text):
    return [(cue.text, cue.start, cue.end) for cue in read_text(text, "t").cues]


@pytest.mark.parametrize(
    "text",
    [
        "1\r0:0:1,5 --> 0:0:3,0\rWe left.\r\r2\r0:0:4,0 --> 0:0:6,0\rIt rained.",
        "1\n00:00:01,500-->00:00:03,000\nWe left.\n2\n00:00:04,000-->00:00:06,000\nIt rained.",
        "1\n\n00:00:01,500 –> 00:00:03,000\n\nWe left.\n\n\n2\n\n00:00:04,000 –> 00:00:06,000\n\nIt rained.",
        "2\n00:00:04:000 --> 00:00:06:000\nIt rained.\n\n1\n00:00:01:500 --> 00:00:03:000\nWe left.",
        "1\n00:00:01,500 --> 00:00:03,000 X1:1 X2:9\nWe left.\n \n"
        "2\n00:00:04,000 --> 00:00:06,000\nIt rained.",
        "1 00:00:01,500 --> 00:00:03,000 We left.\n2 00:00:04,000 --> 00:00:06,000 It rained.",
        "WEBVTT\n\nSTYLE\n::cue {}\n\na\n00:01.500 --> 00:03.000\n\nWe left.\n\nNOTE x\ny\n\n"
        "b\n00:04.000 --> 00:06.000 line:0\nIt rained.\n\n00:07.000 --> 00:0",
        "[00:01.500 --> 00:03.000]  We left.\n[00:04.000 --> 00:06.000]  It rained.",
        '<transcript><text start="1.5" dur="1.5">We left.</text>'
        '<text start="4" dur="2">It rained.</text></transcript>',
        '<timedtext><text t="1500" d="1500">We left.</text>'
        '<text t="4000" d="2000">It rained.</text></timedtext>',
        TTML.format(
            'p:tickRate="10"',
            '<div><p begin="15t" end="30t">We left.</p><p begin="4s" dur="2000ms">It rained.</p></div>',
        ),
        TTML.format(
            'p:frameRate="24"',
            '<p begin="00:00:01:12" end="72f">We left.</p><p begin="96f" end="0.1m">It rained.</p>',
        ),
        TTML.format(
            "",
            '<div begin="1s"><div><p begin="0.5s" end="2s">We\n  left.</p></div></div>'
            '<p><metadata>x</metadata><span begin="4s" end="6s">It rained.</span></p>',
        ),
        ASS + "Dialogue: 0,0:00:04.00,0:00:06.00,D,,0,0,0,,It\\hrained.{check this}\n"
        "Dialogue: 1,0:00:04.00,0:00:06.00,D,,0,0,0,,{\\blur2}It rained.\n"
        "Comment: 0,0:00:00.00,0:00:01.00,D,,0,0,0,,Not said\n"
        "Dialogue: 0,0:00:00.00,0:00:01.00,D,,0,0,0,,{\\p1}m 0 0 l 9 9{\\p0}\n"
        "Dialogue: 0,0:00:01.50,0:00:03.00,D,,0,0,0,,We left.",
    ],
)
def test_timed_formats_give_the_same_cues(text):
    assert cues(text) == [("We left.", 1.5, 3), ("It rained.", 4, 6)]


@pytest.mark.parametrize(
    "text",
    [
        "Transcript\n0:05\n5 seconds\nWe left at\n1:00\n1 minute\n4:30 today.\n"
        "1:10:00\n1 hour, 10 minutes\nIt rained.",
        "0:055 secondsWe left at\n1:001 minute4:30 today.\n1:10:001 hour, 10 minutesIt rained.",
        "[00:05] We left at\n[01:00] 4:30 today.\n[01:10:00] It rained.",
        "(00:05) We left at (01:00) 4:30 today. (1:10:00) It rained.",
        "00:00:05 Ana: We left at\n00:01:00 Ana: 4:30 today.\n01:10:00 Li Wei: It rained.",
        "Ana Diaz  0:05\nWe left at\n\nAna Diaz  1:00\n4:30 today.\n\n"
        "Speaker 2  1:10:00\nIt rained.\n\nTranscribed by https://otter.ai",
        "Ana: (00:05)\nWe left at\n\nAna: (01:00)\n4:30 today.\n\nBo: (01:10:00)\nIt rained.",
        "Ana (00:05): We left at\nAna (01:00): 4:30 today.\nBo (01:10:00): It rained.",
        "[Ana Diaz] 00:00:05\nWe left at\n\n[Ana Diaz] 00:01:00\n4:30 today.\n\n[Bo] 01:10:00\nIt rained.",
        "0:0:5.0 --> 0:0:9.0\nAna Diaz\nWe left at\n0:1:0.0 --> 0:1:3.0\nAna Diaz\n4:30 today.\n"
        "1:10:0.0 --> 1:10:2.0\nBo\nIt rained.",
    ],
)
def test_pasted_transcripts_keep_their_times_and_only_their_speech(text):
    captions = read_text(text, "t")
    assert [cue.start for cue in captions.cues] == [5, 60, 4200]
    assert " ".join(word.text for word in words_of(captions)) == "We left at 4:30 today. It rained."


def test_a_panels_chapter_titles_are_not_speech(sentences):
    text = "Intro\n0:00\nWe left\n0:02\nearly and\nThe Journey\n0:04\nit rained\n0:06\nall day."
    assert sentences(text) == ["We left early and it rained all day."]


def test_a_captions_second_line_is_not_taken_for_a_chapter(sentences):
    text = "0:00\nWe left\n0:02\nearly.\nShe gets up\n0:04\nat six\n0:06\nevery day."
    assert sentences(text) == ["We left early.", "She gets up at six every day."]


def test_wrapped_prose_is_joined_but_its_headings_are_not(sentences):
    text = (
        "A wet day\nMaria and her brother caught the early train from\nLondon and arrived at\n"
        "4:30 in the rain, looking for the office of a well-\nknown lawyer.\n\n• Take a coat\n• Take a hat"
    )
    assert sentences(text) == [
        "A wet day",
        "Maria and her brother caught the early train from London and arrived at 4:30 in the rain, "
        "looking for the office of a well-known lawyer.",
        "Take a coat",
        "Take a hat",
    ]


@pytest.mark.parametrize("turn", ["{}\n{}\n", "{}\n{}\n\n", "**{}:** {}\n\n", "**{}**: {}\n"])
def test_a_script_gives_only_what_its_speakers_say(turn, sentences):
    speech = ["Hello.", "Hi, Neil!", "Are you tired?", "Very.", "Me too.", "Sleep more."]
    names = ["Neil", "Sam", "Neil", "Sam", "Neil", "Ana Diaz"]
    assert sentences("".join(map(turn.format, names, speech))) == speech


def test_a_markdown_link_is_its_words(sentences):
    assert sentences("We read [the news](https://example.org/a) today.") == ["We read the news today."]


def test_youtube_xml_is_unescaped_twice_and_keeps_word_times():
    twice = '<text start="1">it&amp;#39;s &lt;font color="#CCC"&gt;Q&amp;amp;A&lt;/font&gt;</text>'
    assert read_text(f"<transcript>{twice}</transcript>", "t").cues[0].text == "it's Q&A"
    timed = (
        '<timedtext format="3"><body><p t="1000" d="900"><s>we</s><s t="400"> left</s></p></body></timedtext>'
    )
    assert read_text(timed, "t").cues[0].word_times == (1, 1.4)


def test_karaoke_syllables_make_whole_words():
    text = (
        ASS
        + r"Dialogue: 0,0:00:01.00,0:00:03.00,D,,0,0,0,,{\k20}Twin{\k30}kle {\kf40}lit{\k10}tle {\k50}star"
    )
    (cue,) = read_text(text, "t").cues
    assert (cue.text, cue.word_times) == ("Twinkle little star", (1, 1.5, 2))


@pytest.mark.parametrize(
    "text",
    [
        "If x < 5 and y > 3, stop.",
        "If a<b and c>d, stop.",
        "Use {curly braces} here.",
        "Go A --> B.",
        "R&D&not.",
        "4:30, 5:30 or 6.",
        "1.5 -> 2.5 is up.",
    ],
)
def test_what_only_looks_like_markup_stays(text, srt, sentences):
    assert sentences(srt(text)) == [text]


def test_captions_that_roll_without_word_times_say_each_line_once(srt, sentences):
    text = srt("We left.", "We left.\nGo on.", "Go on.\nGo on.", "Go on.\nIt rained.")
    assert sentences(text) == ["We left.", "Go on.", "Go on.", "It rained."]


def test_captions_that_grow_word_by_word_say_each_word_once(srt, sentences):
    assert sentences(srt("We", "We left", "We left early.", "It", "It rained.")) == [
        "We left early.",
        "It rained.",
    ]


def test_a_rolling_file_survives_an_editor_that_strips_spaces(sentences):
    text = Path(__file__).with_name("shapes").joinpath("youtube-rolling.vtt").read_text(encoding="utf-8")
    assert sentences(text.replace("\n \n", "\n\n")) == sentences(text)


def test_bilingual_subtitles_give_their_english(srt, sentences):
    assert sentences(srt("我们走了。\nWe left.", "下雨了。\nIt rained.")) == ["We left.", "It rained."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_usual_encodings_are_understood(encoding, srt):
    assert (
        read_file(srt("It’s £3 at the café.").encode(encoding), "a.srt").cues[0].text
        == "It’s £3 at the café."
    )


def test_spaces_and_colours_from_a_web_page_or_a_terminal_change_nothing(sentences):
    text = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ana>We\n\n00:02.000 --> 00:03.000\n<v\xa0Ana>\x1b[32mleft."
    assert sentences(text) == ["We left."]


def test_the_title_is_the_files_name():
    assert read_file(b"We left.", r"C:\Films\Dr. No.en-GB.srt").video.title == "Dr. No"


LINES = st.lists(
    st.sampled_from(["the", "café", "1984", "<", ">", "&", "Q&A", "it’s", "4:30", "NOTE"]), max_size=6
)


@given(st.lists(LINES.map(lambda words: " ".join(["the", *words])), min_size=1, max_size=5, unique=True))
def test_any_words_come_back_from_every_format(texts):
    texts = [f"{text} {n}x" for n, text in enumerate(texts)]
    escaped = list(enumerate(map(html.escape, texts)))
    files = [
        "WEBVTT\n\n" + "".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{text}\n\n" for n, text in escaped),
        "".join(f"0:00:0{n}.000,0:00:0{n + 1}.000\n{text}\n\n" for n, text in enumerate(texts)),
        ASS
        + "".join(f"Dialogue: 0,0:00:0{n}.00,0:00:0{n + 1}.00,,,0,0,0,,{t}\n" for n, t in enumerate(texts)),
        TTML.format("", "".join(f'<p begin="{n}s" dur="1s">{text}</p>' for n, text in escaped)),
        json.dumps(
            {
                "events": [
                    {"tStartMs": n * 1000, "dDurationMs": 1000, "segs": [{"utf8": t}]}
                    for n, t in enumerate(texts)
                ]
            }
        ),
    ]
    for file in files:
        assert cues(file) == [(text, n, n + 1) for n, text in enumerate(texts)]


@given(st.data())
def test_a_damaged_file_is_read_or_refused_in_plain_words(data):
    path = data.draw(st.sampled_from(sorted(Path(__file__).with_name("shapes").glob("[a-z]*.*"))))
    content = path.read_bytes()
    cut = data.draw(st.integers(0, len(content)))
    damaged = (
        content[:cut] + data.draw(st.binary(max_size=4)) + content[cut + data.draw(st.integers(0, 40)) :]
    )
    with contextlib.suppress(QGenError):
        for word in words_of(read_file(damaged, path.name)):
            assert word.timing is None or 0 <= word.timing.earliest <= word.timing.latest


def test_a_drill_is_not_taken_for_rolling_captions():
    lines = ["I like", "I like apples.", "We eat", "We eat bread."]
    drill = "\n".join(
        f"00:00:{3 * n:02},000 --> 00:00:{3 * n + 2:02},000\n{line}\n" for n, line in enumerate(lines)
    )
    assert [cue.text for cue in read_text(drill, "Drill").cues] == lines


def test_courseras_play_buttons_are_not_speech():
    button = "Play video starting at ::{0} and follow transcript0:{0}\n"
    pasted = f"{button.format(10)}Welcome to the course.\n{button.format(15)}We start with bread."
    assert [(cue.start, cue.text) for cue in read_text(pasted, "Course").cues] == [
        (10, "Welcome to the course."),
        (15, "We start with bread."),
    ]
