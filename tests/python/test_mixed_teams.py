"""A preset with [[players]] is a mixed team, which plays wherever an agent does."""

import sqlite3
from contextlib import closing

import pytest
from served import Served, Viewer

import holmgang as api

SMALL = ("--seed=1", "--set=team_size=3", "--set=time_limit=2", "--set=map.size=100")
SETTINGS = {"team_size": 3, "time_limit": 2, "map.size": 100}
BOT = "from holmgang.agent import Agent\nclass Bot(Agent):\n    def act(self, me): pass\n"
WALKER = """
from holmgang.paintbol import Agent
from goals import GOAL
class Bot(Agent):
    def act(self, me): me.order({"do": "move_to", "x": GOAL, "z": GOAL, "mode": "run"})
"""


def team(holmgang, *members, head="", name="team.toml"):
    """Each member is an agent, and perhaps more lines after a semicolon."""
    tables = []
    for member in members:
        agent, *lines = member.split("; ")
        tables.append("\n".join(["[[players]]", f'agent = "{agent}"', *lines]))
    return holmgang.write(name, "\n".join([head, *tables, ""]))


def names_in(result, side=0):
    return [player["agent"] for player in result["teams"][side]["players"]]


def play(holmgang, *words):
    return holmgang.json("match", "paintbol", *SMALL, *words)


def tournament(*words):
    return ("tournament", "paintbol", *SMALL, "--matches=2", "--db=r.db", *words)


def query(holmgang, sql):
    with closing(sqlite3.connect(holmgang.folder / "r.db")) as database:
        return database.execute(sql).fetchall()


@pytest.mark.parametrize(
    ("members", "seats"),
    [
        (["basic", "recruit"], "basic recruit basic recruit basic"),
        (["basic; count = 1", "recruit"], "basic recruit recruit recruit recruit"),
        (["basic", "recruit; count = 2; name = 'post'"], "basic basic basic post post"),
        (["basic", "recruit; count = 2", "heuristic"], "basic basic recruit recruit heuristic"),
    ],
)
def test_members_fill_the_seats_in_order(holmgang, members, seats):
    team(holmgang, *members)
    assert names_in(play(holmgang, "recruit", "team.toml", "--set=team_size=5"), 1) == seats.split()


def test_it_plays_as_its_members_do_seat_by_seat(holmgang):
    team(holmgang, "heuristic; count = 1", "basic; aim_error = 2")
    by_seat = play(holmgang, "basic:aim_error=2", "recruit", "--seat=0=heuristic")
    assert play(holmgang, "team.toml", "recruit")["hash"] == by_seat["hash"]
    single_seats = play(holmgang, "recruit", "recruit", "--seat=3=team.toml", "--seat=5=team.toml")
    assert names_in(single_seats, 1) == ["heuristic", "recruit", "basic"]


def test_the_colon_wins_over_a_member_and_a_member_over_its_team(holmgang):
    holmgang.write("gentle.toml", 'agent = "basic"\naim_error = 9')
    team(holmgang, "basic", "gentle.toml; [players.parameters]; aim_error = 3", head="aim_error = 2")
    holmgang(*tournament("team.toml", "loud=team.toml:aim_error=4,mute=true"))
    columns = "a.name, m.name, m.parameters ->> 'aim_error', m.options ->> 'mute'"
    assert query(holmgang, f"SELECT {columns} FROM members m JOIN agents a ON a.id = m.agent") == [
        ("loud", "basic", 4, 1),
        ("loud", "gentle", 4, 1),
        ("team", "basic", 2, 0),
        ("team", "gentle", 3, 0),
    ]


@pytest.mark.parametrize(
    ("members", "head", "message"),
    [
        (["basic; count = 1", "recruit; count = 1"], "", "'team' is for 2 players, but its team has 3"),
        (["basic; count = 3", "recruit"], "", "is for at least 4 players, but its team has 3"),
        (["basic"] * 4, "", "is for at least 4 players"),
        (["basic"] * 101, "", "may have 100 [[players]]"),
        (["basic; count = 0"], "", "team.toml:3: count: expected a whole number"),
        (["basic; count = 1.5"], "", "count: expected a whole number"),
        (["basic", ""], "", "[[players]] number 2 needs"),
        (["basic", "basik"], "", "team.toml:4: "),
        (["basic; aim = 2"], "", "team.toml:3: "),
        (["basic"], 'agent = "recruit"', "either an agent or [[players]]"),
        (["team.toml"], "", "in a circle"),
        (["alias.toml"], "", "in a circle"),
        (["inner.toml"], "", "cannot be a member of another"),
        (["../outside.toml"], "", "only in its own folder"),
    ],
)
def test_a_bad_team_is_refused(holmgang, members, head, message):
    holmgang.write("outside.toml", 'agent = "basic"')
    holmgang.write("own/alias.toml", 'agent = "team.toml"')
    team(holmgang, "basic", name="own/inner.toml")
    team(holmgang, *members, head=head, name="own/team.toml")
    assert message in holmgang("match", "paintbol", "own/team.toml", "recruit", *SMALL, status=2).stderr


def test_a_tournament_snapshots_resumes_and_rebuilds_a_team_of_programs(holmgang):
    holmgang.write("ann/walker.py", WALKER)
    holmgang.write("ann/post.py", BOT)
    holmgang.write("ann/goals.py", "GOAL = 50")
    team(holmgang, "walker.py", "basic", "post.py", name="ann/squad.toml")
    words = tournament("ann/squad.toml", "heuristic")
    assert holmgang.json(*words)["faults"] == []
    assert holmgang.json(*words)["played_now"] == 0

    holmgang("results", "r.db", "--match=2", "-o", "m.hreplay")
    assert [(holmgang.json("replay", "verify", "m.hreplay")["hash"],)] == query(
        holmgang, "SELECT hash FROM matches WHERE id = 2"
    )
    assert names_in(api.Replay(holmgang.folder / "m.hreplay").result()) == ["walker", "basic", "post"]

    holmgang.write("ann/goals.py", "GOAL = 60")
    assert "squad has changed (goals.py of member 1" in holmgang(*words).stderr


