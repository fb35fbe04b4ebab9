"""A background job's progress."""

import streamlit as st

from pages.parts.text import plain
from qgen_core.services import Teacher
from qgen_core.store.jobs import Job


@st.fragment(run_every=1)
def watch(teacher: Teacher, job_id: str, activity: str) -> None:
    """Show the job until it ends, and then run the page again."""
    job = teacher.jobs.get(job_id)
    if not job.active:
        st.rerun()
    progress(teacher, job, activity)


def progress(teacher: Teacher, job: Job, activity: str) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        state = "Waiting for its turn" if job.state == "queued" else job.message or f"{job.progress:.0%}"
        st.progress(job.progress, plain(f"{activity}: {state}"))
        st.button("Cancel", key=f"cancel-{job.id}", on_click=teacher.jobs.cancel, args=[job.id])
