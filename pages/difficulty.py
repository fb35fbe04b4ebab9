"""A teacher's questions about how hard a video and its quiz are."""

from collections import Counter
from dataclasses import replace

import streamlit as st

from pages.parts import charts, details, settings, words
from pages.parts.session import finished_quiz, review, signed_in_teacher
from pages.parts.text import plain
from qgen_core.difficulty import insights
from qgen_core.difficulty.changes import what_was_swapped
from qgen_core.difficulty.rating import ratings, speech_rate
from qgen_core.records import Quiz, Transcript, level_band, level_number
from qgen_core.services import Teacher
from qgen_core.wording import clock, counted

FAST_SPEECH = 185  # words a minute
VERDICTS = (
    "**Yes.** Its sentences are within reach of a class at {level}.",
    "**With some help.** It is a step above {level}: teach the key words, and pause at the hard stretches.",
    "**It will be hard.** It is well above {level}: choose an easier part of it, or another video.",
)


def can_they_follow(quiz: Quiz, part: Transcript, profile: insights.Profile) -> None:
    level = quiz.settings.level
    shares = insights.word_shares(profile)
    known = sum(share for band, share in shares.items() if not insights.is_above(level_number(band), level))
    steps_above = insights.steps_above(profile.level, level)
    pace = speech_rate(part.sentences)
    st.header("Can my class follow this video?", anchor=False)
    verdict = VERDICTS[min(max(steps_above, 0), 2)].format(level=level)
    st.write(f"{verdict} The speech is fast: try 0.75× speed." if pace and pace > FAST_SPEECH else verdict)
    with st.container(horizontal=True):
        st.metric(
            "Level of this part" if quiz.settings.time_range else "Level of the video",
            level_band(profile.level),
        )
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
        steps = Counter(level_number(rating.band) - level_number(level) for *_, rating in gaps)
        below, above = (sum(count for step, count in steps.items() if step * side > 0) for side in (-1, 1))
        summary = (
            f"Of {counted(len(gaps), 'gap')}: {below} below {level}, {steps[0]} at {level} and {above} above."
        )
        st.write(f"{summary} Click a gap to open it.")
        charts.show(charts.spread(gaps, level), summary, lambda gap: review(quiz.id, gap=gap))
    settings.challenge_control(quiz.settings)
    shown_for, swapped = st.session_state.get("swapped", (None, ""))
    if shown_for == (quiz.id, quiz.settings):
        st.info(plain(swapped), icon=":material/swap_horiz:")
    st.caption("This swaps only the suggestions. The gaps that you accepted or added stay.")


def gap_by_gap(teacher: Teacher, quiz: Quiz, gaps: charts.RatedGaps) -> None:
    st.header("How hard is each gap?", anchor=False)
    table = {
        "Gap": [plain(f"{number}. {gap.answer}") for number, gap, _ in gaps],
        "Level": [rating.band for *_, rating in gaps],
        "Why": [plain(", ".join(rating.reasons)) for *_, rating in gaps],
    }
    classes = sorted(teacher.classes.all(), key=lambda each: each.level != quiz.settings.level)
    names = {each.id: each.name for each in classes}
    class_id = st.selectbox("Class", names, format_func=names.__getitem__, width=240) if names else None
    if class_id and (forecasts := teacher.forecasts.for_levels(class_id, [r.level for *_, r in gaps])):
        table["Who will get it"] = [str(forecast).capitalize() for forecast in forecasts]
    else:
        st.caption("Add a class and its students under Classes, to see how many of them will get each gap.")
    st.table(table, border="horizontal")


def hard_stretches(quiz: Quiz, part: Transcript, profile: insights.Profile, gaps: charts.RatedGaps) -> None:
    level, sentences = quiz.settings.level, part.sentences
    stretches = insights.hard_stretches(profile.sentence_levels, level)
    st.header("Where are the hard stretches?", anchor=False)
    within = [each for each in gaps if each.gap.sentence_id in part.positions]
    figure = charts.timeline(part, profile.sentence_levels, stretches, within, level)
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
before = finished_quiz(teacher)
with st.container(horizontal=True, vertical_alignment="center"):
    details.heading(before)
    part_control = st.container(width=360)
settings.apply_changes(teacher, before)
with st.spinner("Reading the whole transcript…"):
    quiz = teacher.quizzes.describe(before.id)
    if quiz.settings.challenge != before.settings.challenge:
        st.session_state.swapped = (quiz.id, quiz.settings), what_was_swapped(before, quiz)
    with part_control:
        settings.time_range_control(quiz)
    part = quiz.part
    profile = teacher.quizzes.profile(quiz) if part.sentences else None
if not profile:
    st.info("Nothing is said in this part of the video. Choose a longer part.")
    st.stop()
rated = ratings(quiz)

left, right = st.columns(2, border=True)
with left:
    can_they_follow(quiz, part, profile)
with right:
    is_it_balanced(quiz, rated)
with st.container(border=True):
    hard_stretches(quiz, part, profile, rated)
if rated:
    with st.container(border=True):
        gap_by_gap(teacher, quiz, rated)
with st.container(border=True):
    words.to_teach(teacher, replace(quiz, transcript=part))
