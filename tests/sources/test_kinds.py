"""More of the kinds in `inputs/`, and what must not be taken for them. `|` parts sentences."""

import json

import pytest

from qgen_core.captions.omissions import summary
from qgen_core.captions.sentences import build_transcript
from qgen_core.sources import read_file, read_text
from qgen_core.sources.blanks import HasGaps
from qgen_core.sources.titles import title_of
from qgen_core.wording import one_line

TWO = "We left early. | It rained all day."
WRAPPED = "The old ferry crossed the wide river twice a day until the new bridge\n"


def transcript(text, **options):
    return build_transcript(read_text(text, "t", **options))


def read(text, **options):
    return " | ".join(sentence.text for sentence in transcript(text, **options).sentences)


@pytest.mark.parametrize(
    "text",
    [
        "We left early.¹ It rained all day.²",
        "We left early [1]. It rained[note 2] all day.[a][3, 4]",
        "We left early.12 It rained all day.",
        "We left ear\u00ad\nly. It rain&shy;ed all\u2009day.",
        "We left early.\n\n- 2 -\n\nIt rained all day.\nAll rights reserved",
        "Source: www.example.org/a\nWe left early.\nAdvertisement\nIt rained all day.",
        "a) We left early.\nb) It rained all day.",
        "(1) We left early.\n\n(2) It rained all day.",
        "1.We left early.\n2.It rained all day.",
        "1. We left early. 2. It rained all day.",
        "We left early.\tWir sind früh gegangen.\nIt rained all day.\tEs hat den ganzen Tag geregnet.",
        "We left early. / Siamo partiti presto.\nIt rained all day. / Ha piovuto tutto il giorno.",
        "1\tWe left early.\n2\tIt rained all day.",
        "\uf0b7 We left early.\n\uf0b7 It rained all day.",
        "Tom:\tWe left early.\nAna:\tIt rained all day.",
        "old man: We left early.\nwoman on phone: It rained all day.",
        "We left early. 我们很早就走了。\nIt rained all day. 下了一整天的雨。",
        "We left early.\nNous sommes partis de bonne heure.\nIt rained all day.\nIl a plu toute la journée.",
        "Here you are:\n```srt\n1\n00:00:01,000 --> 00:00:02,000\n"
        "We left early.\nIt rained all day.\n```\nEnjoy!",
        "English;German\nWe left early.;Wir gingen früh.\nIt rained all day.;Es regnete.",
        '{"text": "We left early. It rained all day."}',
    ],
)
def test_only_the_text_is_kept(text):
    assert read(text) == TWO


SEGMENTS = [(1, 3, "We left early."), (4, 6, "It rained all day.")]


@pytest.mark.parametrize(
    "text",
    [
        "start\tend\ttext\n1000\t3000\tWe left early.\n4000\t6000\tIt rained all day.",
        "My film\n\nText;Start (s);End (s)\nWe left early.;1,0;3,0\n;;\nIt rained all day.;4,0;6,0",
        "1,00:00:01.000,00:00:03.000,Ana,We left early.\n2,00:00:04.000,00:00:06.000,Bo,It rained all day.",
        'sep=,\nMy film\n1000,"We left early."\n4000,"It rained all day."',
        "| Time | Text |\n|---|---|\n| 0:01 | We left early. |\n| 0:04 | It rained all day. |",
        "[ar:Ana]\n[offset:500]\n[00:01.50]We left early.\n[00:03.50]\n[00:04.50]It rained all day.",
        "{1}{1}25.000\n{25}{75}{y:i}We left|early.\n{100}{}It rained all day.",
        "00:00:01:We left|early.\n00:00:04:It rained all day.",
        "[1.00s -> 3.00s] We left early.\n[4.00s -> 6.00s] It rained all day.",
        "[10][30]We left early.\n[40][60]/It rained all day.",
        "<sami><body><sync start=1000><p class=KR>우리는 일찍 떠났다.<p class=EN>We left early."
        "<sync start=4000><p class=KR>하루 종일 비가 왔다.<p class=EN>It rained all day.",
        json.dumps(
            [{"text": text, "start": start, "duration": end - start} for start, end, text in SEGMENTS]
        ),
        json.dumps(
            {"text": "x", "chunks": [{"timestamp": times, "text": text} for *times, text in SEGMENTS]}
        ),
        json.dumps({"body": [{"from": start, "to": end, "content": text} for start, end, text in SEGMENTS]}),
        json.dumps(
            {
                "transcription": [
                    {"timestamps": {"from": f"00:00:0{start},000", "to": f"00:00:0{end},000"}, "text": text}
                    for start, end, text in SEGMENTS
                ]
            }
        ),
        "\n".join(json.dumps({"start": a * 1000, "end": b * 1000, "text": text}) for a, b, text in SEGMENTS),
    ],
)
def test_tables_lyrics_and_speech_tools_keep_their_times(text):
    found = [(sentence.text, sentence.start) for sentence in transcript(text).sentences]
    assert found == [("We left early.", 0.7), ("It rained all day.", 3.7)]


