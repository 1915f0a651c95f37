"""Takes the actor out of a model of Stable-Baselines3."""

from collections.abc import Mapping
from typing import Any

from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.torch_layers import FlattenExtractor
from stable_baselines3.common.vec_env import VecNormalize, unwrap_vec_wrapper
from torch import nn

from holmgang._api import InputError
from holmgang._learning.batch import Batch
from holmgang._policy import Policy

ACTIVATIONS = {nn.Tanh: "tanh", nn.ReLU: "relu"}


def policy_of(model: Any, sampled: bool, notes: Mapping[str, object] | None) -> Policy:
    env, network = _environment_of(model), model.policy
    # A subclass may compute anything, so the types must be these very ones.
    if (
        type(network) not in (ActorCriticPolicy, MaskableActorCriticPolicy)
        or type(network.pi_features_extractor) is not FlattenExtractor
        or network.activation_fn not in ACTIVATIONS
    ):
        raise InputError(
            "only the MlpPolicy of PPO, A2C or MaskablePPO can be exported, with Tanh or ReLU and the default"
            " features extractor; for another network, write an agent with holmgang.encoded"
        )
    hidden = [layer for layer in network.mlp_extractor.policy_net if isinstance(layer, nn.Linear)]
    return Policy(
        env.game,
        [(one.weight.numpy(force=True), one.bias.numpy(force=True)) for one in (*hidden, network.action_net)],
        model.action_space.nvec,
        env.encoder_options,
        activation=ACTIVATIONS[network.activation_fn],
        sampled=sampled,
        masked=isinstance(network, MaskableActorCriticPolicy),
        notes=notes,
        encoding_version=env.encoding_version,
    )


def _environment_of(model: Any) -> Batch:
    """Refuses one whose wrappers plainly show the model something else than an agent would see."""
    wrapped = model.get_env()
    if wrapped is None:
        raise InputError("the model has no environment; load it with env=, and the options of its training")
    env = wrapped.get_attr("unwrapped", 0)[0]
    if not isinstance(env, Batch):
        raise InputError(f"the model's environment must be one of Holmgang's, not {env}")
    if env.discrete_actions or isinstance(env._new_observation_space(), spaces.Dict):
        raise InputError(
            "a policy has flat observations and a choice for each part, so a model that was trained with"
            " discrete_actions, action_mask or entities cannot be exported; write an agent with"
            " holmgang.encoded"
        )
    normalizer = unwrap_vec_wrapper(wrapped, VecNormalize)
    if normalizer is not None and normalizer.norm_obs:
        raise InputError(
            "an agent would lack VecNormalize; features are scaled already, so give it norm_obs=False"
        )
    if (model.observation_space, model.action_space) != (
        env._new_observation_space(),
        env._new_action_space(),
    ):
        raise InputError(
            "a wrapper changes the observations or actions, and an agent would lack it;"
            " write an agent with holmgang.encoded"
        )
    return env
