"""A PDF's text, page by page."""

import io
import logging
import re

import pypdf
from pypdf.errors import LimitReachedError

from qgen_core.errors import QGenError
from qgen_core.sources import limits
from qgen_core.sources.repairs import PAGE_BREAK

# About 200 pages of text. A small file can describe far more, by drawing one thing over and over.
_MOST_DRAWING_STEPS = 400_000

logging.getLogger("pypdf").setLevel(logging.ERROR)  # it reports every fault that it has mended


def text_of(data: bytes, name: str, in_columns: bool) -> str:
    """Text that is read `in_columns` keeps a table's cells a tab apart."""
    steps = 0

    def count_step(*_: object) -> None:
        nonlocal steps
        if (steps := steps + 1) > _MOST_DRAWING_STEPS:
            raise LimitReachedError

    try:
        with pypdf.apply_configuration(
            zlib_maximum_output_length=limits.MAX_SUBTITLE_BYTES,
            array_based_stream_maximum_output_length=limits.MAX_SUBTITLE_BYTES,
            stream_parsing_work_maximum_count=_MOST_DRAWING_STEPS,
        ):
            pages = pypdf.PdfReader(io.BytesIO(data)).pages
            if len(pages) > limits.MAX_PAGES:
                raise LimitReachedError
            texts, unpacked = [], 0
            for page in pages:
                contents = page.get_contents()
                unpacked += len(contents.get_data()) if contents is not None else 0
                limits.check_unpacked_size(unpacked, name)
                text = page.extract_text(visitor_operand_before=count_step)
                if in_columns and text.strip():
                    laid_out = page.extract_text(extraction_mode="layout", layout_mode_space_vertically=False)
                    text = re.sub(r" {4,}", "\t", laid_out).replace("\n\t", "\n") or text
                texts.append(text.strip("\n"))
    except LimitReachedError as error:
        raise QGenError(
            f"“{name}” is too large: a PDF can have up to {limits.MAX_PAGES} pages of ordinary text. "
            "Paste the part that you need."
        ) from error
    if not any(map(str.strip, texts)):
        raise QGenError(
            f"“{name}” has only pictures of pages, as a scan does, and no text. Bring the text itself."
        )
    return PAGE_BREAK.join(texts)
