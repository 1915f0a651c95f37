"""`holmgang train` without an AGENT, which trains a team by PPO."""

import csv
import subprocess
import sys
import time
from importlib.util import find_spec

import numpy as np
import pytest
from conftest import PROGRAM, ROOT

import holmgang as hg
from holmgang import _native
from holmgang._training.inputs import Inputs
from holmgang._training.recipe import Recipe

TOWER = "steal-tower/duel-v1"
TINY = {"rows": 10, "rollout": 8, "minibatches": 2, "width": 16, "maps": 1}


@pytest.fixture
def holmgang(holmgang):
    holmgang.environment["PYTHONPATH"] = str(PROGRAM.parent / "python")
    return holmgang


def trainer_for(name, seed=1, saved=None, **changes):
    from holmgang._training.trainer import Trainer

    task = _native.task(name)
    return Trainer(task, Recipe.of(task["training"], TINY, changes), seed, 1, [], saved)


@pytest.mark.parametrize("name", _native.task_names())
def test_each_tasks_recipe_fits_it(name):
    recipe = Recipe.of(_native.task(name)["training"])
    for stage in (recipe, recipe.warming_up()):
        env = hg.vector_env(name, 1, settings=stage.settings)
        for opponent in stage.opponents:
            env.assign([None, opponent])
        inputs = Inputs(env, stage)
        assert len(inputs.plain) + inputs.slots.size == len(env.observation_names)


def test_later_tables_of_a_recipe_win_and_settings_merge():
    recipe = Recipe.of(
        {"gamma": 0.9, "settings": {"rays": 2}, "warm_up": {"gamma": 0.5, "settings": {"map": {"size": 90}}}},
        {"gamma": 1, "settings": {"map": {"size": 120}}},
    )
    assert (recipe.gamma, recipe.settings) == (1, {"rays": 2, "map.size": 120})
    assert (recipe.warming_up().gamma, recipe.warming_up().settings) == (0.5, {"rays": 2, "map.size": 90})


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"gama": 0.9}, "no 'gama'"),
        ({"gamma": "high"}, "must be of type float"),
        ({"gamma": float("nan")}, "from 0 to 1"),
        ({"rows": True}, "must be of type int"),
        ({"never": [1]}, "list of names"),
        ({"minibatches": 7}, "a multiple"),
        ({"share_slots": True}, "needs slots"),
        ({"warm_up": {"width": 8}}, "but not 'width'"),
        ({"never": ["go.fly"]}, "matches nothing"),
        ({"slots": "tree"}, "none is 'tree'"),
        ({"slots": "log", "share_slots": True, "remember": ["log.colour"]}, "cannot remember 'log.colour'"),
        (
            {"slots": "log", "share_slots": True, "remember": ["log.present"], "sees": ["me.*"]},
            "does not see",
        ),
    ],
)
def test_a_bad_recipe_is_refused(values, cause):
    with pytest.raises(hg.InputError, match=cause):
        Inputs(hg.vector_env(TOWER, 1), Recipe.of(values).warming_up())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--task=asault-v1"], "did you mean"),
        (["--task=assault-v1", "--set=time_limit=5"], "a task fixes its settings"),
        (["--matches=5"], "--matches is for an AGENT"),
        (["--recipe=gamma"], "--recipe gamma"),
        (["learner", "--task=assault-v1"], "leave out the AGENT"),
    ],
)
def test_bad_arguments_are_refused(holmgang, arguments, cause):
    assert cause in holmgang("train", "tanks", *arguments, "-o", "t.npz", status=2).stderr
    assert not list(holmgang.folder.iterdir())


@pytest.mark.skipif(find_spec("stable_baselines3") is not None, reason="the extra is installed")
def test_it_says_what_to_install(holmgang):
    command = "train", "tanks", "--task=assault-v1", "-o", "t.npz"
    assert "-m pip install" in (said := holmgang(*command, status=2).stderr) and "stable-baselines3" in said
    assert "pip install '.[train]'" in holmgang(*command, status=2, env={"PYTHONPATH": ""}).stderr


@pytest.mark.train
@pytest.mark.parametrize("name", ["paintbol/zones-5v5-v1", "paintbol/orders-3v3-v1", TOWER])
def test_the_exported_policy_is_the_trained_actor(name):
    import torch

    from holmgang._training.export import policy_of
    from holmgang._training.network import Network

    recipe = Recipe.of(_native.task(name)["training"], TINY)
    env = hg.vector_env(name, 2, num_maps=1)
    inputs = Inputs(env, recipe)
    torch.manual_seed(1)
    network = Network(inputs, recipe)
    for parameter in network.parameters():
        parameter.data += 0.2 * torch.randn_like(parameter)
    policy = policy_of(network, env, {})

    observations, infos = env.reset(seed=1)
    traces = np.zeros((env.num_envs, inputs.traced.size), np.float32)
    memory = np.zeros((env.num_envs, policy.memory_size))
    for _ in range(60):
        masks = infos["action_masks"]
        logits = network(torch.from_numpy(inputs.rows(observations, masks, env.state(), traces)))[0]
        assert np.allclose(policy.logits(observations, memory), logits.detach(), atol=1e-3)
        choices, memory = policy.step(observations, masks, memory)
        observations, *_, infos = env.step(choices)
    assert traces.any() == bool(recipe.remember)


