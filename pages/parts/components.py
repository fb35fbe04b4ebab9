"""Registers the components whose HTML, CSS and JavaScript modules are in assets/ui."""

from collections.abc import Callable
from functools import cache

import streamlit as st

from qgen_core.paths import ASSETS

FOLDER = ASSETS / "ui"


@cache
def component(name: str) -> Callable[..., object]:
    def read(file_name: str) -> str:
        return (FOLDER / file_name).read_text(encoding="utf-8")

    # Streamlit takes a single script. This one hands over to modules that can import each other.
    loader = f"""
        const module = await import(new URL("ui/{name}.js", document.baseURI));
        export default module.default;
    """
    return st.components.v2.component(
        name, html=read(f"{name}.html"), css=read("base.css") + read(f"{name}.css"), js=loader
    )
