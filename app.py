"""QGen's pages. `qgen serve` runs this file."""

import streamlit as st

from pages.parts.text import show_error
from qgen_core import services
from qgen_core.paths import ASSETS
from qgen_core.web import server


def main() -> None:
    st.set_page_config(page_icon=ASSETS / "logo.svg", layout="wide")
    st.html(ASSETS / "ui" / "app.css")
    st.logo(ASSETS / "logo.svg", size="large")
    pages = [
        st.Page("pages/new_quiz.py", title="New quiz", default=True),
        st.Page("pages/review.py", title="Review"),
        st.Page("pages/lesson.py", title="Lesson"),
        st.Page("pages/difficulty.py", title="Difficulty"),
        st.Page("pages/present.py", title="Present"),
        st.Page("pages/export.py", title="Export"),
        st.Page("pages/classes.py", title="Classes"),
        st.Page("pages/results.py", title="Results", visibility="hidden"),
        st.Page("pages/library.py", title="Library"),
        st.Page("pages/learning.py", title="Your style"),
    ]
    st.navigation(pages, position="top").run()
    services.start_background()  # only now, as loading the models would slow the first page


# Given a function, Streamlit never runs a file in pages/ by itself.
app = st.App(
    main,
    lifespan=server.lifespan,
    routes=server.ROUTES,
    middleware=server.middleware(st.get_option("server.allowedHosts")),
    exception_handlers=server.EXCEPTION_HANDLERS,
    on_script_error=show_error,
)
