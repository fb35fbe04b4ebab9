"""The models in use: the shipped networks, one copy for the whole process, and one teacher's styles."""

from dataclasses import dataclass, field, replace

import safetensors.torch
from safetensors import SafetensorError
from torch import Tensor

from qgen_core import weights
from qgen_core.analysis.analyser import Analyser
from qgen_core.analysis.encoder import shipped_encoder
from qgen_core.analysis.forms import has_form
from qgen_core.answers import sounds
from qgen_core.answers.guesser import shared_guesser
from qgen_core.blanks.networks import BlankModels, Shape
from qgen_core.blanks.ranking import PICKERS, style_width
from qgen_core.caching import once
from qgen_core.difficulty.estimator import STYLE_WIDTH, Estimator
from qgen_core.errors import DamagedWeights
from qgen_core.records import PURPOSES

DIFFICULTY = "difficulty"


@dataclass(frozen=True)
class Models:
    """`styles` holds what was learnt from a teacher, for each purpose and for `DIFFICULTY`."""

    analyser: Analyser
    blanks: BlankModels
    estimator: Estimator
    styles: dict[str, Tensor] = field(default_factory=dict)
    version: int = 0


@once
def _shipped() -> Models:
    analyser = Analyser(shipped_encoder())
    weights.load(analyser.lexicon, "lexicon")
    blanks = weights.load(BlankModels(Shape(analyser.width)), "blanks")
    return Models(analyser, blanks, weights.load(Estimator(analyser.width), "estimator"))


def load_models(personal: bytes | None = None, version: int = 0) -> Models:
    models = _shipped()
    if personal is None:
        return models
    try:
        styles = safetensors.torch.load(personal)
    except SafetensorError as error:
        raise _damaged(version) from error
    shapes = dict.fromkeys(PURPOSES, (style_width(models.analyser.width), len(PICKERS)))
    for name, shape in (*shapes.items(), (DIFFICULTY, (STYLE_WIDTH, 1))):
        if name in styles and not (styles[name].shape == shape and styles[name].abs().max() < 100):
            raise _damaged(version)
    return replace(models, styles=styles, version=version)


def _damaged(version: int) -> DamagedWeights:
    return DamagedWeights(
        f"Version {version} of what QGen learnt from you is damaged. Press “Learn now” in Your style."
    )


def warm() -> None:
    """Load everything that a first quiz would wait for."""
    load_models().analyser.analyse(["The models are ready."])
    shared_guesser().guess_between([["The models are", "."]])  # which brings its weights in from the disk
    has_form("warms", "VERB", "VBZ")
    sounds.pronunciations()
