"""What an environment's reward is computed from, and the default reward."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .simulation import SENSES, Simulation

_HUNGER = SENSES.index("hunger")


@dataclass(frozen=True)
class Transition:
    """One tick for some animals. Everything has a row for each."""

    simulations: Sequence[Simulation]
    """The world that it is in, as that stands after the tick."""
    ids: NDArray[np.int64]
    senses: NDArray[np.float32]
    """Before the tick."""
    actions: NDArray[np.float64]
    next_senses: NDArray[np.float32]
    """After the tick. They are zero for one that died."""
    died: NDArray[np.bool_]
    """Of any cause."""
    died_of_age: NDArray[np.bool_]
    bred: NDArray[np.bool_]


Reward = Callable[[Transition], ArrayLike]
"""Gives a number for each animal."""


def energy_gained(step: Transition) -> NDArray[np.float64]:
    """The default reward: the change in an animal's energy, as a share of what it can hold.

    So eating earns, and living and moving cost. An animal that is killed loses all that it had. A tick on which it
    gives birth or dies of old age counts as 0, since neither is a mistake.
    """
    before, after = step.senses[:, _HUNGER], np.where(step.died, 1.0, step.next_senses[:, _HUNGER])
    return np.where(step.bred | step.died_of_age, 0.0, before.astype(np.float64) - after)
