"""Policies: their arithmetic, their files, and the promise that one plays the same match anywhere."""

import json
import pickle
import zipfile

import numpy as np
import pytest
from sdk_support import DUEL, play, write_bot

from holmgang._policy import Policy
from holmgang._policy_layers import GRU


def random_policy(game="paintbol", inputs=40, parts=(3, 4), **settings):
    random = np.random.default_rng(1)
    shapes = (32, inputs), (32, 32), (sum(parts), 32)
    layers = [(random.normal(size=shape) * 0.3, random.normal(size=shape[0]) * 0.1) for shape in shapes]
    return Policy(game, layers, parts, **{"encoding_version": 1} | settings)


def paintbol_policy(holmgang, **settings):
    described = holmgang.json("describe", "paintbol", "--encoding")
    inputs = sum(group["count"] * len(group["fields"]) for group in described["observation"])
    settings.setdefault("encoding_version", described["version"])
    return random_policy(
        "paintbol", inputs, [len(part["choices"]) for part in described["actions"]], **settings
    )


ROWS = np.random.default_rng(2).uniform(-1, 1, (4000, 40)).astype(np.float32)


@pytest.mark.parametrize(("name", "activation"), [("tanh", np.tanh), ("relu", lambda x: x * (x > 0))])
def test_logits_are_those_of_the_plain_network(name, activation):
    policy = random_policy(activation=name)
    (w0, b0), (w1, b1), (w2, b2) = policy.layers
    expected = activation(activation(ROWS @ w0.T + b0) @ w1.T + b1) @ w2.T + b2
    np.testing.assert_allclose(policy.logits(ROWS), expected, atol=1e-4)
    assert (policy(ROWS)[:, 1] == expected[:, 3:].argmax(1)).mean() > 0.999


def test_a_row_gets_the_same_bits_in_any_batch():
    policy = random_policy(sampled=True)
    logits, choices = policy.logits(ROWS), policy(ROWS)
    for part in 0, 77, slice(5, 8), slice(1, None, 3):
        assert np.array_equal(policy.logits(ROWS[part]), logits[part])
        assert np.array_equal(policy(ROWS[part]), choices[part])
    assert policy(ROWS[:0]).shape == (0, 2)
    assert np.array_equal(
        pickle.loads(pickle.dumps(policy))(ROWS.reshape(2, -1, 40)), choices.reshape(2, -1, 2)
    )


def test_samples_follow_the_probabilities_of_the_choices_on_offer():
    layers = [(np.zeros((6, 40)), np.log([0.1, 0.3, 0.6, 0.2, 0.2, 0.6]))]
    masks = np.tile([1, 1, 1, 1, 1, 0], (len(ROWS), 1))
    first, second = Policy("tanks", layers, (3, 3), sampled=True, encoding_version=1)(ROWS, masks).T
    joint = np.bincount(3 * first + second, minlength=9) / len(ROWS)
    np.testing.assert_allclose(joint, np.outer([0.1, 0.3, 0.6], [0.5, 0.5, 0]).ravel(), atol=0.025)
    unmasked = Policy("tanks", layers, (3, 3), masked=False, encoding_version=1)
    assert unmasked(ROWS[0], masks[0]).tolist() == [2, 2]


def test_rows_that_do_not_fit_are_refused():
    for rows, masks in (ROWS[:, 1:], None), (ROWS * np.nan, None), (ROWS, np.ones(7)):
        with pytest.raises(ValueError, match="must"):
            random_policy()(rows, masks)


def test_a_gru_has_the_arithmetic_of_torchs_cell():
    random = np.random.default_rng(3)
    w_i, w_h, b_i, b_h = (random.normal(size=shape) * 0.3 for shape in [(15, 40), (15, 5), 15, 15])
    last = random.normal(size=(7, 5)), np.zeros(7)
    policy = Policy("tanks", [GRU(w_i, w_h, b_i, b_h), last], (3, 4), encoding_version=1, activation="relu")
    memory = expected = np.zeros((10, policy.memory_size))
    for rows in ROWS[:200].reshape(-1, 10, 40):
        (r_i, z_i, n_i), (r_h, z_h, n_h) = (
            np.hsplit(rows @ w_i.T + b_i, 3),
            np.hsplit(expected @ w_h.T + b_h, 3),
        )
        reset, update = 1 / (1 + np.exp(-r_i - r_h)), 1 / (1 + np.exp(-z_i - z_h))
        expected = (1 - update) * np.tanh(n_i + reset * n_h) + update * expected
        np.testing.assert_allclose(policy.logits(rows, memory), expected @ last[0].T, atol=1e-4)
        given, kept = memory, memory.copy()
        _, memory = policy.step(rows, None, given)
        assert np.array_equal(given, kept)
        np.testing.assert_allclose(memory, expected, atol=1e-5)
    with pytest.raises(ValueError, match="needs its memory"):
        policy(ROWS)
    with pytest.raises(ValueError, match=r"memory must have the shape \(4000, 5\)"):
        policy.step(ROWS, None, memory)


