"""Old worksheets as training pairs. The format is recognised by content."""

import io
from dataclasses import replace

from qgen_core.errors import QGenError
from qgen_core.records import Level, Pair, Purpose
from qgen_core.services.worksheets import jsonl, starred, table
from qgen_core.sources import files


def read_pairs(data: bytes, name: str, purpose: Purpose, level: Level | None) -> list[Pair]:
    """The file's pairs. `purpose` and `level` go to those that have none of their own."""
    text = _word_text(data, name) if data.startswith(b"PK\x03\x04") else files.decode(data, name)
    if text.lstrip().startswith("{") or name.lower().endswith((".jsonl", ".ndjson", ".json")):
        pairs = jsonl.read_pairs(text, name)
    elif table.is_table(text):
        pairs = table.read_pairs(text, name)
    else:
        pairs = starred.read_pairs(text, name)
    if not any(pair.gaps or pair.rejected for pair in pairs):
        raise QGenError(
            f"{name} has no gaps to learn from. Use text with stars round each gap (She *gave up*.), "
            f"a CSV that QGen exported, or JSONL like {jsonl.EXAMPLE}"
        )
    return [replace(pair, purpose=pair.purpose or purpose, level=pair.level or level) for pair in pairs]


def _word_text(data: bytes, name: str) -> str:
    import docx

    try:
        paragraphs = docx.Document(io.BytesIO(data)).element.xpath("//w:p")
    except Exception as error:  # python-docx lets through whatever its zip and XML readers raise.
        raise QGenError(f"{name} is not a Word document that can be read. Save it as text or CSV.") from error
    return "\n".join(paragraph.text for paragraph in paragraphs)