@pytest.mark.parametrize(
    "text",
    [
        "9:00 We meet at the station.\n10:15 The train leaves.\n12:30 We have lunch.",
        "The park covers 5 km² and opens at nine.\nVisit example.org or use Node.js there.",
        "Listen and repeat.\nListen and repeat.\nListen and repeat.\nNo, no, no, no, no!",
        "Are you tired?\nA little\nAre you hungry?\nNot yet\nCold?\nA little\nThirsty?\nNot yet",
        "In Paris we always said one thing.\nC'est la vie, mon ami.\nThen we went home.\nIt rained.",
        "1969, men walked on the moon.\n1989, the wall fell.",
        "The word for thanks is спасибо.\nThe word for friend is друг.",
    ],
)
def test_what_only_looks_like_clutter_stays(text):
    assert read(text) == text.replace("\n", " | ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Bees find their way home\nScientists were amazed.",
            "Bees find their way home | Scientists were amazed.",
        ),
        ("It is a long-\nterm plan for the environ-\nment.", "It is a long-term plan for the environment."),
        ("It needs pre- and post-war infor- mation.", "It needs pre- and post-war information."),
        (
            f"{WRAPPED}opened in the spring, when its owner sold it to a young couple visiting\nLondon.",
            f"{WRAPPED[:-1]} opened in the spring, when its owner sold it to a young couple visiting London.",
        ),
        (
            f"River Tales\n{WRAPPED}7\fRiver Tales\nopened in May.\n8",
            f"{WRAPPED[:-1]} opened in May.",
        ),
        ("Tom\nReady?\nAna\nYes\nTom\nCold?\nAna\nNo", "Ready? | Yes | Cold? | No"),
        (f"{WRAPPED}12\nopened in May.", f"{WRAPPED[:-1]} opened in May."),
        ("Tom   Hello.\nAna   Hi, Tom.\nTom   Ready?", "Hello. | Hi, Tom. | Ready?"),
    ],
)
def test_lines_are_joined_only_where_they_were_wrapped(text, expected):
    assert read(text) == expected


def test_a_tables_commas_stay_whether_quoted_or_not():
    assert read('start,text\n1,"Well,"\n2,we left, at last.,,') == "Well, we left, at last."


def test_the_teacher_can_say_that_each_line_is_a_sentence():
    text = "This is what I was looking for\nand here is another line."
    assert read(text) == text.replace("\n", " ")
    assert read(text, line_by_line=True) == text.replace("\n", " | ")


def test_a_short_line_of_bilingual_subtitles_is_told_by_its_place(srt):
    pairs = ["Wo ist der Bahnhof, bitte?\nWhere is the station, please?", "Anna!\nAnna!", "Nein.\nNo."]
    pairs += ["Ich weiß es leider nicht.\nI'm afraid I don't know.", "Taxi!\nTaxi!"]
    assert read(srt(*pairs)) == " | ".join(pair.split("\n")[1] for pair in pairs)


