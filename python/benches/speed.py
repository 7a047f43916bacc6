"""Stepping from Python against the command line, and controlled animals against mpe2's simple_tag, on one thread.

It needs `pip install mpe2`, and the path of a release build of the program: python speed.py target/release/terrarium
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from mpe2.simple_tag import simple_tag

import terrarium

ROUNDS, TICKS, STEPS = 7, 10_000, 300
RABBITS = 1000
# The density and the rocks are those of the benchmark `ecology`. Nobody breeds, so that the number holds.
SIDE = (RABBITS * 6300) ** 0.5
ECOLOGY = {
    "world": {"width": SIDE, "height": SIDE},
    "rocks": {"count": RABBITS // 25},
    "species": {
        "clover": {"kind": "plant", "count": RABBITS * 5 // 2},
        "rabbit": {"kind": "herbivore", "count": RABBITS, "breed_interval": 1e6},
    },
}


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def command_line(program: str) -> float:
    """Ticks a second, leaving out the time to start, as the next does."""

    def run(ticks: int) -> None:
        subprocess.check_output([program, "run", "meadow", "--threads", "1", "--json", "--ticks", str(ticks)])

    return TICKS / (seconds(partial(run, TICKS)) - seconds(partial(run, 0)))


def python(at_once: int) -> float:
    sim = terrarium.Simulation("meadow")
    started = time.perf_counter()
    for _ in range(TICKS // at_once):
        sim.step(at_once)
    return TICKS / (time.perf_counter() - started)


def arrays() -> float:
    """Agent-steps a second. Each step reads all senses, and gives random actions that were drawn beforehand."""
    sim, count = terrarium.Simulation(ECOLOGY), 0
    actions = np.random.default_rng(1).uniform(-1, 1, (STEPS, RABBITS, len(terrarium.ACTIONS))).astype(np.float32)
    started = time.perf_counter()
    for rows in actions:
        living = len(sim.senses("rabbit"))
        sim.step(actions={"rabbit": rows[:living]})
        count += living
    return count / (time.perf_counter() - started)


def pettingzoo(env: Any, steps: int) -> float:
    """The same through a dict for each agent."""
    env.reset(seed=1)
    choices = [{agent: env.action_space(agent).sample() for agent in env.agents} for _ in range(steps)]
    count, started = 0, time.perf_counter()
    for actions in choices:
        count += len(env.agents)
        env.step({agent: actions[agent] for agent in env.agents})
    return count / (time.perf_counter() - started)


def main() -> None:
    terrarium.set_threads(1)
    tag = simple_tag.parallel_env(max_cycles=10**6, continuous_actions=True)
    cases: dict[str, Callable[[], float]] = {
        "the command line, ticks": partial(command_line, sys.argv[1]),
        "Python in one call, ticks": partial(python, TICKS),
        "Python with a call for each, ticks": partial(python, 1),
        "arrays, agent-steps": arrays,
        "parallel_env, agent-steps": partial(pettingzoo, terrarium.parallel_env(ECOLOGY, species="rabbit"), 50),
        "simple_tag, agent-steps": partial(pettingzoo, tag, 1000),
    }
    # The cases take turns, so that a change in the machine's load touches them all.
    rounds = [[case() for case in cases.values()] for _ in range(ROUNDS)]
    for name, rate in zip(cases, np.max(rounds, axis=0)):
        print(f"{name} a second: {rate:,.0f}")


if __name__ == "__main__":
    main()
