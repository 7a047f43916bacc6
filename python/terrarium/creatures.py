"""Writing a trained network as a creature file."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments, _core
from ._core import Error
from .simulation import ACTIONS, SENSES, Path, Simulation, Source


def write_creature(
    path: Path,
    scenario: Source,
    *,
    species: str,
    layers: Sequence[tuple[ArrayLike, ArrayLike]],
    name: str | None = None,
    set: Mapping[str, Any] | None = None,
) -> None:
    """Writes a creature file, which runs without Python. It has the body of a species, and this network as its mind.

    Args:
        path: The file, such as `mine.creature.json`.
        scenario: As for `Simulation`.
        species: Whose body and look it has.
        layers: Each layer's weights and biases. A layer computes `tanh(weights @ inputs + biases)`, so its weights have
            a row for each neuron. The first takes the `SENSES`, and the last gives the `ACTIONS`.
        name: The name that it arrives under. The default is the file's.
        set: As for `Simulation`.
    """
    sizes, flat = [len(SENSES)], []
    for index, (weights, biases) in enumerate(layers):
        neurons = len(ACTIONS) if index == len(layers) - 1 else None
        rows = _arguments.numbers(weights, f"the weights of layer {index}", (neurons, sizes[-1]))
        first = _arguments.numbers(biases, f"the biases of layer {index}", (len(rows),))
        flat.append(np.column_stack([first, rows]).ravel())
        sizes.append(len(rows))
        if not np.isfinite(flat[-1]).all():
            raise Error(f"layer {index} holds a number that is not finite")
    if not flat:
        raise Error("a network needs at least one layer")

    creature = json.loads(Simulation(scenario, set=set)._world.creature(None, species))
    body, files = creature["species"], creature.get("files", {})
    for key in ("individuals", "params"):
        body.pop(key, None)
    # Nine digits are enough for the engine's 32-bit floats.
    weights = [float(f"{weight:.9g}") for weight in np.concatenate(flat)]
    body.update(behaviour="brain", brain={"hidden": sizes[1:-1], "weights": weights})
    creature.update(
        name=os.path.basename(path).split(".")[0] if name is None else name,
        description="Trained in Python.",
        files={file: text for file, text in files.items() if file == body["sprite"]},
    )
    _core.write_creature(json.dumps(creature), path)
