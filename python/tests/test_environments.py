import pickle

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import terrarium
from terrarium import SENSES, Error

# Straight ahead at top speed, biting and breeding.
EAGER = np.array([0, 1, 1, 1, 0, 0, 0], np.float32)
STILL = np.array([0, -1, -1, -1, 0, 0, 0], np.float32)
CASES = [("meadow", "rabbit"), ("meadow", "fox"), ("origins", "rabbit"), ("ants", "ant"), ("termites", "termite")]


@pytest.mark.parametrize(("scenario", "species"), CASES)
def test_gymnasium_accepts_it(scenario, species):
    check_env(terrarium.gym_env(scenario, species=species, max_ticks=50, render_mode="rgb_array"))


@pytest.mark.parametrize(("scenario", "species"), CASES)
def test_pettingzoo_accepts_it(scenario, species):
    def make():
        return terrarium.parallel_env(scenario, species=species, max_ticks=30)

    parallel_api_test(make(), num_cycles=40)
    parallel_seed_test(make)


def test_an_agent_that_only_the_worlds_script_moves_is_refused():
    with pytest.raises(Error, match="no behaviour"):
        terrarium.gym_env("sugarscape", species="person")


def test_births_add_agents_and_deaths_end_them():
    env = terrarium.parallel_env("meadow", species="rabbit", max_ticks=400)
    observations, _ = env.reset(seed=1)
    founders, ended, truncated = set(env.agents), set(), set()
    while env.agents:
        assert env.agents == [f"rabbit_{id_}" for id_ in env.simulation.organisms("rabbit")["id"]]
        np.testing.assert_array_equal([observations[it] for it in env.agents], env.simulation.senses("rabbit"))
        actions = {it: EAGER + np.eye(7)[0] * observations[it][1] for it in env.agents}
        observations, _, terminations, truncations, _ = env.step(actions)
        ended |= {agent for agent, flag in terminations.items() if flag}
        truncated |= {agent for agent, flag in truncations.items() if flag}
    assert env.simulation.tick == 400
    assert ended & founders and truncated - founders and not ended & truncated


def test_the_default_rewards_add_up_to_the_change_in_energy():
    env = terrarium.gym_env("meadow", species="rabbit", set={"species.fox.count": 0}, max_ticks=150)
    first, info = env.reset(seed=2)
    senses, total, is_over = first, 0.0, False
    while not is_over:
        senses, reward, _, is_over, _ = env.step([senses[1], 0, 1, -1, 0, 0, 0])
        total += reward
    hunger, rabbits = SENSES.index("hunger"), env.simulation.organisms("rabbit")
    assert total == pytest.approx(first[hunger] - senses[hunger]) != 0
    assert rabbits["energy"][rabbits["id"] == info["id"]] == pytest.approx(1 - senses[hunger])


@pytest.mark.parametrize(("keys", "last_reward"), [({"lifespan": 20, "maturity": 1}, 0), ({"metabolism": 20}, -1)])
def test_starving_costs_and_old_age_does_not(keys, last_reward):
    scenario = {"world": {"width": 99, "height": 99}, "species": {"a": {"kind": "herbivore", "count": 1, **keys}}}
    env = terrarium.gym_env(scenario, species="a")
    env.reset(seed=1)
    rewards, is_dead = [], False
    while not is_dead:
        senses, reward, is_dead, is_truncated, _ = env.step(STILL)
        rewards.append(reward)
        assert not is_truncated
    assert not senses.any()
    assert np.sign(rewards[-1]) == last_reward and rewards[0] < 0
    with pytest.raises(Error, match="reset"):
        env.step(STILL)


def test_the_reward_can_be_replaced():
    env = terrarium.gym_env("meadow", species="fox", reward=lambda step: step.ids + step.actions[:, 1])
    _, info = env.reset(seed=1)
    assert env.step(EAGER)[1] == info["id"] + 1


def test_a_seed_is_the_worlds_own_even_after_pickling():
    env = pickle.loads(pickle.dumps(terrarium.gym_env("meadow", species="fox")))
    env.reset(seed=9)
    assert env.simulation.digest == terrarium.Simulation("meadow", seed=9).digest


def test_a_vector_is_many_single_environments_that_reset_themselves():
    options = {"scenario": "meadow", "species": "rabbit", "max_ticks": 6}
    vector, singles = terrarium.vector_env(num_envs=3, **options), [terrarium.gym_env(**options) for _ in range(3)]
    first, _ = vector.reset(seed=4)
    np.testing.assert_array_equal(first, [env.reset(seed=4 + index)[0] for index, env in enumerate(singles)])
    vector.action_space.seed(1)
    for step in range(1, 16):
        actions = vector.action_space.sample()
        if step % 7 == 0:
            expected = [(env.reset()[0], 0, False, False) for env in singles]
        else:
            expected = [env.step(action)[:4] for env, action in zip(singles, actions)]
        for together, apart in zip(vector.step(actions), zip(*expected)):
            np.testing.assert_array_equal(together, apart)


def test_bad_actions_change_no_world():
    many = terrarium.parallel_env("meadow", species="fox")
    vector = terrarium.vector_env("meadow", species="fox", num_envs=2)
    many.reset(seed=1)
    vector.reset(seed=1)
    good = dict.fromkeys(many.agents, EAGER)
    for env, actions, cause in [
        (many, good | {many.agents[-1]: EAGER * np.nan}, "NaN"),
        (many, good | {"fox_0": EAGER}, "fox_0"),
        (many, {}, "no action"),
        (many, good | {many.agents[0]: [1, 2]}, "array of numbers"),
        (vector, [EAGER, EAGER * np.nan], "NaN"),
        (vector, EAGER, "shape"),
    ]:
        with pytest.raises(Error, match=cause):
            env.step(actions)
    assert [sim.tick for sim in [many.simulation, *vector.simulations]] == [0, 0, 0]


@pytest.mark.parametrize(("species", "cause"), [("clover", "plant"), ("wolf", "wolf"), ("fox", "no fox")])
def test_there_must_be_someone_to_control(species, cause):
    with pytest.raises(Error, match=cause):
        terrarium.gym_env("meadow", species=species, set={"species.fox.count": 0})
