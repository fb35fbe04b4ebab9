"""How much QGen takes at once."""

from qgen_core.errors import QGenError

MEGABYTE = 1024 * 1024
MAX_SUBTITLE_BYTES = 10 * MEGABYTE
MAX_DOCUMENT_BYTES = 50 * MEGABYTE
MAX_PAGES = 200
MAX_WORDS = 100_000
MAX_SENTENCE_CHARACTERS = 2000
PARAGRAPH_CHARACTERS, MOST_IN_PARAGRAPHS = 500, 50_000
MAX_RECORDING_BYTES = 500 * MEGABYTE
MAX_RECORDING_SECONDS = 2 * 3600


def check_subtitle_size(size: int, name: str) -> None:
    if size > MAX_SUBTITLE_BYTES:
        raise QGenError(
            f"“{name}” is too large: subtitles can be up to {MAX_SUBTITLE_BYTES // MEGABYTE} MB. "
            "Check that it is the subtitle file, or bring only the part that you need."
        )


def check_document_size(size: int, name: str) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise QGenError(
            f"“{name}” is too large: a document or zip can be up to {MAX_DOCUMENT_BYTES // MEGABYTE} MB. "
            "Paste the part that you need."
        )


def check_unpacked_size(size: int, name: str) -> None:
    if size > MAX_SUBTITLE_BYTES:
        raise QGenError(
            f"“{name}” is too large: unpacked, and without its pictures, it is over "
            f"{MAX_SUBTITLE_BYTES // MEGABYTE} MB. Paste the part that you need."
        )


def check_word_count(words: int, name: str) -> None:
    if words > MAX_WORDS:
        raise QGenError(
            f"“{name}” is too long: it has {words:,} words, and the limit is {MAX_WORDS:,}. "
            "Bring only the part that you need."
        )


def check_sentence_length(text: str, name: str) -> None:
    if len(text) > MAX_SENTENCE_CHARACTERS:
        raise QGenError(
            f"{name} has a sentence of {len(text):,} characters, “{text[:40]}…”, and the limit is "
            f"{MAX_SENTENCE_CHARACTERS:,}. Put one sentence on each line."
        )


def check_paragraphs(texts: list[str], name: str) -> None:
    """Learning takes a time that grows faster than a sentence's length, so few may be very long."""
    long = [text for text in texts if len(text) > PARAGRAPH_CHARACTERS]
    if sum(map(len, long)) > MOST_IN_PARAGRAPHS:
        raise QGenError(
            f"{name} has {len(long):,} whole paragraphs given as sentences, such as “{long[0][:40]}…”. "
            "Put one sentence on each line."
        )


def check_recording(size: int, seconds: float, name: str) -> None:
    if size > MAX_RECORDING_BYTES:
        raise QGenError(
            f"“{name}” is too large: recordings can be up to {MAX_RECORDING_BYTES // MEGABYTE} MB. "
            "Save its sound alone, as an MP3, or cut out the part that you need."
        )
    if seconds > MAX_RECORDING_SECONDS:
        raise QGenError(
            f"“{name}” is too long: recordings can last up to two hours. Cut out the part that you need."
        )
