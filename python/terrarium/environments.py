"""Environments for Gymnasium and PettingZoo, in which animals have the built-in brain's senses and actions."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
import pettingzoo
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _core
from ._core import Error
from .rewards import Reward, Transition, energy_gained
from .simulation import ACTIONS, SENSES, Simulation, Source

Values = NDArray[np.float32]
Info = dict[str, Any]

_METADATA = {"name": "terrarium", "render_modes": ["rgb_array"], "render_fps": 30}


def _box(names: Sequence[str]) -> gymnasium.Space[Values]:
    return Box(-1, 1, (len(names),), np.float32)


class _Task:
    """What all episodes of an environment share."""

    def __init__(
        self,
        scenario: Source,
        species: str,
        max_ticks: int,
        set: Mapping[str, Any] | None,
        reward: Reward,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise Error(f'the render mode must be None or "rgb_array", not {render_mode!r}')
        self.max_ticks = _arguments.whole(max_ticks, "max_ticks")
        self.species, self.reward = species, reward
        self.source, self.set = scenario, set
        self.start = Simulation(scenario, set=set)
        self.animals_at_start(self.start)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "start": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickled world is a save, in which a new seed would not move anyone.
        self.__dict__.update(state, start=Simulation(state["source"], set=state["set"]))

    def animals_at_start(self, simulation: Simulation) -> NDArray[np.int64]:
        ids = simulation._world.animals(self.species)
        if len(ids) == 0:
            raise Error(f"the world starts with no {self.species}, so there is no one to control")
        return ids

    def begin(self, seed: int | None, random: np.random.Generator) -> Simulation:
        """A seed that is given is the world's own, so that the command line can show the same start."""
        return self.start._reseeded(int(random.integers(2**63)) if seed is None else _arguments.whole(seed, "the seed"))

    def is_out_of_time(self, simulation: Simulation) -> bool:
        return simulation.tick - self.start.tick >= self.max_ticks

    def rewards(self, step: Transition) -> NDArray[np.float64]:
        rewards = _arguments.numbers(self.reward(step), "the rewards", (len(step.ids),))
        if not np.isfinite(rewards).all():
            raise Error("the reward function gave a number that is not finite")
        return rewards


class _Episode:
    """The life of one animal, drawn at random, among others that follow their own behaviours."""

    def __init__(self, task: _Task, seed: int | None, random: np.random.Generator) -> None:
        self.simulation = task.begin(seed, random)
        self.id = int(random.choice(task.animals_at_start(self.simulation)))
        self.senses = self.simulation._world.senses(np.array([self.id], np.int64))[0]
        self.terminated = self.truncated = False

    @property
    def is_over(self) -> bool:
        return self.terminated or self.truncated


def _advance(task: _Task, episodes: Sequence[_Episode], actions: NDArray[np.float64]) -> NDArray[np.float64]:
    """Runs one tick of each episode in parallel, and returns the rewards."""
    simulations, ids = [it.simulation for it in episodes], np.array([it.id for it in episodes], np.int64)
    before = np.array([it.senses for it in episodes])
    after, (died, died_of_age, bred) = _core.step_each([it._world for it in simulations], ids, actions)
    for episode, senses, is_dead in zip(episodes, after.copy(), died):
        episode.senses, episode.terminated = senses, bool(is_dead) or episode.simulation.has_stopped
        episode.truncated = not episode.terminated and task.is_out_of_time(episode.simulation)
        episode.simulation._tell_faults()
    return task.rewards(Transition(simulations, ids, before, actions, after, died, died_of_age, bred))