def test_a_file_keeps_everything(tmp_path):
    policy = random_policy(
        options={"rays": np.int64(4)}, sampled=True, masked=False, notes={"seed": 1}, encoding_version=7
    )
    policy.save(tmp_path / "a.npz")
    loaded = Policy.load(tmp_path / "a.npz")
    assert (loaded.game, loaded.options, loaded.masked, loaded.notes) == (
        "paintbol",
        {"rays": 4},
        False,
        {"seed": 1},
    )
    assert loaded.encoding_version == 7
    assert np.array_equal(loaded(ROWS), policy(ROWS))
    loaded.save(tmp_path / "b.npz")
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()


@pytest.mark.parametrize(
    ("header", "arrays", "reason"),
    [
        ({"version": 3}, {}, "version 3"),
        ({"format": "other"}, {}, "holds no policy"),
        ({"parts": [3, 3]}, {}, "gives 7 logits"),
        ({"parts": [3.5, 3.5]}, {}, "integer"),
        ({"options": []}, {}, "options must be of type dict"),
        ({"encoding_version": "1"}, {}, "encoding_version must be of type int"),
        ({"activation": "gelu"}, {}, "tanh or relu"),
        ({}, {"weights_1": np.zeros((32, 5))}, "layer 1 takes 5 numbers"),
        ({}, {"biases_0": np.full(32, np.inf)}, "not finite"),
        ({}, {"biases_0": np.array([print])}, "allow_pickle"),
        ({}, {"weights_4": np.zeros(1)}, "but found weights_4"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(tmp_path, header, arrays, reason):
    random_policy().save(path := tmp_path / "bad.npz")
    with np.load(path) as file:
        arrays = {**file, **arrays, "header": json.dumps(json.loads(file["header"].item()) | header)}
    np.savez(path, **arrays)
    with pytest.raises(ValueError, match=f"bad.npz: .*{reason}"):
        Policy.load(path)


def test_a_damaged_file_is_refused(tmp_path):
    random_policy().save(path := tmp_path / "bad.npz")
    whole = path.read_bytes()
    for content in b"", whole[:1000], whole[:2000] + bytes(100) + whole[2100:]:
        path.write_bytes(content)
        with pytest.raises(ValueError, match=r"bad\.npz: "):
            Policy.load(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("data.pkl", "a checkpoint of another library")
    with pytest.raises(ValueError, match=r"bad\.npz: "):
        Policy.load(path)


def test_a_policy_is_an_entrant_whose_version_follows_its_file(holmgang):
    words = "tournament", "paintbol", "p.npz", "random", "--matches=2", "--db=t.db", *DUEL
    paintbol_policy(holmgang).save(holmgang.folder / "p.npz")
    holmgang(*words)
    paintbol_policy(holmgang, sampled=True).save(holmgang.folder / "p.npz")
    holmgang(*words)
    assert "p@1" in holmgang("ratings", "t.db", "--retired").stdout


def test_an_encoded_agent_chooses_its_options_and_is_told_of_bad_choices(holmgang):
    code = """
        def start(self, me):
            me.use_encoder(rays=0, turns_per_step=5)
        def act(self, me):
            print(me.turn, me.features[0], list(me.mask[-4:]), me.observation["time"])
            me.choose([1, 0, 1 + (me.turn == 10), 0])
    """
    write_bot(holmgang, code, "encoded")
    played = play(holmgang, "--set=mode=duel", "--set=time_limit=2", game="tanks")
    assert played.log.splitlines()[:2] == ["0 1.0 [1, 1, 1, 1] 0", "5 1.0 [1, 0, 1, 1] 0.5"]
    assert played.last_words == "ValueError: the choice for gun must be from 0 to 1, not 2"
