"""Work that began on one stage of a lesson ends there, though another may have been opened meanwhile."""

from qgen_core.records import Quiz
from qgen_core.services.edits.stages import OpenStage


def open_stage_id(quiz: Quiz) -> str:
    return next((stage.id for stage in quiz.lesson if stage.is_open), "")


def opened_at(quiz: Quiz, stage_id: str) -> Quiz:
    return OpenStage(stage_id).apply(quiz) if stage_id and open_stage_id(quiz) else quiz


def opened_like(quiz: Quiz, other: Quiz) -> Quiz:
    return opened_at(quiz, open_stage_id(other))
