"""The worksheet as a PDF, set by Typst. The text reaches its template as JSON, and is never markup."""

import io
import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import segno
import typst

from qgen_core.exercise import Exercise
from qgen_core.exports import losses
from qgen_core.exports.setup import ExportSetup
from qgen_core.exports.worksheet import key, sheet

_PAPERS = {"A4": "a4", "Letter": "us-letter"}


def write(versions: Sequence[Exercise], setup: ExportSetup) -> tuple[bytes, list[str]]:
    return _compile(versions, setup, "pdf"), losses.missing_sound(versions[0])


def pictures(versions: Sequence[Exercise], setup: ExportSetup) -> list[bytes]:
    """Each page as SVG."""
    pages = _compile(versions, setup, "svg")
    return pages if isinstance(pages, list) else [pages]


def _compile(versions: Sequence[Exercise], setup: ExportSetup, format: Literal["pdf", "svg"]) -> Any:
    sheets = [sheet(version) for version in versions]
    address = sheets[0].address
    data = {
        "paper": _PAPERS[setup.paper],
        # Typst's SVG leaves the "&" of an address unescaped, and a picture needs no links.
        "has_links": format == "pdf",
        "sheets": list(map(asdict, sheets)),
        "key": asdict(key(versions)),
        "qr_code": address and _qr_code(address),
    }
    template = files(__package__).joinpath("templates/worksheet.typ").read_bytes()
    return typst.compile(template, font_paths=_fonts(), format=format, sys_inputs={"data": json.dumps(data)})


def _qr_code(address: str) -> str:
    picture = io.BytesIO()
    segno.make_qr(address).save(picture, kind="svg", border=0)
    return picture.getvalue().decode()


@cache
def _fonts() -> typst.Fonts:
    """The computer's own fonts fill in for other scripts, as in a teacher's translations."""
    return typst.Fonts(font_paths=[str(files("font_source_sans_pro") / "files")])
