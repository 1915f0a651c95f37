"""`holmgang ratings` and `holmgang compare`, as a user runs them."""

import math
import random
from typing import Any

import choix
import numpy as np
import pytest
from conftest import Holmgang

SHORT = ("--seed", 5, "--set", "time_limit=30")


def random_results(agents: int, matches: int) -> list[tuple[int, int, float]]:
    lot = random.Random(1)
    results = []
    for _ in range(matches):
        a, b = lot.sample(range(agents), 2)
        won = lot.random() < 1 / (1 + math.exp((b - a) / 4))
        results.append((a, b, 0.5 if lot.random() < 0.2 else float(won)))
    return results


def rate(holmgang: Holmgang, results: list[tuple[int, int, float]]) -> Any:
    holmgang.write("r.csv", "a,b,result\n" + "".join(f"{a},{b},{points}\n" for a, b, points in results))
    return holmgang.json("ratings", "r.csv")["ratings"]


def test_ratings_agree_with_choix(holmgang: Holmgang) -> None:
    results = random_results(12, 600)
    points = np.zeros((12, 12))
    for a, b, result in results:
        points[a, b] += result
        points[b, a] += 1 - result
    expected = choix.ilsr_pairwise_dense(points, tol=1e-12) * 400 / math.log(10)
    ratings = rate(holmgang, results)
    assert [int(rating["name"]) for rating in ratings] == list(np.argsort(-expected))
    for rating in ratings:
        assert rating["elo"] == pytest.approx(expected[int(rating["name"])], abs=1e-6)
        assert rating["flag"] is None


def test_order_and_sides_of_rows_change_no_digit(holmgang: Holmgang) -> None:
    results = random_results(12, 40)
    assert rate(holmgang, results) == rate(holmgang, [(b, a, 1 - points) for a, b, points in results[::-1]])


def test_a_database_and_its_export_agree_with_and_without_retired_versions(holmgang: Holmgang) -> None:
    for idle_chance in 0.5, 0.1:
        agents = (f"bot=markov:idle_chance={idle_chance}", "markov", "casual")
        holmgang("tournament", "steal-tower", *agents, "--matches", 6, "--db", "t.db", *SHORT)
    for flags, retired in ((), []), (("--retired",), ["bot@1"]):
        ratings = holmgang.json("ratings", "t.db", *flags)["ratings"]
        assert {rating["name"] for rating in ratings} == {"bot", "markov", "casual", *retired}
        holmgang("results", "t.db", "-o", "t.csv", *flags)
        assert holmgang.json("ratings", "t.csv")["ratings"] == ratings


def test_flags_and_groups_are_shown(holmgang: Holmgang) -> None:
    holmgang.write("r.csv", "a,b,result\nx,y,1\np,q\x1b[31m,0.5\n")
    done = holmgang("ratings", "r.csv")
    assert all(word in done.stdout for word in ("Group 2", "unbeaten", "winless"))
    assert "2 groups that never met" in done.stderr
    assert "\x1b" not in done.stdout


def test_names_in_windows_1252_keep_their_accents(holmgang: Holmgang) -> None:
    (holmgang.folder / "r.csv").write_bytes("a,b,result\nMüller,Möller,0.5\n".encode("cp1252"))
    done = holmgang("ratings", "r.csv")
    assert "Müller" in done.stdout
    assert "Möller" in done.stdout


def test_an_agent_with_only_double_forfeits_is_not_compared_with_the_rest(holmgang: Holmgang) -> None:
    holmgang.write("r.csv", "a,b,result,result_b\nx,y,0.5,\nx,z,0,0\n")
    rated = holmgang.json("ratings", "r.csv")
    found = {r["name"]: (r["matches"], r["points"], r["group"], r["flag"]) for r in rated["ratings"]}
    assert found == {"x": (2, 0.5, 0, None), "y": (1, 0.5, 0, None), "z": (1, 0, 1, "winless")}
    assert "both sides forfeited" in rated["notes"][0]
    holmgang.write("r.csv", "a,b,result,result_b\nx,y,1,1\n")
    assert "r.csv:2: result and result_b" in holmgang("ratings", "r.csv", status=2).stderr


def test_a_likely_slip_in_a_name_is_pointed_out(holmgang: Holmgang) -> None:
    holmgang.write("r.csv", "a,b,result\nbasic,x,0.5\nBasic,x,0.5\n")
    assert "'Basic' and 'basic' are rated as different agents" in holmgang("ratings", "r.csv").stderr


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("ratings r.csv --anchor basci", "did you mean 'basic'"),
        ("ratings r.csv --retired", "not a results database"),
        ("ratings header.csv", "header.csv: it holds no results"),
        ("ratings absent.db", "absent.db"),
        ("compare steal-tower markov greedy --elo0 40", "--elo1 (30) must be greater than --elo0 (40)"),
        ("compare steal-tower markov greedy --alpha 0", "--alpha"),
        ("compare steal-tower markov greedy --matches 1", "--matches"),
        ("compare steal-tower markov greedy --model logistc", "did you mean 'logistic'"),
        ("compare steal-tower markov greedy --role blue", "only with --against"),
        ("compare steal-tower markov gredy", "did you mean 'greedy'"),
    ],
)
def test_bad_input_is_refused(holmgang: Holmgang, command: str, message: str) -> None:
    holmgang.write("r.csv", "a,b,result\nbasic,random,1\n")
    holmgang.write("header.csv", "a,b,result\n")
    assert message in holmgang(*command.split(), status=2).stderr


def test_the_verdict_does_not_depend_on_jobs(holmgang: Holmgang) -> None:
    command = ("compare", "steal-tower", "greedy", "markov:idle_chance=0.9", "--elo1", 150, *SHORT)
    result = holmgang.json(*command, "--jobs", 1)
    assert result["verdict"] == "better"
    assert result["llr"] >= result["test"]["upper"]
    assert 0 < result["low"] < result["elo"] < result["high"]
    assert holmgang.json(*command, "--jobs", 3) == result


def test_an_agent_is_not_better_than_itself(holmgang: Holmgang) -> None:
    shown = holmgang(
        "compare", "steal-tower", "markov", "markov", "--elo0", -50, "--elo1", 300, *SHORT
    ).stdout
    assert "Every pair was even" in shown
    assert "Verdict: not better" in shown


def test_a_crashing_agent_is_reported(holmgang: Holmgang) -> None:
    act = "    def act(self, me): raise SystemExit('out of ideas')"
    holmgang.write("broken.py", f"from holmgang.agent import Agent\nclass Bot(Agent):\n{act}")
    done = holmgang("compare", "steal-tower", "broken.py", "markov", "--matches", 2, *SHORT)
    assert "Verdict: undecided" in done.stdout
    assert "out of ideas" in done.stderr
    assert "'broken' (new) had faults in 2 of 2 matches" in done.stderr
