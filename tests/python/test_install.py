"""The documented ways to install with pip, each from the last commit and into a new environment."""

import sys

import pytest
from building import check_installation, run
from conftest import ROOT

pytestmark = pytest.mark.install


@pytest.fixture
def environment(tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "environment")
    return tmp_path / "environment"


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def test_from_a_folder(environment, clone, tmp_path):
    run(environment / "bin/pip", "install", ".", cwd=clone)
    check_installation(environment, tmp_path)


def test_from_git(environment, clone, tmp_path):
    run(environment / "bin/pip", "install", f"git+{clone.as_uri()}")
    check_installation(environment, tmp_path)
