import copy
import json
import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest

import terrarium
from terrarium import ACTIONS, SENSES, Error, Simulation

FIXTURES = Path(__file__).parents[2] / "tests" / "fixtures"
SCENT = {"scent": {"cell": 10}}
WORLD = {"width": 900, "height": 700}


@pytest.mark.parametrize("line", (FIXTURES / "digests.txt").read_text().splitlines())
def test_histories_are_those_of_the_rust_build(line):
    name, ticks, digest = line.split()
    sim = Simulation(name)
    sim.step(int(ticks))
    assert sim.digest == digest


def test_a_summary_is_the_command_lines(summary):
    sim = Simulation("meadow", seed=np.int64(3), set={"species.fox.count": np.int32(4)})
    sim.step(60)
    assert sim.summary() == summary("meadow", "--seed", 3, "--set", "species.fox.count=4", "--ticks", 60)
    assert (sim.tick, sim.digest) == (60, sim.summary()["digest"])


def test_a_dict_a_path_and_a_save_give_one_history(pen, summary):
    scenario = pen("return function(me) me:steer(point((me.id + me.age) ^ 0.37 % 2 - 1, 1)) end")
    Path("pen.json").write_text(json.dumps(scenario))
    early = Simulation(scenario)
    early.step(10)
    early.save("pen.save")
    for sim in (Simulation(scenario), Simulation(Path("pen.json")), Simulation("pen.save")):
        sim.step(30 - sim.tick)
        assert sim.digest == summary("pen.json", "--ticks", 30)["digest"]


@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, lambda sim: pickle.loads(pickle.dumps(sim))])
def test_a_copy_goes_on_alike_and_apart(twin):
    sim = Simulation("ants")
    sim.step(20)
    other = twin(sim)
    sim.step(20)
    assert other.tick == 20
    other.step(20)
    assert other.digest == sim.digest


def test_columns_are_in_order_of_id():
    places = [{"species": name, "at": at} for name, at in zip("aba", [[50, 60], [90, 20], [10, 30]])]
    species = {"a": {"kind": "herbivore"}, "b": {"kind": "plant"}}
    sim = Simulation({"world": WORLD, "species": species, "organisms": places})
    own, everyone = sim.organisms("a"), sim.organisms()
    assert (own["id"].tolist(), own["x"].tolist(), own["y"].tolist()) == ([1, 3], [50, 10], [60, 30])
    assert [sim.species[index] for index in everyone["species_index"]] == ["a", "b", "a"]
    assert {column.shape for column in everyone.values()} == {(3,)}


def test_arrays_are_not_changed_under_their_holder():
    sim = Simulation("ants")
    name = next(iter(json.loads((FIXTURES / "../../scenarios/ants.json").read_text())["fields"]))
    arrays = [*sim.organisms().values(), sim.field(name), sim.senses("ant"), sim.picture(50)]
    copies, digest = copy.deepcopy(arrays), sim.digest
    scribbled = [sim.organisms()["x"], sim.field(name), sim.senses("ant")]
    for array in scribbled:
        array[...] = 7
    assert sim.digest == digest
    sim.step(50)
    del sim
    for array, before in zip(arrays, copies):
        np.testing.assert_array_equal(array, before)


