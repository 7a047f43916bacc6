"""Terrarium: step a world of plants and animals, read it as arrays, and train a creature in it.

>>> import terrarium
>>> sim = terrarium.Simulation("meadow", seed=3)
>>> sim.step(100)
>>> sim.tick
100
"""

from . import _core
from ._core import Error
from .creatures import write_creature
from .environments import GymEnv, ParallelEnv, VectorEnv, gym_env, parallel_env, vector_env
from .rewards import Transition, energy_gained
from .simulation import ACTIONS, SENSES, Simulation, set_threads

__version__ = _core.VERSION
__all__ = [
    "ACTIONS",
    "SENSES",
    "Error",
    "GymEnv",
    "ParallelEnv",
    "Simulation",
    "Transition",
    "VectorEnv",
    "energy_gained",
    "gym_env",
    "parallel_env",
    "set_threads",
    "vector_env",
    "write_creature",
]
