"""Plays an `.onnx` file as an agent."""

import json
import os
from contextlib import suppress
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from holmgang._policy_choices import Chooser
from holmgang._policy_layers import Floats
from holmgang._sdk.link import connect, fail
from holmgang._sdk.onnx_model import Model
from holmgang.encoded import Agent, Player

T = TypeVar("T")

_SWITCHES = ("sampled", "masked")


def agent_for_onnx(path: str) -> type[Agent]:
    """The engine takes the last words of one that fails to get ready as the cause of a refusal."""
    file, start = os.path.basename(path), connect().start
    # What is no attribute of the class is an option of the encoder.
    typed = {key: text for key, text in start["parameter_texts"].items() if key not in _SWITCHES}
    start["parameters"] = {key: value for key, value in start["parameters"].items() if key in _SWITCHES}
    try:
        model = Model(path)
        switches = {key: _json_in(model, key, bool) for key in _SWITCHES}
        options = (_json_in(model, "options", dict) or {}) | typed
    except ValueError as error:
        fail(f"{file}: {error}")

    class OnnxAgent(Agent):
        sampled = switches["sampled"] is True
        masked = switches["masked"] is not False

        def start(self, me: Player) -> None:
            try:
                _check_origin(model, me)
                me.use_encoder(**options)
                inputs = sum(group["count"] * len(group["features"]) for group in me.encoding["observation"])
                self._parts = [len(part["choices"]) for part in me.encoding["actions"]]
                self._chooser = Chooser(inputs, self._parts)
                self._choices(np.zeros(inputs, np.float32), np.ones(sum(self._parts), np.uint8))
            except ValueError as error:
                fail(f"{file}: {error}")
            model.forget()

        def act(self, me: Player) -> None:
            me.choose(self._choices(np.asarray(me.features), np.frombuffer(me.mask, np.uint8)))

        def _choices(self, observation: Floats, mask: NDArray[np.uint8]) -> list[int]:
            output = model(observation, mask)
            if output.dtype.kind in "iu":
                if len(output) != len(self._parts) or not ((output >= 0) & (output < self._parts)).all():
                    raise ValueError(f"it chose {output.tolist()}, but the parts have {self._parts} choices")
                return list(map(int, output))
            if len(output) != len(mask):
                raise ValueError(
                    f"it gives {len(output)} logits, but the parts {self._parts} have {len(mask)} choices"
                )
            scores = output.astype(np.float64)
            if not (scores < np.inf).all():  # It may mask choices with minus infinity.
                raise ValueError("it gives logits that are not finite")
            if self.sampled:
                scores += self._chooser.noise(observation)
            return list(map(int, self._chooser.best(scores, mask if self.masked else None)))

    return OnnxAgent


def _json_in(model: Model, key: str, kind: type[T]) -> T | None:
    if (text := model.metadata.get(key)) is None:
        return None
    with suppress(ValueError):
        if isinstance(value := json.loads(text.lower() if kind is bool else text), kind):
            return value
    raise ValueError(f"in its metadata, {key} must be a {kind.__name__} in JSON, not {text!r}")


def _check_origin(model: Model, me: Player) -> None:
    if (game := model.metadata.get("game", me.game)) != me.game:
        raise ValueError(f"it plays {game}, but this match is {me.game}")
    if (version := _json_in(model, "encoding_version", int)) not in (None, me.encoding["version"]):
        raise ValueError(
            f"it was trained on version {version} of the encoding of {game}, but this Holmgang has version"
            f" {me.encoding['version']}, whose numbers mean other things"
        )
