"""A quiz as a flat dictionary of named parts, such as "settings" and "sentence:s4"."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from qgen_core.records import Gap, Omission, Quiz, Sentence, Settings, Stage, Transcript, Video

_GAP = TypeAdapter(Gap)
_KINDS: dict[str, TypeAdapter[Any]] = {
    "video": TypeAdapter(Video),
    "settings": TypeAdapter(Settings),
    "notice": TypeAdapter(str),
    "spare_words": TypeAdapter(tuple[str, ...]),
    "stages": TypeAdapter(tuple[Stage, ...]),
    "approved_words": TypeAdapter(tuple[str, ...]),
    "order": TypeAdapter(tuple[str, ...]),
    "left_out": TypeAdapter(tuple[Omission, ...]),
    "notes": TypeAdapter(tuple[str, ...]),
    "sentence": TypeAdapter(Sentence),
    "gap": _GAP,
    "rejected": _GAP,
    "unanchored": _GAP,
}


def take_apart(quiz: Quiz) -> dict[str, Any]:
    return {
        "video": quiz.transcript.video,
        "settings": quiz.settings,
        "notice": quiz.notice,
        "spare_words": quiz.spare_words,
        "stages": quiz.stages,
        "approved_words": quiz.approved_words,
        "order": tuple(quiz.transcript.positions),
        "left_out": quiz.transcript.left_out,
        "notes": quiz.transcript.notes,
        **{f"sentence:{sentence.id}": sentence for sentence in quiz.transcript.sentences},
        **{f"gap:{gap.id}": gap for gap in quiz.gaps},
        **{f"rejected:{gap.id}": gap for gap in quiz.rejected},
        **{f"unanchored:{gap.id}": gap for gap in quiz.unanchored},
    }


def put_together(parts: Mapping[str, Any], quiz_id: str, revision: int) -> Quiz:
    sentences = tuple(parts[f"sentence:{id}"] for id in parts["order"])
    transcript = Transcript(parts["video"], sentences, parts.get("left_out", ()), parts.get("notes", ()))

    def gaps(kind: str) -> tuple[Gap, ...]:
        return transcript.in_reading_order(part for name, part in parts.items() if name.startswith(kind))

    return Quiz(
        transcript,
        parts["settings"],
        gaps=gaps("gap:"),
        rejected=gaps("rejected:"),
        unanchored=gaps("unanchored:"),
        notice=parts["notice"],
        id=quiz_id,
        revision=revision,
        spare_words=parts.get("spare_words", ()),
        approved_words=parts.get("approved_words", ()),
        stages=parts.get("stages", ()),
    )


def to_json(name: str, part: Any) -> str:
    return _KINDS[name.partition(":")[0]].dump_json(part).decode()


def from_json(name: str, text: str) -> Any:
    return _KINDS[name.partition(":")[0]].validate_json(text)
