"""The fixtures `holmgang`, which runs the program as a user would, and `arena`, for mock agents."""

import json
import os
import signal
import subprocess
import sys
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from arena import Arena

# A background job inherits an ignored SIGINT, and would pass that on to the programs that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).resolve().parent
PROGRAM = Path(os.environ.get("HOLMGANG_PROGRAM", ROOT / "build/test/holmgang")).absolute()
sys.path.insert(0, str(PROGRAM.parent / "python"))  # The package, as it is built.


def sample_file(folder: str, name: str) -> Path:
    """One of the test files that are not in the repository. Skips the test if their folder is missing."""
    data = os.environ.get("HOLMGANG_TEST_DATA")
    if not data or not Path(data, folder).is_dir():
        pytest.skip(f"it needs {folder}/ in HOLMGANG_TEST_DATA; see docs/contributing.md#test-data")
    return Path(data, folder, name).absolute()


@dataclass
class Holmgang:
    """Runs the program in a temporary folder. A test may change `environment` first."""

    folder: Path
    environment: dict[str, str]

    def __call__(
        self, *arguments: object, status: int | None = 0, env: Mapping[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Fails the test unless the program exits with `status`. None allows any."""
        done = subprocess.run(
            [PROGRAM, *map(str, arguments)],
            cwd=self.folder,
            env={**self.environment, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        assert status in (None, done.returncode), f"exit status {done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def json(self, *arguments: object, status: int | None = 0, env: Mapping[str, str] | None = None) -> Any:
        return json.loads(self(*arguments, "--json", status=status, env=env).stdout)

    def write(self, name: str, text: str) -> Path:
        """Writes a file in the folder, without the text's common indentation."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path


@pytest.fixture
def holmgang(tmp_path: Path, tmp_path_factory: pytest.TempPathFactory) -> Holmgang:
    if not PROGRAM.is_file():
        pytest.fail(f"there is no {PROGRAM}; build it, or set HOLMGANG_PROGRAM")
    # One cache serves all tests, so the SDK is unpacked and compiled once. Agents get pytest's packages.
    cache = tmp_path_factory.getbasetemp() / "cache"
    return Holmgang(tmp_path, {**os.environ, "XDG_CACHE_HOME": str(cache), "HOLMGANG_PYTHON": sys.executable})


@pytest.fixture
def arena(tmp_path: Path) -> Arena:
    return Arena(tmp_path)
