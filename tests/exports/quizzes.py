"""Quizzes built by hand, with each gap between ‹ and ›."""

import re
from dataclasses import replace

from qgen_core.records import (
    Description,
    Estimate,
    Gap,
    Licence,
    OwnQuestion,
    Quiz,
    Sentence,
    Settings,
    Shelved,
    Stage,
    Transcript,
    Video,
    WordToLearn,
)

VIDEO = Video(
    title='=Tom & "Jerry" <b>:: {1} */ naïve</b>',
    author="Zoë O'Neill </script>",
    url="https://www.youtube.com/watch?v=abcdefghijk",
    licence=Licence("CC BY-SA 4.0", "open", "https://creativecommons.org/licenses/by-sa/4.0/"),
)
FILLERS = """
apple bridge candle desert engine forest garden harbour island jacket kettle ladder mirror needle
orange pencil rabbit saddle ticket valley window anchor basket castle dragon feather guitar hammer insect"""
AWKWARD = [
    "She ‹gave up› smoking.",
    "I ‹don't› like the ‹colour›.",
    "We went to the shop and then to ‹the› bank.",
    "Signs like & < > * / : { } ~ # :: make ‹trouble› in {1:SA:=x} or {{c1::x}} or [b1] or [sound:x.mp3].",
    "=SUM(A1) is a ‹formula›.",
    "- Meet me at the ‹café›, Zoë.",
    "Never type </script><script>document.title='broken'</script> in a ‹comment›.",
    "A sentence with no gap stays in the transcript.",
    "The firm's ‹R&D› costs ‹21› pounds.",
    "Her password was ‹=a<b>~c#{d}›.",
    *(f"Sentence {number} is about one ‹{word}› only." for number, word in enumerate(FILLERS.split())),
]


def build(*marked, video=VIDEO, timed=True, **settings):
    sentences, gaps = [], []
    for number, text in enumerate(marked):
        times = (number * 4 + 0.5, number * 4 + 3.5) if timed else ()
        sentence = Sentence(f"s{number + 1}", re.sub("[‹›]", "", text), *times)
        sentences.append(sentence)
        for earlier, match in enumerate(re.finditer("‹(.*?)›", text, re.DOTALL)):
            start = match.start() - 2 * earlier
            gap = Gap(f"g{len(gaps) + 1}", sentence.id, start, start + len(match[1]), match[1])
            said = Description(Estimate(3, 3, 3, 0.5), distractors=("wrong", "=odd", "<i>&}"))
            gaps.append(replace(gap, description=said))
    return Quiz(
        Transcript(video, tuple(sentences)), Settings(**{"chosen_form": "typed", **settings}), tuple(gaps)
    )


def awkward(**settings):
    return build(*AWKWARD, **settings)


def with_first_gap(quiz, **changes):
    """Each change goes to the gap or to its description, whichever has that field."""
    said = {name: changes.pop(name) for name in Description.__annotations__ if name in changes}
    changes = {"description": replace(quiz.gaps[0].description, **said), **changes}
    return replace(quiz, gaps=(replace(quiz.gaps[0], **changes), *quiz.gaps[1:]))


def lesson(video=VIDEO):
    """One part of each kind. The listening part is open, and has the first two gaps."""
    quiz = build(
        "Ann opened a ‹bakery› in town.",
        "The bakery was small.",
        "Everyone ‹loved› it.",
        "Then came a flood.",
        "She has been ‹in› Rome since.",
        "Now she sells flowers.",
        video=video,
        purpose="listening",
    )
    words = (
        WordToLearn("flood", "noun", "too much water"),
        WordToLearn("sell", "verb", "give for money", "vender"),
    )
    questions = (
        OwnQuestion("Who opened it?", "Ann", ("Bob", "Cy")),
        OwnQuestion("Why did she go?", "The flood."),
    )
    stages = (
        Stage("words", "words", "Before watching", words=words),
        Stage("story", "story", "First viewing", sentence_ids=("s6", "s2", "s4")),
        Stage("heard", "gaps", "Listening"),
        Stage("focus", "gaps", "Language focus", shelved=Shelved(Settings("grammar"), quiz.gaps[2:])),
        Stage("own", "questions", "Questions", instructions="Talk in pairs.", questions=questions),
    )
    return replace(quiz, gaps=quiz.gaps[:2], stages=stages)
