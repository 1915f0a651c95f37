"""Where A beats B, B beats C and C beats A beyond chance, `ratings` and `report` say so."""

import itertools
import random
import sqlite3
from contextlib import closing

import pytest

import holmgang as api

CIRCLE = [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]


def rate(holmgang, rows):
    """Each row has a, b, a's points, and the pair's label or nothing."""
    holmgang.write("r.csv", "a,b,result,pair\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))
    return holmgang.json("ratings", "r.csv")


def singles(wins, losses=0, pairings=CIRCLE):
    return [(a, b, result, "") for a, b in pairings for result in [1] * wins + [0] * losses]


def sweeps(pairs):
    return [(a, b, 1, pair) for a, b in CIRCLE for pair in range(pairs) for _ in range(2)]


def test_rock_paper_scissors_shows_in_json_text_and_python(holmgang):
    document = rate(holmgang, singles(16, 4))
    cycle = {"agents": ["paper", "rock", "scissors"], "shares": [0.8] * 3, "matches": [20] * 3}
    assert (document["cycles"], document["more_cycles"]) == ([cycle], False)
    assert (
        "'paper' beats 'rock', 'rock' beats 'scissors' and 'scissors' beats 'paper'" in document["notes"][0]
    )
    assert "paper beats rock (80%), rock beats scissors (80%)" in holmgang("ratings", "r.csv").stdout
    with pytest.warns(RuntimeWarning, match="hides such a cycle"):
        assert api.ratings(holmgang.folder / "r.csv")["cycles"] == [cycle]


def test_pgn_shows_a_cycle(holmgang):
    games = [f'[White "{a}"]\n[Black "{b}"]\n[Result "1-0"]\n\n1-0\n\n' for a, b in CIRCLE * 8]
    holmgang.write("r.pgn", "".join(games))
    assert len(holmgang.json("ratings", "r.pgn")["cycles"]) == 1


# Three pairings share 5%. The binomial tails are 1/32 and 1/64, 2.1% and 0.6%, and 2.0% and 1.4%.
@pytest.mark.parametrize(
    ("too_few", "enough"),
    [
        (singles(5), singles(6)),
        (sweeps(5), sweeps(6)),
        (singles(15, 5), singles(16, 4)),
        (singles(115, 85), singles(116, 84)),
    ],
)
def test_each_win_must_be_beyond_chance_and_a_pair_counts_once(holmgang, too_few, enough):
    assert rate(holmgang, too_few)["cycles"] == []
    assert len(rate(holmgang, enough)["cycles"]) == 1


def test_many_pairings_raise_the_bar_unless_they_are_too_short_to_count(holmgang):
    others = list(itertools.combinations(range(20), 2))
    assert rate(holmgang, singles(8) + singles(10, 10, others))["cycles"] == []
    assert len(rate(holmgang, singles(8) + singles(1, 1, others))["cycles"]) == 1


def test_a_field_full_of_cycles_lists_the_clearest_ten(holmgang):
    clones = [(f"{a}{i}", f"{b}{j}") for a, b in CIRCLE for i in range(4) for j in range(4)]
    document = rate(holmgang, singles(30, 3, clones) + singles(30))
    assert (len(document["cycles"]), document["more_cycles"]) == (10, True)
    assert sorted(document["cycles"][0]["agents"]) == ["paper", "rock", "scissors"]


FIELDS = {
    "equal": lambda a, b: 0.5,
    "ordered": lambda a, b: 1 / (1 + 2 ** ((a - b) / 2)),
    # The worst case: one lucky win of a low agent over a high one closes a cycle through the middle.
    "level ends": lambda a, b: 1 if 6 in (a, b) else 0.5,
}


def false_cycles(holmgang, field, tournaments):
    """Both matches of a pair end alike, as when maps suit an agent."""
    luck = random.Random(field)
    found = 0
    for _ in range(tournaments):
        rows = []
        for (a, b), pair in itertools.product(itertools.combinations(range(13), 2), range(16)):
            rows += [(a, b, int(luck.random() < FIELDS[field](a, b)), pair)] * 2
        found += bool(rate(holmgang, rows)["cycles"])
    return found


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("tournaments", [10, pytest.param(200, marks=pytest.mark.slow)])
def test_a_field_without_cycles_rarely_shows_one(holmgang, field, tournaments):
    assert false_cycles(holmgang, field, tournaments) <= 0.05 * tournaments


def test_a_database_and_its_report_show_a_cycle(holmgang):
    field = ("rock=greedy", "paper=greedy", "scissors=greedy")
    words = ("tournament", "steal-tower", *field, "--matches=12", "--set=time_limit=1", "--db=r.db")
    assert holmgang.json(*words)["cycles"] == []
    with closing(sqlite3.connect(holmgang.folder / "r.db")) as database, database:
        for match, a, b in database.execute("SELECT id, a, b FROM results").fetchall():
            won = (a, b) in CIRCLE
            database.execute(
                "UPDATE matches SET result = ?, result_b = ? WHERE id = ?", (won, not won, match)
            )
    cycles = [{"agents": ["paper", "rock", "scissors"], "shares": [1] * 3, "matches": [12] * 3}]
    for command in words, ("ratings", "r.db"), ("report", "r.db"):
        assert holmgang.json(*command)["cycles"] == cycles
    assert any("hides such a cycle" in caveat for caveat in holmgang.json("report", "r.db")["caveats"])
