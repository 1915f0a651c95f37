"""What to run for a package that is missing. Holmgang is not on PyPI, so its extras cannot be named."""

import shlex
import sys
from importlib.util import find_spec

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


def require(extra: str, who: str, *packages: str) -> None:
    for package in packages:
        if find_spec(package) is None:
            raise ModuleNotFoundError(f"{who} needs {package}. Run: {install_command(extra)}", name=package)
