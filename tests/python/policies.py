"""For the tests of policies and ONNX models."""

import numpy as np

import holmgang as hg


def policy_for(env, game="paintbol", widths=(24,), **settings):
    """A random one that fits the environment. A negative width is a GRU's. Half of its weights are 0."""
    random, parts = np.random.default_rng(1), env.single_action_space.nvec

    def linear(inputs, outputs):
        weights = random.normal(size=(outputs, inputs)) * 2 / inputs**0.5
        weights[: outputs // 2, : inputs // 2] = weights[outputs // 2 :, inputs // 2 :] = 0
        return weights, random.normal(size=outputs) * 0.1

    layers, inputs = [], env.single_observation_space.shape[0]
    for width in (*widths, parts.sum()):
        if width > 0:
            layers.append(linear(inputs, width))
        else:
            seen, kept = linear(inputs, -3 * width), linear(-width, -3 * width)
            layers.append(hg.GRU(seen[0], kept[0], seen[1], kept[1]))
        inputs = abs(width)
    settings = {"sampled": True, "encoding_version": env.encoding_version} | settings
    return hg.Policy(game, layers, parts, env.encoder_options, **settings)


def play_episode(env, policy):
    """Plays as a trainer does. Returns the result, and whether a learner was ever out of play."""
    observations, infos = env.reset(seed=1)
    memory, was_out = np.zeros((len(observations), policy.memory_size)), False
    while not env.match(0).over:
        was_out |= not infos["alive"].all()
        choices, memory = policy.step(observations, env.action_masks(), memory)
        observations, _, _, _, infos = env.step(choices)
    return env.match(0).result(), was_out


def flags_for(holmgang, settings, seed):
    """Those that give `holmgang match` the settings of `small`."""
    settings["map"].save(holmgang.folder / "m.hmap")
    rules = (f"--set={key}={value}" for key, value in settings.items() if key != "map")
    return [f"--seed={seed}", "--map=m.hmap", *rules]
