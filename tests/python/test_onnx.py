"""An `.onnx` file as an agent."""

import json

import numpy as np
import onnx
import pytest
from environments import hg, small, vector
from onnx import helper, numpy_helper
from policies import flags_for, play_episode, policy_for
from sdk_support import DUEL


def save_model(path, nodes, inputs, outputs, arrays, metadata=(), **how):
    """`inputs` and `outputs` map names to NumPy's type and a shape."""

    def declared(tensors):
        return [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape)
            for name, (kind, shape) in tensors.items()
        ]

    steps = [helper.make_node(op, given.split(), made.split(), **more) for op, given, made, more in nodes]
    constants = [numpy_helper.from_array(np.asarray(array), name) for name, array in arrays.items()]
    graph = helper.make_graph(steps, "net", declared(inputs), declared(outputs), constants)
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)])
    helper.set_model_props(model, dict(metadata))
    onnx.save(model, path, **how)


def export(policy, path, metadata=(), batch="batch", spoil=1, **how):
    """One with a hidden layer of ReLU."""
    (w0, b0), (w1, b1) = policy.layers
    nodes = [
        ("Gemm", "x w0 b0", "sums", {"transB": 1}),
        ("Relu", "sums", "hidden", {}),
        ("Gemm", "hidden w1 b1", "y", {"transB": 1}),
    ]
    inputs, outputs = {"x": ("f4", [batch, policy.inputs])}, {"y": ("f4", [batch, len(b1)])}
    save_model(
        path, nodes, inputs, outputs, {"w0": w0 * spoil, "b0": b0, "w1": w1, "b1": b1}, metadata, **how
    )


def beside(name):
    """As PyTorch stores the weights."""
    return {"save_as_external_data": True, "location": f"{name}.data", "size_threshold": 0}


def test_a_model_plays_as_the_same_policy_does_with_its_metadata_and_parameters(holmgang):
    policy = policy_for(vector(1, rays=3, enemy_slots=2), activation="relu")
    policy.save(holmgang.folder / "p.npz")
    options = json.dumps(policy.options | {"rays": 4})
    metadata = {"game": "paintbol", "encoding_version": str(policy.encoding_version), "options": options}
    export(policy, holmgang.folder / "p.onnx", metadata | {"sampled": "True"}, batch=4, **beside("p.onnx"))
    flags = "random", *flags_for(holmgang, small(team_size=1), 1)
    own = holmgang.json("match", "paintbol", "p.onnx:rays=3", *flags, "--sandbox")
    assert own["hash"] == holmgang.json("match", "paintbol", "p.npz", *flags)["hash"]


class Counter:
    """It chooses by the number of steps so far."""

    memory_size = 1

    def __init__(self, parts):
        self.parts = parts

    def step(self, observations, masks, memory):
        return (memory.astype(int) + 1) % self.parts, memory + 1


def test_memory_goes_on_out_of_play_and_whole_numbers_are_choices(holmgang):
    rules = small(time_limit=90)
    env = hg.vector_env("paintbol", 1, teams=[None, "heuristic"], **rules)
    parts = env.single_action_space.nvec.astype(np.int64)
    inside, was_out = play_episode(env, Counter(parts))
    assert was_out
    nodes = [
        ("Add", "h one", "next", {}),
        ("Mod", "next parts", "y", {}),
        ("Not", "action_mask", "unused", {}),
    ]
    inputs = {"x": ("f8", [1, "n"]), "action_mask": ("?", [1, parts.sum().item()]), "h": ("i8", [1, 1])}
    outputs = {"y": ("i8", [1, len(parts)]), "unused": inputs["action_mask"], "next": inputs["h"]}
    save_model(holmgang.folder / "c.onnx", nodes, inputs, outputs, {"one": np.int64(1), "parts": parts})
    flags = flags_for(holmgang, rules, inside["seed"])
    played = holmgang.json("match", "paintbol", "c.onnx", "heuristic", *flags, "--replay=m.hreplay")
    assert played["hash"] == inside["hash"]
    assert holmgang.json("replay", "fork", "m.hreplay", "--at=60")["hash"] == inside["hash"]


def test_a_tournament_takes_the_weights_beside_a_model_and_keeps_its_orders(holmgang):
    env, weights = vector(1), holmgang.folder / "p.onnx.data"
    words = "tournament", "paintbol", "p.onnx", "random", "--matches=2", "--db=t.db", *DUEL
    for spoil in 1, 2:
        weights.unlink(missing_ok=True)
        export(policy_for(env), holmgang.folder / "p.onnx", spoil=spoil, **beside("p.onnx"))
        assert holmgang.json(*words)["faults"] == []
    assert "p@1" in holmgang("ratings", "t.db", "--retired").stdout
    weights.unlink()
    holmgang("results", "t.db", "--match=1", "-o", "m.hreplay")
    assert "p.onnx.data" in holmgang(*words, status=2).stderr


@pytest.mark.parametrize(
    ("agent", "how", "cause"),
    [
        ("p.onnx", {"metadata": {"game": "tanks"}}, "it plays tanks, but this match is paintbol"),
        ("p.onnx", {"metadata": {"encoding_version": "99"}}, "trained on version 99"),
        ("p.onnx", {"metadata": {"options": "rays=3"}}, "options must be a dict in JSON"),
        ("p.onnx", {"spoil": np.nan}, "not finite"),
        ("p.onnx:rays=3", {}, "other rules or encoder options"),
        ("p.onnx:ray=3", {}, "did you mean 'rays'"),
        ("cut.onnx", {}, "ONNX Runtime cannot load it"),
    ],
)
def test_a_model_that_cannot_play_is_refused_with_the_cause(holmgang, agent, how, cause):
    export(policy_for(vector(1)), holmgang.folder / "p.onnx", **how)
    (holmgang.folder / "cut.onnx").write_bytes((holmgang.folder / "p.onnx").read_bytes()[:-500])
    (refusal,) = holmgang("match", "paintbol", agent, "random", *DUEL, status=2).stderr.splitlines()
    assert cause in refusal
