"""The text of a Word, PDF, RTF or Excel file, or of a plain one. Each loads only its own library."""

from qgen_core.errors import QGenError
from qgen_core.sources import limits
from qgen_core.sources.decoding import Decoded, decode
from qgen_core.sources.documents import archives

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PDF, _RTF = b"%PDF", b"{\\rtf"
_SAVE_AGAIN = "Save it as .docx, .xlsx or PDF, or paste its text."


def is_document(data: bytes) -> bool:
    return data.startswith((archives.SIGNATURE, _OLD_OFFICE, _PDF, _RTF))


def text_of(data: bytes, name: str, encoding: str = "", *, emphasis: tuple[str, str] = ("", "")) -> Decoded:
    """A table's cells are a tab apart.

    `emphasis` is for worksheets, whose look matters: it is put round Word's bold or underlined words, and a
    PDF then keeps its columns.
    """
    if not is_document(data):
        limits.check_subtitle_size(len(data), name)
        return decode(data, name, encoding)
    limits.check_document_size(len(data), name)
    try:
        text = _document_text(data, name, emphasis)
    except QGenError:
        raise
    except Exception as error:  # the libraries let through whatever their own parsers raise
        raise QGenError(f"“{name}” is a document that is damaged or locked. {_SAVE_AGAIN}") from error
    limits.check_subtitle_size(len(text), name)
    return Decoded(text)


def _document_text(data: bytes, name: str, emphasis: tuple[str, str]) -> str:
    if data.startswith(_PDF):
        from qgen_core.sources.documents import pdf

        return pdf.text_of(data, name, in_columns=any(emphasis))
    if data.startswith(_RTF):
        from striprtf.striprtf import rtf_to_text

        limits.check_subtitle_size(len(data), name)
        return str(rtf_to_text(data.decode("latin-1"), errors="replace"))
    kind = archives.office_kind(data) if data.startswith(archives.SIGNATURE) else ""
    if kind == "word":
        from qgen_core.sources.documents import word

        return word.text_of(archives.without_media(data, name), emphasis)
    if kind == "xl":
        from qgen_core.sources.documents import excel

        return excel.text_of(archives.without_media(data, name), name)
    raise QGenError(f"“{name}” is a kind of document or archive that QGen cannot read. {_SAVE_AGAIN}")