@pytest.mark.train
def test_its_distribution_is_a_masked_categorical_for_each_part():
    import torch

    model = trainer_for("paintbol/duel-v1")._model
    rows = torch.from_numpy(model.env.reset())[:1].repeat(4000, 1)
    with torch.no_grad():
        actions, _, log_probabilities = model.policy(rows)
        _, again, entropy = model.policy.evaluate_actions(rows, actions)
        logits, masks, _ = model.policy.network(rows[:1])
    logits = logits[0].masked_fill(masks[0] == 0, -torch.inf).split(model.policy.parts)
    parts = [torch.distributions.Categorical(logits=one) for one in logits]
    expected = sum(part.log_prob(chosen) for part, chosen in zip(parts, actions.T, strict=True))
    assert torch.allclose(log_probabilities, expected, atol=1e-4) and torch.equal(again, log_probabilities)
    assert torch.allclose(entropy, sum(part.entropy() for part in parts), atol=1e-4)
    for part, chosen in zip(parts, actions.T, strict=True):
        assert torch.allclose(chosen.bincount(minlength=len(part.probs)) / 4000, part.probs, atol=0.03)


@pytest.mark.train
def test_a_policy_without_observations_ignores_them():
    trainer = trainer_for("tanks/assault-v1", sees=["me.time"], masks=False)
    trainer.learn()
    policy = trainer.policy({})
    names = hg.vector_env("tanks/assault-v1", 1).observation_names
    assert [names[used] for used in np.flatnonzero(policy.layers[0][0].any(0))] == ["me.time"]
    assert not policy.masked


@pytest.mark.train
def test_what_would_fail_after_the_warm_up_is_refused_at_once():
    with pytest.raises(hg.InputError, match="must not change"):
        trainer_for(TOWER, warm_up_share=0.5, warm_up={"settings": {"log_slots": 2}})
    with pytest.raises(hg.InputError, match="nobody"):
        trainer_for(TOWER, opponents=["nobody"], warm_up_share=0.5, warm_up={"opponents": ["easy"]})


@pytest.mark.train
def test_it_learns_and_a_saved_state_keeps_what_it_learned():
    changes = {"rows": 32, "rollout": 16, "minibatches": 4, "steps": 40_000, "learning_rate": 0.01}
    changes |= {"opponents": ["easy"], "warm_up_share": 0.1, "warm_up": {"gamma": 0.9}}
    trainer = trainer_for(TOWER, **changes)
    untrained = trainer.policy({})
    while trainer.steps < changes["steps"]:
        trainer.learn()
    resumed = trainer_for(TOWER, saved=trainer.state(), **changes)
    assert resumed.steps == trainer.steps
    with pytest.warns(RuntimeWarning):
        result = hg.tournament(TOWER, {"new": resumed.policy({}), "old": untrained}, matches=10, seed=1)
    assert result["pairs"][0]["wins"] == 10


@pytest.mark.train
def test_a_killed_training_resumes_and_ends_with_a_rating(holmgang):
    recipe = [f"--recipe={key}={value}" for key, value in {**TINY, "self_play": 0.5}.items()]
    command = [
        "train",
        "tanks",
        "--set=mode=duel",
        "--set=time_limit=2",
        "--set=rays=2",
        "-o",
        "t.npz",
        *recipe,
    ]
    command += ["--against=random", "--jobs=1", "--test-matches=4"]
    folder = holmgang.folder / "t.training"
    earlier = (ROOT / "examples/learning/paintbol.npz").read_bytes()
    (holmgang.folder / "t.npz").write_bytes(earlier)
    with subprocess.Popen(
        [PROGRAM, *command, "--steps=20000"], cwd=holmgang.folder, env=holmgang.environment, stderr=sys.stderr
    ) as first:
        while not (folder / "curve.csv").exists() and first.poll() is None:
            time.sleep(0.02)
        first.kill()
    kept = min(folder.glob("step-*.npz"))

    report = holmgang.json(*command, "--steps=4000")
    assert report["steps"] >= 4000 and report["curve"][0]["steps"] == hg.Policy.load(kept).notes["steps"]
    assert {point["opponent"] for point in report["curve"]} == {"random", "earlier self"}
    assert report["results"][-1]["opponent"] == "random"
    assert all(one["wins"] + one["draws"] + one["losses"] == 4 for one in report["results"])
    assert hg.Policy.load(holmgang.folder / "t.npz").options["rays"] == 2
    with (folder / "curve.csv").open() as table:
        assert len(list(csv.DictReader(table))) == len(report["curve"])
    assert (folder / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert (folder / "replaced.npz").read_bytes() == earlier


@pytest.mark.train
def test_a_folder_serves_one_training(tmp_path):
    from holmgang._training.checkpoints import Checkpoints

    def refusal(folder, terms):
        with pytest.raises(hg.InputError) as raised, Checkpoints(folder, terms) as checkpoints:
            checkpoints.load()
        return str(raised.value)

    with Checkpoints(tmp_path / "a", {"seed": 1}) as held:
        held.save({"curve": []})
        assert "another training is using" in refusal(tmp_path / "a", {"seed": 1})
    assert "seed=1, not 2" in refusal(tmp_path / "a", {"seed": 2})
    state = tmp_path / "a/state.pt"
    state.write_bytes(state.read_bytes()[:100])
    assert "is damaged" in refusal(tmp_path / "a", {"seed": 1})
    state.rename(tmp_path / "a/step-1.npz")
    assert "is missing" in refusal(tmp_path / "a", {"seed": 2})
    assert "holds no training" in refusal(tmp_path, {})