class GymEnv(gymnasium.Env[Values, Values]):
    """A Gymnasium environment for one animal, drawn at random at each reset. The others follow their own behaviours.

    An episode terminates when the animal dies or the world's script stops, and is truncated after `max_ticks`.

    Args:
        scenario: As for `Simulation`. Each episode starts it afresh, or resumes the save, with another seed.
        species: Whose animal it is.
        max_ticks: The longest episode.
        set: As for `Simulation`.
        reward: Takes a `Transition`, and returns a number for each animal in it.
        render_mode: With "rgb_array", `render` gives a picture of the world.
    """

    metadata = _METADATA

    def __init__(
        self,
        scenario: Source = "meadow",
        *,
        species: str,
        max_ticks: int = 1000,
        set: Mapping[str, Any] | None = None,
        reward: Reward = energy_gained,
        render_mode: str | None = None,
    ) -> None:
        self._task = _Task(scenario, species, max_ticks, set, reward, render_mode)
        self._episode: _Episode | None = None
        self.render_mode = render_mode
        self.observation_space, self.action_space = _box(SENSES), _box(ACTIONS)

    @property
    def simulation(self) -> Simulation:
        """The world of the present episode."""
        return self._episode.simulation if self._episode else self._task.start

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Values, Info]:
        super().reset(seed=seed)
        self._episode = _Episode(self._task, seed, self.np_random)
        return self._episode.senses.copy(), {"id": self._episode.id}

    def step(self, action: ArrayLike) -> tuple[Values, float, bool, bool, Info]:
        episode = self._episode
        if episode is None or episode.is_over:
            raise Error("no episode is under way; call reset first")
        [reward] = _advance(self._task, [episode], _arguments.numbers(action, "the action", (len(ACTIONS),))[None])
        return episode.senses.copy(), float(reward), episode.terminated, episode.truncated, {"id": episode.id}

    def render(self) -> Any:
        return self.simulation.picture(600) if self.render_mode else None


