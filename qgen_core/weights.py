"""The weights that ship with QGen: one half-precision safetensors file for each network."""

from typing import TypeVar

from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import nn

from qgen_core.errors import DamagedWeights
from qgen_core.paths import ASSETS

FOLDER = ASSETS / "weights"

Network = TypeVar("Network", bound=nn.Module)


def load(network: Network, name: str) -> Network:
    path = FOLDER / f"{name}.safetensors"
    try:
        network.load_state_dict(load_file(path))
    except (OSError, RuntimeError, SafetensorError) as error:
        raise DamagedWeights(
            f"QGen's own file {path} is missing or damaged. Download or install QGen again; "
            "your quizzes are kept elsewhere and are safe."
        ) from error
    return network.eval().requires_grad_(False)


def save(network: nn.Module, name: str) -> None:
    FOLDER.mkdir(exist_ok=True)
    halved = {key: value.half().cpu() for key, value in network.state_dict().items()}
    save_file(halved, FOLDER / f"{name}.safetensors")
