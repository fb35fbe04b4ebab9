"""From a transcript to a quiz. Every step is handed its models."""

from qgen_core.pipeline.describing import describe
from qgen_core.pipeline.models import Models, load_models, warm
from qgen_core.pipeline.profiling import profile
from qgen_core.pipeline.scoring import score
from qgen_core.pipeline.suggesting import choose, picks, suggest

__all__ = ["Models", "choose", "describe", "load_models", "picks", "profile", "score", "suggest", "warm"]
