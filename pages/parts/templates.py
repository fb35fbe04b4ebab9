"""HTML from assets/templates, in which every value is text."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from qgen_core.paths import ASSETS

_TEMPLATES = Environment(
    loader=FileSystemLoader(ASSETS / "templates"), autoescape=True, undefined=StrictUndefined
)


def render(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(name).render(values)
