"""The models in use: the shipped networks, one copy for the whole process, and one teacher's styles."""

import hashlib
from dataclasses import dataclass, field, replace
from importlib.resources import files

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

import qgen_core.english
from qgen_core import hub, weights
from qgen_core.analysis.analyser import Analyser
from qgen_core.analysis.encoder import SHIPPED_LAYERS, shipped_encoder
from qgen_core.answers import sounds
from qgen_core.answers.guesser import shipped_guesser
from qgen_core.answers.judge import Judge, JudgeNetworks
from qgen_core.answers.targets import Target
from qgen_core.blanks.networks import BlankModels, Shape
from qgen_core.blanks.ranking import PICKERS, style_width
from qgen_core.caching import once
from qgen_core.difficulty import estimator
from qgen_core.difficulty.estimator import Estimator
from qgen_core.difficulty.rater import Rater
from qgen_core.difficulty.reader import Reader
from qgen_core.errors import DamagedWeights
from qgen_core.records import PURPOSES

DIFFICULTY, FITTED_ON = "difficulty", "fitted_on"


class OutdatedStyles(Exception):
    """The styles were fitted on other models than these."""

    def __init__(self, styles: dict[str, Tensor]) -> None:
        self.styles = styles


@dataclass(frozen=True)
class Models:
    """`styles` holds what was learnt from a teacher, for each purpose and for `DIFFICULTY`."""

    analyser: Analyser
    blanks: BlankModels
    estimator: Estimator
    styles: dict[str, Tensor] = field(default_factory=dict)
    version: int = 0

    @property
    def judge(self) -> Judge:
        """Loaded when first needed: its masked model is most of QGen's size, and learning does without it."""
        return _shipped_judge()


@once
def _shipped_judge() -> Judge:
    return Judge(shipped_guesser(), shipped_encoder(), weights.load(JudgeNetworks(), "judge"))


@once
def fingerprint() -> Tensor:
    """Of all that a style is fitted on. A style that holds another must be fitted again."""
    shipped = [weights.FOLDER / f"{name}.safetensors" for name in ("lexicon", "blanks", "reader", "rater")]
    english = [
        files(qgen_core.english) / name for name in ("dictionary.tsv", "phrases.toml", "structures.toml")
    ]
    digest = hashlib.sha256(f"{hub.ENCODER}{SHIPPED_LAYERS}".encode())
    for file in (*shipped, *english):
        digest.update(file.read_bytes())
    return torch.tensor(list(digest.digest()), dtype=torch.uint8)


@once
def _shipped() -> Models:
    analyser = Analyser(shipped_encoder())
    weights.load(analyser.lexicon, "lexicon")
    blanks = weights.load(BlankModels(Shape(analyser.width)), "blanks")
    reader, rater = (
        weights.load(Reader(analyser.width), "reader"),
        weights.load(Rater(analyser.width), "rater"),
    )
    return Models(analyser, blanks, Estimator(reader, rater))


def load_models(personal: bytes | None = None, version: int = 0) -> Models:
    models = _shipped()
    if personal is None:
        return models
    try:
        styles = safetensors.torch.load(personal)
    except SafetensorError as error:
        raise _damaged(version) from error
    if not styles.pop(FITTED_ON, torch.empty(0, dtype=torch.uint8)).equal(fingerprint()):
        raise OutdatedStyles(styles)
    shapes = dict.fromkeys(PURPOSES, (style_width(models.analyser.width), len(PICKERS)))
    for name, shape in (*shapes.items(), (DIFFICULTY, (estimator.style_width(models.analyser.width), 1))):
        if name in styles and not (styles[name].shape == shape and styles[name].abs().max() < 100):
            raise _damaged(version)
    return replace(models, styles=styles, version=version)


def _damaged(version: int) -> DamagedWeights:
    return DamagedWeights(
        f"Version {version} of what QGen learnt from you is damaged. Press “Learn now” in Your style."
    )


def warm() -> None:
    """Load everything that a first quiz would wait for."""
    models = load_models()
    (sentence,) = models.analyser.analyse(["The models are ready."])
    models.judge.weigh_rivals(Target(sentence, sentence.span(range(1, 2))))
    sounds.pronunciations()
