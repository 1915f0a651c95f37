"""The engine's way in: runs the agent in the file that sys.argv[1] names."""

import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType

from holmgang._sdk.hints import Any
from holmgang._sdk.link import connect, fail
from holmgang._sdk.serving import BaseAgent, run


def _open_to_imports(folder: str) -> None:
    """Its files come first, so one such as token.py would break what the SDK imports only when needed."""
    files = os.listdir(folder) if os.access(folder, os.R_OK) else []
    if any(
        file.removesuffix(".py") in sys.stdlib_module_names
        and (file.endswith(".py") or os.path.exists(os.path.join(folder, file, "__init__.py")))
        for file in files
    ):
        for name in ("dataclasses", "fcntl", "signal", "typing", "holmgang._sdk.parameters"):
            __import__(name)
    sys.path.insert(0, folder)


def _load(path: str) -> ModuleType:
    """Under its own name, as if imported, so that pickle finds its classes and a main block is skipped."""
    name = os.path.splitext(os.path.basename(path))[0].replace(".", "_")
    if name in sys.modules or name in sys.stdlib_module_names:
        name += "_agent"
    _open_to_imports(os.path.dirname(os.path.abspath(path)))
    module = sys.modules[name] = ModuleType(name)
    loader = SourceFileLoader(name, path)
    spec = ModuleSpec(name, loader, origin=path)
    spec.has_location = True
    vars(module).update(__file__=path, __loader__=loader, __package__="", __spec__=spec)
    # From the source: a cached copy is stale after an edit within a second that keeps the file's length.
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    exec(code, vars(module))
    return module


def _agent_in(path: str) -> type[BaseAgent[Any]]:
    if path.lower().endswith(".onnx"):
        from holmgang._sdk.onnx_agent import agent_for_onnx  # Only on this path, for a quick start.

        return agent_for_onnx(path)
    module = _load(path)
    if connect().ended:  # The file has called `serve` itself.
        sys.exit()
    file = os.path.basename(path)
    classes = [c for c in vars(module).values() if isinstance(c, type) and issubclass(c, BaseAgent)]
    own = [c for c in dict.fromkeys(classes) if c.__module__ == module.__name__]
    if not own:
        fail(f"{file} defines no subclass of Agent; `holmgang new GAME python DIR` writes one to start from")
    leaves = [c for c in own if not any(other is not c and issubclass(other, c) for other in own)]
    agents = [c for c in leaves if not c.__abstractmethods__]
    if not agents:
        missing = ", ".join(sorted(leaves[0].__abstractmethods__))
        fail(f"{leaves[0].__name__} in {file} needs the method {missing}")
    if len(agents) > 1:
        names = ", ".join(agent.__name__ for agent in agents)
        fail(f"{file} defines several agents ({names}); keep one, and move the others to files of their own")
    return agents[0]


def main() -> None:
    del sys.argv[0]
    run(lambda: _agent_in(sys.argv[0]))
