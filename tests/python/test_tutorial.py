"""The two tutorials for agents, and their code in examples/."""

import re
from pathlib import Path

import pytest
from conftest import ROOT, Holmgang
from sdk_support import NO_FAULTS, wins_and_faults

STEPS = sorted((ROOT / "examples/tutorial").glob("step*.py"))
TALK_STEPS = sorted((ROOT / "examples/tutorial-talk").glob("talk*.py"))


def applied(diff: str, code: str) -> str:
    """As a reader would. Hunks are parted by `@@`, and each must fit in just one place."""
    for hunk in diff.split("@@\n"):
        lines = [line or " " for line in hunk.splitlines()]
        old, new = ("".join(f"{line[1:]}\n" for line in lines if line[0] in marks) for marks in (" -", " +"))
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    return code


@pytest.mark.parametrize(("page", "steps"), [("tutorial.md", STEPS), ("tutorial-talk.md", TALK_STEPS)])
def test_following_the_page_gives_each_file(page: str, steps: list[Path]) -> None:
    sections = re.split(r"^## \d\. ", (ROOT / "docs" / page).read_text(), flags=re.MULTILINE)[1:]
    assert len(sections) == len(steps) > 0
    code = ""
    for section, step in zip(sections, steps, strict=True):
        for language, block in re.findall(r"^```(python|diff)\n(.*?)^```", section, re.MULTILINE | re.DOTALL):
            code = applied(block, code) if language == "diff" else f"{code}\n{block}".lstrip()
        assert code == step.read_text(), step.name


@pytest.mark.slow
@pytest.mark.parametrize("step", [step.name for step in STEPS])
def test_each_step_beats_random_without_a_fault(holmgang: Holmgang, step: str) -> None:
    assert wins_and_faults(holmgang, STEPS[0].with_name(step), "random", 1) == (True, [NO_FAULTS] * 5)


def test_the_last_step_beats_basic(holmgang: Holmgang) -> None:
    assert sum(wins_and_faults(holmgang, STEPS[-1], "basic", seed)[0] for seed in (1, 2, 3)) >= 2


@pytest.mark.parametrize(("better", "worse"), [(2, 1), (4, 3), (5, 4)])
def test_a_step_of_talk_beats_the_one_before(holmgang: Holmgang, better: int, worse: int) -> None:
    rules = "mode=orders", "team_size=3", "time_limit=30", "sight_range=5", "map.size=100", "map.density=0"
    agents = TALK_STEPS[better - 1], TALK_STEPS[worse - 1]
    result = holmgang.json(
        "match", "paintbol", *agents, "--map=field", "--seed=1", *(f"--set={r}" for r in rules)
    )
    assert result["winner"] == 0
    assert [player["faults"] for team in result["teams"] for player in team["players"]] == [NO_FAULTS] * 6
