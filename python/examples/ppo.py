"""Trains a rabbit with Stable-Baselines3's PPO, and writes it as ppo.creature.json.

It needs `pip install stable-baselines3`, and evolution_strategy.py beside it.
"""

import gymnasium
import numpy as np
import torch
from evolution_strategy import food_gathered
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import terrarium

# One hungry rabbit in a small field, since the rest of a world would only take time.
PADDOCK = {
    "world": {"width": 500, "height": 500},
    "species": {
        "clover": {"kind": "plant", "count": 25},
        "rabbit": {"kind": "herbivore", "count": 1, "start_energy": 0.3, "breed_interval": 1e6},
    },
}


def paddock() -> gymnasium.Env[NDArray[np.float32], NDArray[np.float32]]:
    """PPO's last layer is linear, while a creature's ends in tanh. Applying that here makes them the same network."""
    env = terrarium.gym_env(PADDOCK, species="rabbit", max_ticks=250)
    wide = gymnasium.spaces.Box(-5, 5, env.action_space.shape, np.float32)
    return gymnasium.wrappers.TransformAction(env, np.tanh, wide)


def main() -> None:
    torch.set_num_threads(1)
    # Only rewards are scaled: a creature gets its senses as they are.
    env = VecNormalize(DummyVecEnv([paddock] * 16), norm_obs=False)
    model = PPO(
        "MlpPolicy", env, n_steps=256, batch_size=512, policy_kwargs={"net_arch": [16]}, learning_rate=2e-3, seed=1
    )
    model.learn(300_000)

    linear = [model.policy.mlp_extractor.policy_net[0], model.policy.action_net]
    layers = [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in linear]
    terrarium.write_creature("ppo.creature.json", "meadow", species="rabbit", layers=layers)
    trained, untrained = food_gathered(layers), food_gathered(None)
    print(f"It gathers {trained:.2f} stomachfuls in the meadow, and a random rabbit {untrained:.2f}.")


if __name__ == "__main__":
    main()