def test_a_team_gains_no_files_by_naming_another_entrant(holmgang):
    holmgang.write("class/walker.py", WALKER)
    holmgang.write("class/rival.py", BOT)
    holmgang.write("class/goals.py", "GOAL = 50")
    team(holmgang, "walker.py", "rival.py", name="class/squad.toml")
    refusal = holmgang(*tournament("class/squad.toml", "class/rival.py"), status=2).stderr
    assert "No module named 'goals'" in refusal


def test_a_version_depends_on_counts_and_order_but_not_on_names(holmgang):
    played = []
    for members in (
        ("basic; count = 1", "recruit"),
        ("basic; count = 1; name = 'ace'", "recruit"),
        ("basic; count = 2", "recruit"),
        ("recruit", "basic; count = 1"),
    ):
        team(holmgang, *members)
        played.append(holmgang.json(*tournament("team.toml", "recruit"))["played_now"])
    assert played == [2, 0, 2, 2]


def test_broken_teams_are_skipped_and_no_member_leaves_its_folder(holmgang):
    holmgang.write("secret.py", BOT)
    holmgang.write("bob/crash.py", "raise ValueError('no')")
    holmgang.write("cat/inner.toml", 'agent = "../secret.py"')
    team(holmgang, "recruit", "../secret.py", name="ann/a.toml")
    team(holmgang, "recruit", "crash.py", name="bob/b.toml")
    team(holmgang, "recruit", "inner.toml", name="cat/c.toml")
    team(holmgang, "recruit; count = 2", name="dan/d.toml")
    field = ("ann/a.toml", "bob/b.toml", "cat/c.toml", "dan/d.toml", "recruit", "basic")
    errors = [one["error"] for one in holmgang.json(*tournament(*field, "--skip-broken"))["skipped"]]
    causes = ["outside its folder", "crash of bob/b.toml", "outside its folder", "is for 2 players"]
    assert [cause in error for cause, error in zip(causes, errors, strict=True)] == [True] * 4, errors


def test_it_need_fit_only_the_role_that_it_plays(holmgang):
    team(holmgang, "basic; count = 1", "recruit; count = 1")
    words = tournament("recruit", "team.toml", "--set=red_team_size=2")
    assert "is for 2 players, but its team has 3" in holmgang(*words, status=2).stderr
    assert holmgang.json(*words, "--role=blue")["matches"] == 2


def test_it_is_an_opponent_for_balance_and_train(holmgang):
    team(holmgang, "basic; count = 1", "recruit; count = 2")
    words = ("balance", "paintbol", "basic", "team.toml", *SMALL, "--tune=aim_error=0..9", "--target=50%")
    sides = ("--set=red_team_size=2", "--role=red", "--tolerance=25%")
    assert holmgang.json(*words, *sides, status=None)["opponents"] == ["team"]

    team(holmgang, "ace; count = 1")
    words = ("train", "tanks", "learner", "--against=team.toml", "--matches=2", "--test-matches=2")
    trained = holmgang.json(*words, "--seed=1", "--set=time_limit=2", "-o", "t.htable")
    assert [result["opponent"] for result in trained["results"]] == ["team"]


def test_other_commands_take_it_or_say_why_not(holmgang):
    holmgang.write("post.py", BOT)
    team(holmgang, "basic", "post.py; count = 1")
    checkup = holmgang.json("check", "paintbol", "team.toml", *SMALL)
    assert (checkup["agent"], checkup["seats"], checkup["passed"]) == ("team", 3, True)
    compared = holmgang.json(
        "compare", "paintbol", "team.toml", "recruit", *SMALL, "--matches=2", status=None
    )
    assert compared["matches"] == 2
    for words, message in [
        (("agent", "paintbol", "team.toml"), "is for built-in agents"),
        (("train", "paintbol", "team.toml", "-o", "t.htable"), "'team' cannot learn"),
        (
            ("balance", "paintbol", "team.toml", "recruit", "--tune=aim_error=0..9", "--target=50%"),
            "only rules",
        ),
    ]:
        assert message in holmgang(*words, status=2).stderr


def test_python_takes_it(holmgang):
    holmgang.write("post.py", BOT)
    path = str(team(holmgang, "basic", "post.py; count = 1"))
    result = api.play("paintbol", ["recruit", path], seed=1, settings=SETTINGS)
    assert names_in(result, 1) == ["basic", "basic", "post"]
    env = api.parallel_env("paintbol", teams=[None, path], team_size=3, time_limit=2)
    env.reset(seed=1)
    env.step({agent: env.action_space(agent).sample() for agent in env.agents})
    assert names_in(env.match().result(), 1) == ["basic", "basic", "post"]
    env.close()


def test_the_app_offers_it_for_each_seat(arena, holmgang):
    path = team(holmgang, "heuristic", "recruit")
    server = Served(arena, "serve", "--agent", str(path))
    with server.connect(server.new_match("team", "team", "basic", "team", rules={"time_limit": 1})) as socket:
        viewer = Viewer(socket)
        viewer.send(type="speed", speed=32)
        result = viewer.until("end")["result"]
    server.stop()
    assert (names_in(result), names_in(result, 1)) == (["heuristic", "recruit"], ["basic", "recruit"])
