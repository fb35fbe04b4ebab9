"""A teacher's four questions about how hard a video and its quiz are."""

from collections import Counter

import streamlit as st

from pages.parts import charts, details, settings, words
from pages.parts.session import finished_quiz, review, signed_in_teacher
from pages.parts.text import plain
from qgen_core.difficulty import insights
from qgen_core.difficulty.rating import rate, speech_rate
from qgen_core.records import Quiz, level_band, level_number
from qgen_core.wording import clock, counted

FAST_SPEECH = 185  # words a minute
VERDICTS = (
    "**Yes.** Its sentences are within reach of a class at {level}.",
    "**With some help.** It is a step above {level}: teach the key words, and pause at the hard stretches.",
    "**It will be hard.** It is well above {level}: choose an easier part of it, or another video.",
)


def can_they_follow(quiz: Quiz, profile: insights.Profile) -> None:
    level = quiz.settings.level
    shares = insights.word_shares(profile)
    known = sum(share for band, share in shares.items() if not insights.is_above(level_number(band), level))
    steps_above = level_number(level_band(profile.level)) - level_number(level)
    pace = speech_rate(quiz.transcript.sentences)
    st.header("Can my class follow this video?", anchor=False)
    verdict = VERDICTS[min(max(steps_above, 0), 2)].format(level=level)
    st.write(f"{verdict} The speech is fast: try 0.75× speed." if pace and pace > FAST_SPEECH else verdict)
    with st.container(horizontal=True):
        st.metric("Level of the video", level_band(profile.level))
        st.metric(f"Words up to {level}", f"{known:.0%}")
        st.metric("Words a minute", round(pace) if pace else "Unknown")
    charts.show(charts.words_by_level(shares, level), f"{known:.0%} of the words are {level} or easier")
    st.caption(
        "QGen judged the text and its pace, not the sound itself. Listen for accents, noise and music."
    )


def is_it_balanced(quiz: Quiz, gaps: charts.RatedGaps) -> None:
    level = quiz.settings.level
    st.header("Is this quiz balanced?", anchor=False)
    if gaps:
        steps = Counter(level_number(rating.band) - level_number(level) for _, rating in gaps)
        below, above = (sum(count for step, count in steps.items() if step * side > 0) for side in (-1, 1))
        summary = (
            f"Of {counted(len(gaps), 'gap')}: {below} below {level}, {steps[0]} at {level} and {above} above."
        )
        st.write(f"{summary} Click a gap to open it.")
        charts.show(charts.spread(gaps, level), summary, lambda gap: review(quiz.id, gap=gap))
    settings.challenge_control(quiz.settings)
    st.caption("This swaps only the suggestions. The gaps that you accepted or added stay.")


def hard_stretches(quiz: Quiz, profile: insights.Profile, gaps: charts.RatedGaps) -> None:
    level, sentences = quiz.settings.level, quiz.transcript.sentences
    stretches = insights.hard_stretches(profile.sentence_levels, level)
    st.header("Where are the hard stretches?", anchor=False)
    figure = charts.timeline(quiz.transcript, profile.sentence_levels, stretches, gaps, level)
    charts.show(figure, "The level of the text and gaps, start to end", lambda gap: review(quiz.id, gap=gap))
    if not stretches:
        st.write(f"No stretch of the text is clearly above {level}.")
    for stretch in stretches:
        first, last = sentences[stretch.first], sentences[stretch.last]
        where = f"Sentences {stretch.first + 1}–{stretch.last + 1}"
        if first.start is not None and last.end is not None:
            where = f"{clock(first.start)}–{clock(last.end)}"
        st.markdown(f"**{plain(where)}** ({level_band(stretch.level)}), from “{plain(first.text)}”")


teacher = signed_in_teacher()
quiz = finished_quiz(teacher)
details.heading(quiz)
settings.apply_changes(teacher, quiz)
with st.spinner("Reading the whole transcript…"):
    quiz = teacher.quizzes.describe(quiz.id)
    profile = teacher.quizzes.profile(quiz)
rated = [(gap, rating) for gap in quiz.gaps if (rating := rate(quiz, gap))]

left, right = st.columns(2, border=True)
with left:
    can_they_follow(quiz, profile)
with right:
    is_it_balanced(quiz, rated)
with st.container(border=True):
    hard_stretches(quiz, profile, rated)
with st.container(border=True):
    words.to_teach(teacher, quiz)
