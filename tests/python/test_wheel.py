"""The wheel, packed from the binaries that are built already. test_install.py builds them anew."""

import re
import subprocess
import sys
import sysconfig
import urllib.request
import zipfile
from pathlib import Path

import pytest
from building import BUILD, check_installation, run
from conftest import ROOT

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
SYSTEM_LIBRARY = re.compile(r"lib(c|m|gcc_s|stdc\+\+)\.so")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(
        *(*PIP, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT),
        SKBUILD_CMAKE_SOURCE_DIR="tests/python/prebuilt_wheel",
        SKBUILD_CMAKE_ARGS=f"-DPREBUILT={BUILD}",
    )
    [file] = folder.glob("holmgang-*-cp310-abi3-linux_*.whl")
    return file


@pytest.fixture(scope="module")
def environment(wheel):
    """It borrows NumPy and the like from this one, to need no network."""
    folder = wheel.parent / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("platlib"))
    run(folder / "bin/python", *PIP[1:], "install", "--no-index", wheel)
    return folder


def test_it_plays_by_command_and_from_python(environment, tmp_path):
    check_installation(environment, tmp_path)


def test_python_finds_the_program_for_a_tournament(environment, tmp_path):
    script = """import holmgang
print(holmgang.tournament("tanks", ["idle", "ace"], matches=2, settings={"time_limit": 1})["matches"])"""
    assert run(environment / "bin/python", "-c", script, cwd=tmp_path, PATH="").stdout == "2\n"


def test_it_serves_the_app_with_no_node(environment, tmp_path):
    command = [environment / "bin/holmgang", "serve", "--port=0", "--no-open"]
    bare = {"PATH": str(environment / "bin"), "HOME": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=bare, stdout=subprocess.PIPE, text=True) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(server.stdout.readline().strip()).read().decode()
        finally:
            server.terminate()
    assert (BUILD / "web/app.html").read_text().split("@STREAM@")[1].split("@SCRIPTS@")[0] in page
    assert (BUILD / "games/tanks/view/view.js").read_text() in page


def test_it_takes_only_the_c_and_cpp_libraries_from_the_system(environment):
    [extension] = environment.glob("lib/python*/site-packages/holmgang/_native.abi3.so")
    for binary in (environment / "bin/holmgang", extension):
        found = dict(re.findall(r"(\S+) => (\S+)", run("ldd", binary).stdout))
        others = {
            Path(path).resolve().parent for name, path in found.items() if not SYSTEM_LIBRARY.match(name)
        }
        assert others == {environment / "lib/holmgang"}


def test_it_carries_types_and_a_notice_for_each_library(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {"holmgang/py.typed", "holmgang/_native.pyi"} <= set(names)
    libraries = re.findall(r"holmgang-lib([A-Za-z]+)", " ".join(names))
    notices = " ".join(name for name in names if "/licenses/bundled/" in name)
    # Detour is part of Recast.
    assert {library for library in libraries if library.lower() not in notices} <= {"Detour"}
    assert "tiff" in libraries
    assert "jbig" not in libraries  # It is under the GPL.


def test_the_stub_matches_the_extension(environment, tmp_path):
    script = """import ast, pathlib
from holmgang import _native
def public(names): return sorted(name for name in names if not name.startswith("_"))
def declared(body):
    return public(n.target.id if isinstance(n, ast.AnnAssign) else getattr(n, "name", "_") for n in body)
stub = ast.parse(pathlib.Path(_native.__file__).with_name("_native.pyi").read_text()).body
assert declared(stub) == public(vars(_native))
for node in stub:
    if isinstance(node, ast.ClassDef):
        assert declared(node.body) == public(vars(getattr(_native, node.name))), node.name
        print(node.name)"""
    assert "Match" in run(environment / "bin/python", "-c", script, cwd=tmp_path).stdout.split()