def test_a_field_is_in_rows_from_the_top_in_any_memory_layout(pen):
    script = 'return function(me) me:record("scent", me:sense("scent")) end'
    sim = Simulation(pen(script, fields=SCENT), set={"species.mouse.count": 1})
    cells = np.arange(600).reshape(30, 20).T
    sim.set_field("scent", cells)
    np.testing.assert_array_equal(sim.field("scent"), cells)
    sim.step()
    [x], [y] = (sim.organisms()[axis] // 10 for axis in "xy")
    assert sim.summary()["measures"]["mouse.scent.mean"] == cells[int(y), int(x)]


def test_a_set_value_takes_effect():
    dark, light = Simulation(), Simulation()
    dark.set("rules.sunlight", 0)
    for sim in (dark, light):
        sim.step(100)
    assert dark.organisms("clover")["energy"].sum() < light.organisms("clover")["energy"].sum()


def test_a_picture_has_the_worlds_shape_and_a_notebook_shows_it():
    sim = Simulation("meadow")
    picture = sim.picture(280)
    assert (picture.shape, picture.dtype) == ((180, 280, 3), np.uint8)
    assert picture[..., 1].mean() > picture[..., 2].mean()
    assert sim._repr_png_().startswith(b"\x89PNG")


def test_stepping_ends_where_the_worlds_script_stops(pen):
    Path("world.luau").write_text("return { step = function(world) if world.tick == 7 then world:stop() end end }")
    scenario = pen("return function() end", script="world.luau")
    plain, driven = Simulation(scenario), Simulation(scenario, behaviours={"mouse": lambda it: it[:, :7]})
    for sim in (plain, driven, plain, driven):
        sim.step(100)
    assert plain.has_stopped and driven.has_stopped
    assert plain.tick == driven.tick < 9


def test_a_fault_in_a_script_is_one_warning(pen):
    sim = Simulation(pen('return function() error("oops") end'))
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        sim.step(3)
        sim.step(3)
    assert warned[0].category is RuntimeWarning and "oops" in str(warned[0].message)
    assert len(warned) == len(sim.faults) == 1


def test_a_behaviour_is_called_once_a_tick_and_equals_the_same_actions():
    shapes = []

    def seek(senses):
        shapes.append(senses.shape)
        return np.tanh(senses @ np.random.default_rng(1).normal(size=(len(SENSES), len(ACTIONS))))

    called, given = Simulation(behaviours={"rabbit": seek}), Simulation()
    called.step(5)
    assert shapes == [(70, len(SENSES))] * 5
    for _ in range(5):
        given.step(actions={"rabbit": seek(given.senses("rabbit"))})
    plain = Simulation()
    plain.step(5)
    assert called.digest == given.digest != plain.digest


def test_two_columns_are_a_velocity():
    places = [{"species": "dot", "at": at} for at in ([100, 100], [300, 300])]
    scenario = {"world": WORLD, "species": {"dot": {"kind": "herbivore", "speed": 3}}, "organisms": places}
    sim = Simulation(scenario, behaviours={"dot": lambda _: [[0, -2], [1e308, 0]]})
    sim.step(30)
    dots = sim.organisms("dot")
    np.testing.assert_allclose([dots["velocity.x"], dots["velocity.y"]], [[0, 3], [-2, 0]], atol=0.01)


def last_is(value):
    actions = np.zeros((70, 7))
    actions[-1, -1] = value
    return actions


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda sim: sim.step(-1), "ticks"),
        (lambda sim: sim.step(1.5), "whole number"),
        (lambda sim: sim.step(2, actions={}), "one tick"),
        (lambda sim: sim.step(actions={"rabbit": np.zeros((69, 7))}), r"\(70, 7\).*\(69, 7\)"),
        (lambda sim: sim.step(actions={"rabbit": [[1], [1, 2]]}), "array of numbers"),
        (lambda sim: sim.step(actions={"rabbit": None}), "array of numbers"),
        (lambda sim: sim.step(actions={"fox": np.zeros((10, 7)), "rabbit": last_is(np.nan)}), "NaN"),
        (lambda sim: sim.step(actions={"rabbit": last_is(np.inf)}), "inf"),
        (lambda sim: sim.step(actions={"rabit": last_is(0)}), "rabit"),
        (lambda sim: sim.senses("clover"), "plant"),
        (lambda sim: sim.organisms("wolf"), "wolf"),
        (lambda sim: sim.field("smell"), "smell"),
        (lambda sim: sim.set_field("scent", np.zeros((140, 90))), r"\(90, 140\)"),
        (lambda sim: sim.set_field("scent", np.full((90, 140), np.nan)), "scent"),
        (lambda sim: sim.set("rules.sunlite", 1), "sunlite"),
        (lambda sim: sim.set("rules.sunlight", float("nan")), "rules.sunlight"),
        (lambda sim: sim.picture(0), "size"),
        (lambda sim: sim.picture(10**6), "size"),
        (lambda sim: sim.save("no/such/folder.save"), "folder.save"),
        (lambda sim: sim.release("nobody.creature.json"), "nobody"),
        (lambda sim: sim.keep("a.creature.json", 10**9), "1000000000"),
        (lambda sim: terrarium.set_threads(10**6), "threads"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(misuse, cause):
    sim = Simulation("meadow", set={"fields": SCENT})
    digest = sim.digest
    with pytest.raises(Error, match=cause):
        misuse(sim)
    assert (sim.tick, sim.digest) == (0, digest)


def test_an_exception_in_a_behaviour_leaves_the_world_at_its_last_tick():
    sim = Simulation(behaviours={"fox": lambda senses: senses[:, :7] if sim.tick < 3 else 1 / 0})
    with pytest.raises(ZeroDivisionError):
        sim.step(10)
    assert sim.tick == 3


@pytest.mark.parametrize(("scenario", "setting"), [("medow", "seed=1"), ("meadow", "species.fox.sped=2")])
def test_errors_are_the_command_lines(scenario, setting, command):
    with pytest.raises(Error) as raised:
        Simulation(scenario, set=dict([setting.split("=")]))
    refusal = command("run", scenario, "--set", setting, "--ticks", 1)
    assert refusal.returncode != 0
    assert str(raised.value) in refusal.stderr
