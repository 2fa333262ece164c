"""The weights that this project trains: one safetensors file a model, with its shape in the header."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import nn

from summarizers.errors import ModelError
from summarizers.models.device import device
from summarizers.models.once import once

SHIPPED = Path(__file__).parents[1] / "weights"
FORMAT = "1"
Network = TypeVar("Network", bound=nn.Module)


def weights_path(name: str) -> Path:
    """The user's own weights of this name, if SECOND_OPINION_WEIGHTS names a folder that has them."""
    folder = Path(os.environ.get("SECOND_OPINION_WEIGHTS") or SHIPPED)
    if not folder.is_dir():
        raise ModelError(f"SECOND_OPINION_WEIGHTS names {folder}, which is not a folder.")
    own = folder / f"{name}.safetensors"
    return own if own.exists() else SHIPPED / own.name


def base_of(name: str) -> str | None:
    """The repository of the model that these weights are an adapter for, if they are one."""
    with safe_open(weights_path(name), "pt") as stored:
        return json.loads(stored.metadata()["shape"]).get("base")


def save(network: nn.Module, shape: dict[str, Any], path: Path) -> None:
    weights = {name: tensor.cpu().half() for name, tensor in network.state_dict().items()}
    save_file(weights, path, {"format": FORMAT, "shape": json.dumps(shape)})


def read(build: Callable[..., Network], path: Path) -> Network:
    try:
        with safe_open(path, "pt") as stored:
            network = build(**json.loads(stored.metadata()["shape"]))
        network.load_state_dict(load_file(path))
    except Exception as error:
        raise ModelError(f"{path} does not hold this model's weights from `second-opinion train`.") from error
    return network.to(device()).eval()


@once
def trained(build: Callable[..., Network], name: str) -> Network:
    return read(build, weights_path(name))


def weight_bytes(network: nn.Module) -> int:
    return sum(weight.nbytes for weight in network.parameters())