class VectorEnv(gymnasium.vector.VectorEnv[Values, Values, NDArray[Any]]):
    """Many worlds with one controlled animal in each, which are stepped on all cores in one call.

    It is Gymnasium's kind of vector environment, and takes the arguments of `GymEnv`. A world whose episode has ended
    is reset by the next step, which ignores its action. `reset(seed=n)` gives the worlds the seeds from n upwards.
    """

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        scenario: Source = "meadow",
        *,
        species: str,
        num_envs: int,
        max_ticks: int = 1000,
        set: Mapping[str, Any] | None = None,
        reward: Reward = energy_gained,
        render_mode: str | None = None,
    ) -> None:
        self._task = _Task(scenario, species, max_ticks, set, reward, render_mode)
        self.num_envs, self.render_mode = _arguments.whole(num_envs, "num_envs", 100_000), render_mode
        if self.num_envs == 0:
            raise Error("num_envs must be at least 1")
        self._episodes: list[_Episode] = []
        self._randoms = [np.random.default_rng() for _ in range(self.num_envs)]
        self.single_observation_space, self.single_action_space = _box(SENSES), _box(ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def simulations(self) -> list[Simulation]:
        """The world of each present episode."""
        return [episode.simulation for episode in self._episodes]

    def _senses(self) -> Values:
        return np.array([episode.senses for episode in self._episodes])

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Values, Info]:
        super().reset(seed=seed)
        seeds = [None if seed is None else seed + index for index in range(self.num_envs)]
        if seed is not None:
            self._randoms = [np.random.default_rng(own) for own in seeds]
        self._episodes = [_Episode(self._task, own, random) for own, random in zip(seeds, self._randoms)]
        return self._senses(), {}

    def step(self, actions: ArrayLike) -> tuple[Values, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if not self._episodes:
            raise Error("no episode is under way; call reset first")
        rows = _arguments.numbers(actions, "the actions", (self.num_envs, len(ACTIONS)))
        is_over, rewards = np.array([episode.is_over for episode in self._episodes]), np.zeros(self.num_envs)
        if not is_over.all():
            rewards[~is_over] = _advance(self._task, [it for it in self._episodes if not it.is_over], rows[~is_over])
        for index in np.flatnonzero(is_over):
            self._episodes[index] = _Episode(self._task, None, self._randoms[index])
        terminated, truncated = np.array([(it.terminated, it.truncated) for it in self._episodes]).T
        return self._senses(), rewards, terminated, truncated, {}

    def render(self) -> Any:
        return tuple(simulation.picture(600) for simulation in self.simulations) if self.render_mode else None


class ParallelEnv(pettingzoo.ParallelEnv[str, Values, Values]):
    """A PettingZoo environment in which every living animal of one species is an agent, named as in `rabbit_17`.

    A birth adds an agent, and a death terminates one. There is no `possible_agents`, since births have no limit. It
    takes the arguments of `GymEnv`.
    """

    metadata = _METADATA

    def __init__(
        self,
        scenario: Source = "meadow",
        *,
        species: str,
        max_ticks: int = 1000,
        set: Mapping[str, Any] | None = None,
        reward: Reward = energy_gained,
        render_mode: str | None = None,
    ) -> None:
        self._task = _Task(scenario, species, max_ticks, set, reward, render_mode)
        self._random = np.random.default_rng()
        self._spaces = _box(SENSES), _box(ACTIONS)
        self.render_mode = render_mode
        self.simulation = self._task.start
        """The world of the present episode."""
        self._follow(np.empty(0, np.int64), np.empty((0, len(SENSES)), np.float32))

    def observation_space(self, agent: str) -> gymnasium.Space[Values]:
        """All agents share one."""
        return self._spaces[0]

    def action_space(self, agent: str) -> gymnasium.Space[Values]:
        """All agents share one."""
        return self._spaces[1]

    def _names(self, ids: NDArray[np.int64]) -> list[str]:
        return [f"{self._task.species}_{id_}" for id_ in ids.tolist()]

    def _follow(self, ids: NDArray[np.int64], senses: Values) -> None:
        self._ids, self._senses, self.agents = ids, senses, self._names(ids)

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[dict[str, Values], dict[str, Info]]:
        self.simulation = self._task.begin(seed, self._random)
        if seed is not None:
            self._random = np.random.default_rng(seed)
        ids = self._task.animals_at_start(self.simulation)
        self._follow(ids, self.simulation._world.senses(ids))
        return dict(zip(self.agents, self._senses.copy())), {agent: {} for agent in self.agents}

    def _rows(self, actions: Mapping[str, ArrayLike]) -> NDArray[np.float64]:
        if not self.agents:
            raise Error("no episode is under way; call reset first")
        for agent in sorted(actions.keys() ^ self.agents, key=str):
            raise Error(f"{agent!r} is not a living agent" if agent in actions else f"{agent} was given no action")
        rows: Any = [actions[agent] for agent in self.agents]
        return _arguments.numbers(rows, "the actions", (len(self.agents), len(ACTIONS)))

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Values], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        rows, world, ids, before = self._rows(actions), self.simulation._world, self._ids, self._senses
        after, (died, died_of_age, bred) = world.step_and_follow(ids, rows)
        has_stopped, is_out_of_time = world.has_stopped(), self._task.is_out_of_time(self.simulation)
        is_over = has_stopped or is_out_of_time
        # Ids only grow, so those who are new come last.
        living = world.animals(self._task.species)
        new = living[:0] if is_over else living[living > ids[-1]]
        everyone, senses = np.concatenate([ids, new]), np.concatenate([after, world.senses(new)])
        terminated = np.pad(died | has_stopped, (0, len(new)))
        truncated = ~terminated & is_out_of_time
        stays = ~(terminated | truncated)
        self._follow(everyone[stays], senses[stays])
        self.simulation._tell_faults()

        step = Transition([self.simulation] * len(ids), ids, before, rows, after, died, died_of_age, bred)
        agents, rewards = self._names(everyone), np.pad(self._task.rewards(step), (0, len(new)))
        return (
            dict(zip(agents, senses)),
            dict(zip(agents, rewards.tolist())),
            dict(zip(agents, terminated.tolist())),
            dict(zip(agents, truncated.tolist())),
            {agent: {} for agent in agents},
        )

    def render(self) -> Any:
        return self.simulation.picture(600) if self.render_mode else None


gym_env, vector_env, parallel_env = GymEnv, VectorEnv, ParallelEnv
