"""Installs packages from conda-forge that run on glibc 2.28: conda_forge.py PREFIX SPEC..."""

import asyncio
import shutil
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

import rattler

GLIBC = "2.28"


def install(prefix: Path, specs: Sequence[str], without: Collection[str] = ()) -> None:
    """Replaces the prefix, unless it was made of the same specs. Leaves out the packages in `without`."""
    stamp = prefix / "installed"
    wanted = "\n".join([str(prefix), *specs, "without", *without])
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"installing packages from conda-forge into {prefix}", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    system = rattler.VirtualPackage.detect(
        rattler.VirtualPackageOverrides(libc=rattler.Override.string(GLIBC))
    )
    records = asyncio.run(rattler.solve(["conda-forge"], specs, virtual_packages=system))
    kept = [record for record in records if record.name.normalized not in without]
    asyncio.run(rattler.install(kept, prefix, show_progress=False))
    stamp.write_text(wanted)


if __name__ == "__main__":
    install(Path(sys.argv[1]).absolute(), sys.argv[2:])
