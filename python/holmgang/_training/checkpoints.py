"""The folder in which a training keeps its checkpoints, and from which it resumes."""

import fcntl
import os
import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from holmgang._api import InputError

FORMAT = 1


class Checkpoints:
    """`terms` say which training this is. Another is refused, and so is a second process."""

    def __init__(self, folder: Path, terms: Mapping[str, Any]) -> None:
        self.folder, self._terms = folder, dict(terms)
        self._state = folder / "state.pt"
        lock = folder / "lock"
        if folder.exists() and not lock.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder} exists and holds no training; choose another -o, or remove it first")
        folder.mkdir(exist_ok=True)
        self._lock = lock.open("a")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._lock.close()
            raise InputError(f"another training is using {folder}") from None

    def __enter__(self) -> "Checkpoints":
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()

    def policy_file(self, steps: int) -> Path:
        return self.folder / f"step-{steps:012}.npz"

    def load(self) -> dict[str, Any] | None:
        """What was last saved, if anything. It runs no code from the file."""
        cure = f"To start anew, remove {self.folder} or choose another -o"
        if not self._state.exists():
            if any(self.folder.glob("step-*.npz")):
                raise InputError(f"{self._state} is missing, so that training cannot go on. {cure}")
            return None
        try:
            state: dict[str, Any] = torch.load(self._state, weights_only=True)
        except (EOFError, KeyError, OSError, RuntimeError, ValueError, pickle.UnpicklingError):
            raise InputError(f"{self._state} is damaged. The policies beside it still play. {cure}") from None
        if state["format"] != FORMAT:
            raise InputError(f"{self._state} is from a newer Holmgang. {cure}")
        for key, value in self._terms.items():
            if (earlier := state["terms"].get(key, value)) != value:
                raise InputError(
                    f"{self.folder} holds a training with {key}={earlier!r}, not {value!r}. {cure}"
                )
        return state

    def save(self, state: Mapping[str, Any]) -> None:
        """A kill or a full disk leaves the earlier state whole."""
        draft = self._state.with_suffix(".draft")
        with draft.open("wb") as file:
            torch.save({"format": FORMAT, "terms": self._terms, **state}, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._state)
