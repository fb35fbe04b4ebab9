"""From a transcript to a quiz. Every step is handed its models."""

from qgen_core.pipeline.describing import describe
from qgen_core.pipeline.models import Models, load_models, warm
from qgen_core.pipeline.profiling import profile
from qgen_core.pipeline.proposing import structures_in
from qgen_core.pipeline.scoring import rankings, score
from qgen_core.pipeline.suggesting import choose, picks, suggest

__all__ = [
    "Models",
    "choose",
    "describe",
    "load_models",
    "picks",
    "profile",
    "rankings",
    "score",
    "structures_in",
    "suggest",
    "warm",
]
