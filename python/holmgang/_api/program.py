"""Runs commands of the program `holmgang`, for what the extension leaves out.

The extension cannot hold tournaments, because their SQLite would clash with Python's own.
"""

import json
import os
import pathlib
import subprocess
import sys
import warnings
from collections.abc import Mapping, Sequence

from holmgang import _native
from holmgang._api.tables import Record

_ERROR, _WARNING, _NOTE = "holmgang: ", "holmgang: warning: ", "note: "
_BAD_INPUT = 2


def program() -> pathlib.Path:
    """The one that was built with the extension, as an installed wheel or a build folder has it."""
    package = pathlib.Path(_native.__file__).resolve().parent
    places = [(package / path).resolve() for path in ("../../../../bin/holmgang", "../../holmgang")]
    for place in reversed(places):
        if place.is_file():
            return place
    raise FileNotFoundError(f"the program {places[0]} is missing; install Holmgang again")


def flags(values: Mapping[str, object]) -> list[str]:
    """True gives a switch, a list repeats the flag, and None and False give nothing."""
    words = []
    for name, value in values.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words += [f"{flag}={item}" for item in (value if isinstance(value, list | tuple) else [value])]
    return words


def run_command(command: str, arguments: Sequence[str], options: Sequence[str]) -> Record:
    """Returns what `--json` prints. The program's warnings become Python's, at the caller's caller."""
    for word in arguments:
        if word.startswith("-"):
            raise _native.InputError(f"{word!r} must not start with a hyphen; for a file, write './{word}'")
    with subprocess.Popen(
        [program(), command, *arguments, *options, "--json"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "HOLMGANG_PYTHON": sys.executable},
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            output, remarks = process.communicate()
        except BaseException:
            # It stores what it has played, and ends its agents. A second SIGINT would cut that short.
            process.terminate()
            process.communicate()
            raise
    lines = remarks.splitlines()
    for line in lines:
        if line.startswith(_WARNING):
            warnings.warn(line.removeprefix(_WARNING), RuntimeWarning, stacklevel=3)
    if process.returncode == 0:
        document: Record = json.loads(output)
        return document
    cause = "\n".join(line.removeprefix(_ERROR) for line in lines if not line.startswith((_WARNING, _NOTE)))
    if process.returncode == _BAD_INPUT:
        raise _native.InputError(cause)
    raise RuntimeError(cause or f"holmgang {command} ended with the status {process.returncode}")
