"""Reads the program and the agents' files into a cargo."""

import os
from pathlib import Path
from typing import Any

from holmgang._ray.node import Cargo, File, Problem

MOST_BYTES = 1 << 30
LEFT_BEHIND = {".git", "__pycache__"}


def pack(shipment: dict[str, Any]) -> Cargo:
    """`shipment` is from Shipment::describe."""
    packer = Packer(shipment["sandboxed"])
    try:
        for path in shipment["paths"]:
            packer.add(Path(path))
        return Cargo(
            program_path=shipment["program"],
            program=packer.read(Path(shipment["program"])),
            libraries={Path(path).name: packer.read(Path(path)) for path in shipment["libraries"]},
            files=packer.files,
            folder=shipment["folder"],
            setup=shipment["setup"],
        )
    except OSError as error:
        raise Problem(f"--ray: cannot ship {error.filename}: {error.strerror}", bad_input=True) from None


class Packer:
    """A sandboxed agent may be a stranger's, so its links bring nothing more along."""

    def __init__(self, sandboxed: bool) -> None:
        self.files: dict[str, File] = {}
        self._sandboxed = sandboxed
        self._bytes = 0
        self._by_inode: dict[tuple[int, int], File] = {}

    def add(self, path: Path) -> None:
        self._add_tree(path, path.resolve())

    def read(self, path: Path) -> File:
        status = path.stat()
        inode = status.st_dev, status.st_ino
        if inode in self._by_inode:  # Snapshots hold what all agents share as hard links.
            return self._by_inode[inode]
        self._bytes += status.st_size
        if self._bytes > MOST_BYTES:
            raise Problem(f"--ray: with {path}, there is over {MOST_BYTES >> 30} GiB to ship", bad_input=True)
        self._by_inode[inode] = File(path.read_bytes(), status.st_mode & 0o777, status.st_mtime_ns)
        return self._by_inode[inode]

    def _add_tree(self, path: Path, top: Path) -> None:
        if any(map(self._is_leaf, (path, *path.parents))):
            return
        if path.is_file():
            self.files[str(path)] = self.read(path)
        elif path.is_dir():
            self.files[str(path)] = File()
            for child in sorted(path.iterdir()):
                self._add_child(child, top)

    def _is_leaf(self, path: Path) -> bool:
        file = self.files.get(str(path))
        return file is not None and (file.content is not None or file.link is not None)

    def _add_child(self, path: Path, top: Path) -> None:
        if not path.is_symlink():
            if path.name not in LEFT_BEHIND and not is_rebuilt(path):
                self._add_tree(path, top)
            return
        target = Path(os.path.realpath(path))
        holder = path.parent.resolve()
        if target.is_relative_to(top):
            self.files.setdefault(str(path), File(link=os.path.relpath(target, holder)))
        elif self._sandboxed or target.is_relative_to("/usr") or self._would_loop(path, target):
            self.files.setdefault(str(path), File(link=str(target)))
        else:
            self._add_tree(path, target)

    @staticmethod
    def _would_loop(link: Path, target: Path) -> bool:
        return any(above.resolve() == target for above in link.parents)


def is_rebuilt(folder: Path) -> bool:
    """Whether this is a CMake build folder that its agent's `build` command makes again.

    CMake would refuse it in another place.
    """
    manifest = folder.parent / "agent.toml"
    if not (folder / "CMakeCache.txt").is_file() or not manifest.is_file():
        return False
    return any(line.partition(b"=")[0].strip() == b"build" for line in manifest.read_bytes().splitlines())
