"""What to run for a package that is missing. Holmgang is not on PyPI, so its extras cannot be named."""

import shlex
import sys

# As in pyproject.toml.
EXTRAS = {"rl": ["gymnasium>=1.2", "pettingzoo>=1.25"], "ray": ["ray[client]>=2.61"]}
EXTRAS["onnx"] = ["onnxruntime>=1.18"]
EXTRAS["train"] = [
    *EXTRAS["rl"],
    "matplotlib>=3.6",
    "pandas>=1.5",
    "sb3-contrib>=2.7",
    "stable-baselines3>=2.7",
]


def install_command(extra: str) -> str:
    """For this very interpreter, from any folder."""
    return shlex.join([sys.executable, "-m", "pip", "install", *EXTRAS[extra]])
