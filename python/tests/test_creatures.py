import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from terrarium import ACTIONS, SENSES, Error, Simulation, write_creature


def network(*hidden):
    random, sizes = np.random.default_rng(1), [len(SENSES), *hidden, len(ACTIONS)]
    return [(random.normal(0, 0.4, (rows, inputs)), random.normal(0, 0.4, rows)) for inputs, rows in pairwise(sizes)]


@pytest.mark.parametrize("hidden", [(), (8,), (64, 64)])
@pytest.mark.parametrize("shift", [0, 2, 4, 6])
def test_a_creature_acts_as_its_network_does_in_numpy(hidden, shift):
    # The last two actions come back as senses, so each action is moved there in turn.
    *layers, last = network(*hidden)
    layers.append(tuple(np.roll(part, shift, axis=0) for part in last))
    write_creature("pupil.creature.json", "meadow", species="rabbit", layers=layers)
    sim = Simulation("island", seed=2)
    assert sim.release("pupil.creature.json", 30) == "pupil"
    for _ in range(10):
        values = sim.senses("pupil")
        for weights, biases in layers:
            values = np.tanh(values @ weights.T + biases)
        sim.step()
        np.testing.assert_allclose(sim.senses("pupil")[:, -2:], values[:, -2:], atol=0.001)


@pytest.mark.parametrize(("scenario", "species"), [("meadow", "rabbit"), ("origins", "fox"), ("cautious", "rabbit")])
def test_a_creature_runs_and_competes_without_python(scenario, species, command, summary):
    write_creature("a.creature.json", scenario, species=species, layers=network(4), name="pupil")
    assert summary("meadow", "--release", "a.creature.json=7", "--ticks", 5)["species"]["pupil"]["population"] == 7
    assert not json.loads(Path("a.creature.json").read_text()).get("files")
    assert command("check", "a.creature.json").returncode == 0


def test_a_release_is_the_command_lines(summary):
    sim = Simulation("origins")
    sim.keep("one.creature.json", sim.organisms("rabbit")["id"][0])
    host = Simulation("meadow")
    assert host.release("one.creature.json", 4) in set(host.species) - {"clover", "fox", "rabbit"}
    host.step(20)
    assert host.digest == summary("meadow", "--release", "one.creature.json=4", "--ticks", 20)["digest"]


@pytest.mark.parametrize(
    ("species", "layers", "cause"),
    [
        ("rabbit", [], "at least one layer"),
        ("rabbit", [(np.zeros((20, 7)), np.zeros(7))], r"layer 0.*\(7, 20\)"),
        ("rabbit", [(np.zeros((7, 20)), np.zeros(6))], "biases"),
        ("rabbit", [(np.zeros((7, 20)), np.full(7, np.nan))], "finite"),
        ("rabbit", [(np.zeros((7, 20)), np.full(7, 1e30))], "weight"),
        ("rabbit", network(2000), "1,?024"),
        ("clover", network(), "plant"),
        ("wolf", network(), "wolf"),
    ],
)
def test_a_bad_network_writes_nothing(species, layers, cause):
    with pytest.raises(Error, match=cause):
        write_creature("a.creature.json", "meadow", species=species, layers=layers)
    assert not list(Path().iterdir())
