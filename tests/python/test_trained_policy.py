"""The export of a model of Stable-Baselines3."""

import numpy as np
import pytest
from environments import hg, small

pytestmark = pytest.mark.train


@pytest.mark.parametrize(("masked", "activation", "widths"), [(True, "Tanh", [16, 8]), (False, "ReLU", [8])])
def test_an_exported_policy_chooses_as_its_model_does(masked, activation, widths):
    from sb3_contrib import MaskablePPO
    from stable_baselines3 import PPO
    from stable_baselines3.common.vec_env import VecNormalize
    from torch import nn

    env = hg.sb3_env("paintbol", 4, **small(rays=3))
    network = {"net_arch": {"pi": widths, "vf": [4]}, "activation_fn": getattr(nn, activation)}
    model = (MaskablePPO if masked else PPO)(
        "MlpPolicy", VecNormalize(env, norm_obs=False), n_steps=8, policy_kwargs=network, seed=1
    ).learn(128)
    policy = hg.sb3_policy(model, sampled=False, notes={"steps": 128})
    assert (policy.options["rays"], policy.masked, policy.notes) == (3, masked, {"steps": 128})
    assert policy.encoding_version == env.env.encoding_version

    observations = env.reset()
    for _ in range(10):
        masks = env.action_masks()
        given = {"action_masks": masks} if masked else {}
        expected, _ = model.predict(observations, deterministic=True, **given)
        assert np.array_equal(policy(observations, masks), expected)
        observations, *_ = env.step(expected)


def test_only_a_model_that_an_agent_can_imitate_is_exported(tmp_path):
    import gymnasium
    from stable_baselines3 import A2C, PPO
    from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize
    from torch import nn

    single = gymnasium.make("holmgang/Tanks-v0", **small("tanks"))
    assert hg.sb3_policy(A2C("MlpPolicy", single)).game == "tanks"

    env = hg.sb3_env("paintbol", 1, **small())
    PPO("MlpPolicy", env).save(tmp_path / "model")
    assert hg.sb3_policy(PPO.load(tmp_path / "model", env=env)).game == "paintbol"
    for model, cause in [
        (PPO.load(tmp_path / "model"), "no environment"),
        (PPO("MlpPolicy", "CartPole-v1"), "one of Holmgang's"),
        (PPO("MlpPolicy", VecNormalize(env)), "norm_obs=False"),
        (PPO("MlpPolicy", VecFrameStack(env, 2)), "a wrapper changes"),
        (PPO("MlpPolicy", env, policy_kwargs={"activation_fn": nn.ELU}), "Tanh or ReLU"),
    ]:
        with pytest.raises(hg.InputError, match=cause):
            hg.sb3_policy(model)