def test_a_sign_in_any_format_stays_out_of_the_sentence_round_it():
    cues = [("01", "03", "If we hurry, we can"), ("02", "05", "STAFF ONLY"), ("03", "05", "catch the bus.")]
    found = transcript("".join(f"00:00:{a},000 --> 00:00:{b},000\n{text}\n\n" for a, b, text in cues))
    assert [sentence.text for sentence in found.sentences] == ["If we hurry, we can catch the bus."]
    assert [(omission.kind, omission.text) for omission in found.left_out] == [("sign", "STAFF ONLY")]


def test_what_whisper_was_unsure_of_is_a_hole():
    said = [
        (" We left and", -0.2),
        (" the purple fridge", -1.4),
        (" came home.", -0.2),
        (" It rained.", -0.2),
    ]
    segments = [
        {"start": 20 * n, "end": 20 * n + 2, "text": text, "avg_logprob": confidence}
        for n, (text, confidence) in enumerate(said)
    ]
    found = transcript(json.dumps({"segments": segments}))
    assert [sentence.has_a_hole for sentence in found.sentences] == [True, True, False]
    assert [(each.kind, each.text, each.start) for each in found.left_out] == [
        ("unclear", "the purple fridge", 20)
    ]


def test_all_that_is_left_out_is_counted_and_named(srt):
    found = transcript(
        srt("ANA: We left. [door slams]", "BO: Why?", "go on and " * 5 + "stop.", "!?" * 15_000)
    )
    assert [sentence.text for sentence in found.sentences] == ["We left.", "Why?", "go on and stop."]
    assert summary(found.left_out) == "5 lines: speakers’ names, sounds, repeated words, strings of symbols"


def test_a_youtube_link_above_a_transcript_is_its_video():
    found = transcript("https://youtu.be/abcdefghijk\n0:00\nWe left early.\n0:04\nIt rained.")
    assert (found.video.url, len(found.sentences)) == ("https://youtu.be/abcdefghijk", 2)


def test_a_text_with_gaps_is_a_worksheet_but_a_line_for_ones_name_is_not():
    with pytest.raises(HasGaps):
        read("We ……… early.\nIt .......... all day.")
    assert read("Name: ________\n\nWe left early.\n__________\nIt rained all day.").endswith(TWO)


@pytest.mark.parametrize(
    "text", ["We are a 👩‍👩‍👧 from 🏴󠁧󠁢󠁷󠁬󠁳󠁿.", "They write it as می‌خواهم in the north of the country."]
)
def test_joiners_that_mean_something_stay(text):
    assert read(text) == one_line(f"\u200d{text}") == text


@pytest.mark.parametrize(
    "text", ["A naïve café.", "It’s £3 – “cheap”…", "Señor Müller paid €5.", "It is 20°C, ½ ok."]
)
def test_short_windows_files_stay_right(text):
    assert read_file(text.encode("cp1252"), "a.txt").cues[0].text == text


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("how_to_bake_bread.en-US.vtt", "How to bake bread"),
        ("The.Big.Night.2019.1080p.BluRay.x264-GRP.eng.srt", "The Big Night 2019"),
        ("Why we sleep [dQw4w9WgXcQ].en.vtt", "Why we sleep"),
        ("[English (auto-generated)] Mr. Bean [DownSub.com].srt", "Mr. Bean"),
        ("my%20talk (1).mp3", "My talk"),
        ("unit-3.2-well-known.docx", "Unit 3.2 well known"),
        ("iPhone tips - part 2.txt", "iPhone tips - part 2"),
        (".srt", ".srt"),
    ],
)
def test_a_files_name_becomes_a_title(name, title):
    assert title_of(name) == title
