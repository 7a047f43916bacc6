"""A world that Python steps, reads and changes."""

import copy
import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _core
from ._core import Error

SENSES = tuple(_core.SENSES)
"""The names of the columns of an array of senses."""
ACTIONS = tuple(_core.ACTIONS)
"""The names of the columns of an array of actions."""

Path = str | os.PathLike[str]
Source = Path | Mapping[str, Any]
"""A built-in scenario's name, the path of a scenario or a save, or a scenario as a dict."""
Behaviour = Callable[[NDArray[np.float32]], ArrayLike]
"""Takes the senses of a whole species, and returns its actions."""

_WHOLE_COLUMNS = ("species_index", "age", "generation", "founder", "signal")


def set_threads(count: int | None) -> None:
    """Sets how many threads all worlds share. None gives one to each core. Results do not depend on it."""
    _core.set_threads(0 if count is None else _arguments.whole(count, "the number of threads"))


def _warn(texts: Iterable[str]) -> None:
    for text in texts:
        warnings.warn(text, RuntimeWarning, stacklevel=3)


class Simulation:
    """A world in motion. One scenario and seed give one history, the same as on the command line.

    Every array that it returns is a copy of your own. After an `Error` for bad input, the world is as it was.

    Args:
        scenario: A built-in scenario's name, the path of a scenario or a save, or a scenario as a dict.
        seed: A seed in place of the scenario's.
        set: Values by dotted path, as for `--set`, such as `{"species.fox.count": 4}`.
        behaviours: Functions by species, each of which takes the place of that species' own behaviour. It is called
            once a tick with the array that `senses` gives, and returns actions as `step` takes them.
    """

    def __init__(
        self,
        scenario: Source = "meadow",
        *,
        seed: int | None = None,
        set: Mapping[str, Any] | None = None,
        behaviours: Mapping[str, Behaviour] | None = None,
    ) -> None:
        settings = _arguments.settings(set or {})
        if seed is not None:
            settings.append(("seed", str(_arguments.whole(seed, "the seed"))))
        if isinstance(scenario, Mapping):
            self._world = _core.World.from_json(_arguments.json_text(scenario, "the scenario"), settings)
        else:
            self._world = _core.World.open(scenario, settings)
        self.behaviours = dict(behaviours or {})
        """The behaviours in Python, by species. They can be changed between steps."""
        self._faults_told = 0
        for species in self.behaviours:
            self._world.animals(species)
        _warn(self._world.warnings())

    @property
    def tick(self) -> int:
        """The ticks completed so far."""
        return self._world.tick()

    @property
    def digest(self) -> str:
        """A hash of all that can affect the future, as `terrarium run --json` gives it."""
        return f"{self._world.digest():016x}"

    @property
    def has_stopped(self) -> bool:
        """Whether the world's script has ended the run. Any change lets it go on."""
        return self._world.has_stopped()

    @property
    def species(self) -> list[str]:
        """The species' names, in the order that the column `species_index` counts them."""
        return self._world.species()

    @property
    def faults(self) -> list[str]:
        """The first 20 different errors in animals' scripts. Each is also given once as a warning."""
        return self._world.faults()

    def step(self, ticks: int = 1, *, actions: Mapping[str, ArrayLike] | None = None) -> None:
        """Runs so many ticks, or until the world's script stops. Other threads run meanwhile, and Ctrl-C ends it.

        Args:
            ticks: How many. With `actions` it must be 1.
            actions: For each of some species, an array with a row for each living animal, in order of id. A row
                holds the `ACTIONS`, each clipped to between -1 and 1. A row of two is a velocity instead.
        """
        ticks = _arguments.whole(ticks, "the number of ticks")
        if actions is not None and ticks != 1:
            raise Error("actions are for one tick, since animals are born and die; use behaviours for more")
        if actions or self.behaviours:
            for _ in range(ticks):
                if self.has_stopped:
                    break
                self._step_with(actions or {})
        else:
            self._world.step(ticks)
        self._tell_faults()

    def _step_with(self, actions: Mapping[str, ArrayLike]) -> None:
        given = []
        for species in {**self.behaviours, **actions}:
            ids = self._world.animals(species)
            if species in actions:
                rows = actions[species]
            elif len(ids) > 0:
                rows = self.behaviours[species](self._world.senses(ids))
            else:
                continue
            shapes = (len(ids), len(ACTIONS)), (len(ids), 2)
            given.append((ids, _arguments.numbers(rows, f"the actions of {species}", *shapes)))
        self._world.step_with(given)

    def _tell_faults(self) -> None:
        faults = self._world.faults()
        new, self._faults_told = faults[self._faults_told :], len(faults)
        _warn(f"an animal lost its turn: {fault}" for fault in new)

    def senses(self, species: str) -> NDArray[np.float32]:
        """A row of the `SENSES` for each living animal of a species, in order of id."""
        return self._world.senses(self._world.animals(species))

    def organisms(self, species: str | None = None) -> dict[str, NDArray[Any]]:
        """The living of one species, or of all, as columns in order of id. `pandas.DataFrame` takes the result.

        The columns are `id`, `species_index`, `x`, `y`, `velocity.x`, `velocity.y`, `radius`, `energy`, `health`,
        `age`, `generation`, `founder`, `signal`, `traits.NAME` for each trait and `genes.NAME` for each gene.
        """
        ids, columns = self._world.columns(species)
        return {"id": ids} | {name: it.astype(np.int64) if name in _WHOLE_COLUMNS else it for name, it in columns}

    def summary(self) -> dict[str, Any]:
        """What `terrarium run --json` prints: the tick, seed and digest, each species' counts, and the measures."""
        summary: dict[str, Any] = json.loads(self._world.summary())
        return summary

    def field(self, name: str) -> NDArray[np.float64]:
        """A field's cells, in rows from the top."""
        return self._world.field(name)

    def set_field(self, name: str, cells: ArrayLike) -> None:
        """Replaces a field's cells with an array of the same shape. Cells in walls stay at 0."""
        self._world.set_field(name, _arguments.numbers(cells, f"the cells of {name}", (None, None)))

    def set(self, path: str, value: Any) -> None:
        """Changes a value, such as `rules.sunlight`. What decides how the world starts cannot change."""
        self._world.set(_arguments.settings({path: value}))

    def release(self, creature: Path, count: int = 10) -> str:
        """Adds a creature file or a script as a new species, at random places. Returns the name that it gets."""
        name, caveats = self._world.release(creature, _arguments.whole(count, "the count", 10_000_000))
        _warn(f"{name}: {caveat}" for caveat in caveats)
        return name

    def keep(self, path: Path, who: str | int) -> None:
        """Writes a creature file for the species with this name, or for the organism with this id."""
        id_, species = (None, who) if isinstance(who, str) else (_arguments.whole(who, "the id"), "")
        _core.write_creature(self._world.creature(id_, species), path)

    def save(self, path: Path) -> None:
        """Writes a save, which Python, the command line and the window can resume. It has no behaviours in Python."""
        self._world.save(path)

    def picture(self, size: int = 800) -> NDArray[np.uint8]:
        """The whole world as height x width x 3 bytes, with `size` pixels along its longer side."""
        return self._world.picture(_arguments.whole(size, "the size", 2**31))

    def _reseeded(self, seed: int) -> "Simulation":
        return self._with_world(self._world.reseeded(seed))

    def _with_world(self, world: _core.World) -> "Simulation":
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__, _world=world, behaviours=dict(self.behaviours))
        return other

    def __copy__(self) -> "Simulation":
        """A world of its own, which goes on exactly as this one would."""
        return self._with_world(self._world.copy())

    def __deepcopy__(self, memo: dict[int, Any]) -> "Simulation":
        other = memo[id(self)] = self.__copy__()
        other.behaviours = copy.deepcopy(self.behaviours, memo)
        return other

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_world": self._world.to_bytes(), "_faults_told": 0}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _world=_core.World.from_bytes(state["_world"]))

    def __repr__(self) -> str:
        return f"<Simulation {self._world.name()!r} at tick {self.tick}>"

    def _repr_png_(self) -> bytes:
        """What a notebook shows."""
        return self._world.png(800)
