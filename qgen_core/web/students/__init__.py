"""The students' routes. They need no sign-in and no Streamlit session, and never reach a model."""

from qgen_core.web.students.routes import PREFIX, mounted

__all__ = ["PREFIX", "mounted"]
