"""A quiz as a file for the classroom. Each format is a module of the same name, with a `write` function."""

import re
from dataclasses import dataclass, replace
from importlib import import_module

from pathvalidate import sanitize_filename

from qgen_core.errors import QGenError
from qgen_core.exercise import Exercise, freeze
from qgen_core.exports.archives import zipped
from qgen_core.exports.attribution import credit
from qgen_core.exports.formats import FORMATS, Format
from qgen_core.exports.formulas import unguard
from qgen_core.exports.setup import ExportSetup
from qgen_core.records import Quiz

__all__ = ["FORMATS", "Export", "ExportSetup", "Format", "credit", "export", "page_pictures", "unguard"]


@dataclass(frozen=True)
class Export:
    """`losses` tells the teacher, a sentence each, what the file does not carry."""

    data: bytes
    file_name: str
    mime: str
    losses: tuple[str, ...]


def export(quiz: Quiz, format: str, setup: ExportSetup | None = None) -> Export:
    """Several versions are printed in one file with one key, and come zipped in any other format."""
    if format not in FORMATS:
        raise QGenError(f"There is no format called “{format}”. Choose one of: {', '.join(FORMATS)}.")
    chosen, setup = FORMATS[format], setup or ExportSetup()
    versions = _versions(
        quiz, replace(setup, versions=(chosen.only_version,)) if chosen.only_version else setup
    )
    losses = [*versions[0].notes, *_left_out(versions[0], chosen)]
    versions = [version.without(chosen.leaves_out) for version in versions]
    if not versions[0].items:
        raise QGenError(f"{chosen.label} can carry no part of this lesson. Choose the PDF or Word worksheet.")
    # Imported only now, because the libraries behind the formats are slow to load.
    write = import_module(f"{__name__}.{format}").write
    # Students see a web page's name.
    stem = _stem(versions[0].title if format == "html" else versions[0].video.title)
    if chosen.prints:
        written = {stem: write(versions, setup)}
    else:
        names = (
            stem if chosen.only_version or not each.version else f"{stem}-{each.version}" for each in versions
        )
        written = {name: write(each, setup) for name, each in zip(names, versions, strict=True)}
    files = {f"{name}.{chosen.extension}": data for name, (data, _) in written.items()}
    losses += [loss for _, lost in written.values() for loss in lost]
    told = tuple(dict.fromkeys(losses))
    if len(files) > 1:
        return Export(zipped(files), f"{stem}.zip", "application/zip", told)
    [(name, data)] = files.items()
    return Export(data, name, chosen.mime, told)


def page_pictures(quiz: Quiz, setup: ExportSetup, most: int) -> tuple[list[bytes], int]:
    """The PDF's first pages, as SVG, and how many pages it has."""
    from qgen_core.exports import pdf

    pictures = pdf.pictures(_versions(quiz, setup), setup)
    return pictures[:most], len(pictures)


def _versions(quiz: Quiz, setup: ExportSetup) -> list[Exercise]:
    versions = [freeze(quiz, version, setup.extent) for version in setup.versions]
    if not versions[0].items:
        raise QGenError("This quiz has no gaps, so there is nothing to export. Add a gap first.")
    return versions


def _left_out(exercise: Exercise, format: Format) -> list[str]:
    return [
        f"{format.label} cannot carry {plural}, so those of “{part.heading or exercise.title}” are left out."
        for part in exercise.parts
        for plural in dict.fromkeys(item.plural for item in part.items if item.kind in format.leaves_out)
    ]


def _stem(title: str) -> str:
    words = re.findall(r"\w+", re.sub("['’]", "", title))
    return sanitize_filename("-".join(words)[:60].strip("-"), max_len=200) or "quiz"
