"""Runs an `.onnx` file on one observation at a time."""

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_DTYPES = {"float": "float32", "double": "float64"}


class Model:
    """Its first input is the observation, one with "mask" in its name is the mask, and any other is memory.

    Its first output is logits or choices. Its last outputs are the next memory, in the order of those inputs.
    Raises ValueError with the cause if the file is not such a model.
    """

    def __init__(self, path: str) -> None:
        self._session = _session_for(path)
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        if not self._session.get_inputs():
            raise ValueError("it has no input")
        self._observation, *others = self._session.get_inputs()
        self._masks = [one for one in others if "mask" in one.name.lower()]
        self._memories = [one for one in others if "mask" not in one.name.lower()]
        first, *rest = (one.name for one in self._session.get_outputs())
        if len(rest) < len(self._memories):
            raise ValueError(
                f"its input {self._memories[len(rest)].name!r} counts as memory, but no output gives its next"
                " value; if it is the mask, put 'mask' in its name"
            )
        self._outputs = [first, *rest[len(rest) - len(self._memories) :]]
        self.forget()

    def forget(self) -> None:
        self._memory = {one.name: np.zeros(_lengths(one), _dtype(one)) for one in self._memories}

    def __call__(self, observation: ArrayLike, mask: ArrayLike) -> NDArray[Any]:
        """Its first output. Advances the memory."""
        feed = {one.name: _fitted(mask, one, "mask") for one in self._masks} | self._memory
        feed[self._observation.name] = _fitted(observation, self._observation, "observation")
        try:
            result, *memory = map(np.asarray, self._session.run(self._outputs, feed))
        except Exception as error:  # Its errors have no base class of their own.
            raise ValueError(f"ONNX Runtime cannot run it: {_one_line(error)}") from None
        for (name, old), output, new in zip(self._memory.items(), self._outputs[1:], memory, strict=True):
            if new.shape != old.shape:
                raise ValueError(
                    f"its memory {name!r} has the shape {old.shape}, but {output!r} has {new.shape}"
                )
        self._memory = dict(zip(self._memory, memory, strict=True))
        # Of a batch, every row is the same.
        batch = int(np.prod(feed[self._observation.name].shape[:-1]))
        return result.reshape(batch, -1)[0]  # type: ignore[no-any-return]


def _session_for(path: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read as the library starts.
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4  # Errors are raised, and need not be printed as well.
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:
        cause = _one_line(error)
        if "external" in cause.lower():
            cause += "; keep NAME.onnx and NAME.onnx.data together, under the name of their export"
        raise ValueError(f"ONNX Runtime cannot load it: {cause}") from None


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())[:1000]


def _lengths(declared: Any) -> list[int]:
    """Those that the model leaves open are 1."""
    return [length if isinstance(length, int) else 1 for length in declared.shape]


def _dtype(declared: Any) -> "np.dtype[Any]":
    name = declared.type.removeprefix("tensor(").removesuffix(")")
    if name not in np.sctypeDict:
        raise ValueError(f"its input {declared.name!r} is a {declared.type}, which NumPy cannot make")
    dtype: np.dtype[Any] = np.dtype(_DTYPES.get(name, name))
    return dtype


def _fitted(numbers: ArrayLike, declared: Any, what: str) -> NDArray[Any]:
    """Repeated, if the model was exported for a batch of a fixed size."""
    row = np.asarray(numbers).astype(_dtype(declared))
    if declared.shape and isinstance(size := declared.shape[-1], int) and size != len(row):
        raise ValueError(
            f"its input {declared.name!r} takes {size} numbers, but this match's {what} has {len(row)};"
            " was it trained with other rules or encoder options? Give those as in net.onnx:rays=8, or in"
            " the metadata `options`; --task does not set them"
        )
    return np.tile(row, (*_lengths(declared)[:-1], 1))
