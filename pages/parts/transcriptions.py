"""Transcriptions under way, and how they ended. Only this part redraws, so nothing being typed is lost."""

import streamlit as st

from pages.parts import intake, jobs
from pages.parts.session import review
from pages.parts.text import plain, problems_shown
from qgen_core.services import Teacher
from qgen_core.store.jobs import Job


def show(teacher: Teacher) -> None:
    is_busy = bool(teacher.jobs.active("transcribe"))
    with st.container():
        st.fragment(_each, run_every=1 if is_busy else None)(teacher)


def _each(teacher: Teacher) -> None:
    for job in teacher.sources.transcriptions():
        if job.active:
            jobs.progress(teacher, job, f"Transcribing “{job.title}”")
            st.caption(
                "The first time, QGen has a download to make before it starts. "
                "You can leave this page: the transcript will be in your library."
            )
        else:
            _outcome(teacher, job)


def _outcome(teacher: Teacher, job: Job) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if job.state == "failed":
            st.error(plain(f"“{job.title}” could not be transcribed. {job.message}"), icon=":material/error:")
        else:
            st.success(plain(f"“{job.title}” is ready. {job.message}"), icon=":material/check_circle:")
        wanted = job.state == "done" and st.button("Open the quiz", type="primary", key=f"open-{job.id}")
        st.button("Dismiss", key=f"dismiss-{job.id}", on_click=teacher.jobs.dismiss, args=[job.id])
    if wanted:
        with problems_shown():
            quiz = teacher.quizzes.get(job.quiz_id)
            if quiz.revision:  # edited meanwhile, in another tab
                review(quiz.id)
            intake.begin(teacher, quiz, quiz.settings)
