"""The menu, through the server: players, gold, the shop, saves and the enemy that learns."""

import contextlib
import json
import math
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from served import Served, Viewer, series

BARE = {"map.size": 30, "map.density": 0, "enemies": 1}
# Every shell kills, and the next enemy comes at once.
SHOOTING_GALLERY = {
    **BARE,
    "enemy_health": 10,
    "enemy_speed": 0.1,
    "enemy_reload": 600,
    "shell_speed": 200,
    "spawn_time": 0.4,
    "turn_rate": 360,
}


class Desk:
    """One server's menu, for one player."""

    def __init__(self, arena, rules, *flags):
        settings = [f"--set={key}={value}" for key, value in rules.items()]
        self.server = Served(arena, "play", "tanks", "--seed=1", *settings, *flags)
        self.id = self.ask(new_player="Ada")["player"]["id"]
        self.home = arena.folder / "data/holmgang/profiles/tanks" / self.id

    def ask(self, status=200, **request):
        return self.server.ask("games/tanks/career", request, status)

    def player(self):
        return self.ask(player=self.id)["player"]

    def do(self, deed, name, status=200):
        return self.ask(status, player=self.id, do=deed, name=name)

    def start(self, deed, name=None, status=200):
        return self.server.ask("games/tanks/battles", {"player": self.id, "do": deed, "name": name}, status)

    @contextlib.contextmanager
    def battle(self, deed="new", name=None, paused=False):
        with self.server.connect(self.start(deed, name)["id"], "&seat=0", max_queue=None) as socket:
            fighter = Fighter(socket)
            fighter.until("tick")
            fighter.send(type="pause", paused=paused)
            yield fighter


class Fighter(Viewer):
    def frame(self):
        *_, last = series(self.ticks(), "frame")
        return last

    def earn(self, gold):
        """Shoots until the battle's gold is this much, and pauses."""
        while (me := self.frame()["players"][0])["gold"] < gold:
            foe = self.frame()["players"][1]["position"]
            bearing = math.degrees(math.atan2(foe["z"] - me["position"]["z"], foe["x"] - me["position"]["x"]))
            self.send(type="act", actions=[{"do": "head", "bearing": bearing}, {"do": "trigger"}])
            self.until("tick")
        self.send(type="pause", paused=True)

    def save(self):
        self.send(type="save")
        return self.until("saved")["tick"]

    def leave(self):
        self.send(type="end")
        end = self.until("end")
        assert "error" not in end
        return end


def score_of(end):
    return end["result"]["teams"][0]["score"]


@pytest.fixture
def desk(arena):
    """Starts servers that share one data folder."""
    desks = []

    def start(rules=SHOOTING_GALLERY, *flags):
        desks.append(Desk(arena, rules, *flags))
        return desks[-1]

    yield start
    for started in desks:
        started.server.process.kill()
        started.server.process.communicate()


def test_play_opens_the_menu_unless_a_single_match_is_asked_for(arena):
    for words, screen in [([], "/games/"), (["idle"], "/match/"), (["--set=mode=duel"], "/match/")]:
        server = Served(arena, "play", "tanks", *words)
        assert server.address.fragment.startswith(screen)
        assert server.ask("games/tanks/career", {}) == {"players": [], "player": None}
        for route in ["games/paintbol/career", "games/tanks/shop"]:
            assert "nothing at this address" in server.ask(route, {}, 404)["error"]
        server.stop()
    refused = arena.run("play", "tanks", "--no-open", "--port=0", "--set=enemies=0")
    assert refused.returncode == 2
    assert "enemies" in refused.err


def test_any_name_is_safe(arena, desk):
    menu = desk()
    names = [
        "ada",
        "ADA",
        ".",
        "..",
        "../../x",
        "/x",
        "a\\b",
        "CON",
        "🦊" * 64,
        "\u202eمرحب",
        "<b>&\"'",
        "-rf *",
    ]
    for name in names:
        assert menu.ask(new_player=name)["player"]["name"] == name
    assert menu.ask(new_player=" a\0b\x1b ")["player"]["name"] == "a?b?"
    for name in ["", " \t", "x" * 65, "x" * 500_000]:
        assert "from 1 to 64 characters" in menu.ask(400, new_player=name)["error"]
    for name in ["\u200b", "A\u2060da", "\u200d\u3000"]:
        assert "visible character" in menu.ask(400, new_player=name)["error"]
    for stranger in ["..", ".", "", f"../tanks/{menu.id}"]:
        menu.ask(404, player=stranger)

    assert menu.ask(new_player=" Ada")["player"]["id"] == menu.id
    assert menu.ask()["player"]["id"] == menu.id
    files = [path for path in arena.folder.rglob("*") if path.is_file()]
    assert {(path.parent.parent, path.name) for path in files} == {(menu.home.parent, "player.hprofile")}
    assert len({path.parent.name.lower() for path in files}) == len(names) + 2


def test_a_renamed_player_keeps_everything_even_in_a_battle_on_another_server(desk):
    menu, other = desk(), desk()
    with menu.battle() as fighter:
        other.do("rename", " Åse <b> ../x ")
        fighter.earn(100)
        gold = score_of(fighter.leave())
    player = menu.ask(new_player="Åse <b> ../x")["player"]
    assert (player["id"], player["gold"], len(player["saves"])) == (menu.id, gold, 1)

    newcomer = menu.ask(new_player="Ada")["player"]
    assert (newcomer["gold"], newcomer["saves"]) == (0, [])
    assert menu.ask(new_player="Ada")["player"]["id"] == newcomer["id"] != menu.id
    assert "called 'Ada' already" in menu.do("rename", "Ada", 400)["error"]
    assert "from 1 to 64 characters" in menu.do("rename", " ", 400)["error"]
    assert menu.do("rename", player["name"])["player"]["name"] == player["name"]


def test_two_servers_never_give_one_name_to_two_players(desk):
    menus = [desk(), desk()]
    ids = [menus[0].ask(new_player=f"p{number}")["player"]["id"] for number in range(8)]

    def rename(number):
        server = menus[number % 2].server
        request = {"player": ids[number], "do": "rename", "name": "Bo"}
        return server.raw(f"/api/games/tanks/career?token={server.token}", json.dumps(request))[0]

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(rename, range(8))) == [200] + [400] * 7


def test_a_player_is_deleted_whole_but_not_from_under_another_servers_battle(desk):
    menu, other = desk(), desk()
    bo = menu.ask(new_player="Bo")["player"]["id"]
    root = menu.home.parent
    # As a crash in the middle of a deletion leaves it.
    shutil.copytree(menu.home, root / ".deleted" / menu.id)
    assert len(menu.ask()["players"]) == 2

    with menu.battle() as fighter:
        fighter.earn(100)
        assert "in a battle on another server" in other.do("remove", None, 409)["error"]
        assert other.player()["gold"] > 0
        assert menu.do("remove", None)["player"]["id"] == bo
        assert "error" not in fighter.until("end")
    assert [path.name for path in root.iterdir()] == [bo]
    other.start("new", status=404)

    assert menu.ask(new_player="Ada")["player"]["gold"] == 0
    with menu.battle() as fighter:
        fighter.leave()
    other.do("remove", None)


def test_gold_is_paid_once_and_buys_a_tank(arena, desk):
    menu = desk()
    assert "costs 100 gold, and you have 0" in menu.do("item", "medium", 400)["error"]
    with menu.battle() as fighter:
        fighter.save()
        early = menu.player()["saves"][0]
        fighter.earn(200)
        first = fighter.leave()
    assert first["gold"] == {"earned": score_of(first), "total": score_of(first)}

    with menu.battle("load", early["name"]) as fighter:
        assert fighter.seen[0]["battle"]["paid"] == score_of(first)
        fighter.earn(score_of(first) + 100)
        second = fighter.leave()
    assert second["gold"] == {"earned": score_of(second) - score_of(first), "total": score_of(second)}

    for item in ["medium", "light", "medium"]:
        menu.do("item", item)
    assert menu.player()["gold"] == score_of(second) - 100
    with menu.battle(paused=True) as fighter:
        assert fighter.frame()["players"][0]["health"] == 150
    menu.server.stop()
    for sitting in first, second:
        assert arena.run("replay", "verify", f"data/holmgang/{sitting['replay']}").returncode == 0


def test_every_battle_that_is_left_keeps_its_autosave(desk):
    menu = desk()
    for _ in range(7):
        with menu.battle() as fighter:
            fighter.until("tick", tick=1)
            fighter.leave()
    assert [save["automatic"] for save in menu.player()["saves"]] == [True] * 7


def test_two_servers_lose_no_gold_and_sell_nothing_twice(desk):
    def fight(menu):
        with menu.battle() as fighter:
            fighter.earn(300)
            return score_of(fighter.leave())

    menus = [desk(), desk()]
    with ThreadPoolExecutor(4) as pool:
        scores = [pool.submit(fight, menu) for menu in menus]
        while not all(score.done() for score in scores):
            list(pool.map(lambda menu: menu.do("item", "light"), menus))
        list(pool.map(lambda menu: menu.do("item", "heavy"), menus * 4))
    assert menus[0].player()["gold"] == sum(score.result() for score in scores) - 500


@pytest.mark.parametrize("enemy", ["advanced", "learner"])
def test_a_game_saved_in_mid_flight_ends_as_if_never_stopped(arena, desk, enemy):
    deadly = {**BARE, "enemies": 2, "spawn_time": 0.1, "missile_damage": 100, "shell_damage": 100}
    menu = desk({**deadly, "shell_speed": 7, "shell_life": 5, "missile_speed": 7})
    menu.do("difficulty", enemy)
    with menu.battle() as never_stopped:
        while not (never_stopped.frame()["missiles"] or never_stopped.frame()["shells"]):
            never_stopped.until("tick")
        tick = never_stopped.save()
        # Another process, with other rules, has only the file to go by.
        other = desk()
        with other.battle("continue") as resumed:
            assert resumed.ticks()[0]["tick"] == tick
            assert resumed.frame()["missiles"] or resumed.frame()["shells"]
            end = resumed.until("end")
            result = end["result"]
        assert result == never_stopped.until("end")["result"]
    assert result["end"] != "unfinished"
    assert list(series(resumed.ticks(), "frame")) == list(series(never_stopped.ticks(), "frame"))[tick:]
    menu.server.stop()
    other.server.stop()
    verdict = json.loads(arena.run("replay", "verify", f"data/holmgang/{end['replay']}", "--json").out)
    assert (verdict["verified"], verdict["ticks"]) == (True, len(resumed.ticks()) - 1)


def test_a_closed_tab_and_a_stopped_server_lose_no_battle(desk):
    menu = desk()
    with menu.battle() as fighter:
        fighter.until("tick", tick=5)
    with menu.battle("continue") as fighter:
        assert fighter.ticks()[0]["tick"] >= 5
        fighter.until("tick")
        menu.server.stop()
        assert fighter.until("end")["server_stopped"]
    menu = desk()
    assert [save["automatic"] for save in menu.player()["saves"]] == [True]
    with menu.battle("continue", paused=True) as later:
        assert later.frame() == fighter.frame()


def test_kill_9_during_a_save_leaves_the_save_before_and_the_gold(desk):
    def is_writing():
        return any(name.endswith(".tmp") for name in os.listdir(menu.home))

    menu = desk({**SHOOTING_GALLERY, "spawn_time": 600})
    with menu.battle() as fighter:
        fighter.earn(100)
        tick = fighter.save()
    # The kill may come just too late, and is then tried again.
    for _ in range(50):
        with menu.battle("continue", paused=True) as fighter:
            while not is_writing():
                fighter.send(type="save")
            menu.server.process.kill()
            menu.server.process.wait()
        menu = desk()
        if is_writing():
            break
    assert is_writing()
    player = menu.player()
    assert player["gold"] == 100
    assert {save["gold"] for save in player["saves"]} == {100}
    with menu.battle("continue") as fighter:
        assert fighter.ticks()[0]["tick"] >= tick
        assert fighter.frame()["players"][0]["gold"] == 100


@pytest.mark.slow
def test_kill_9_in_a_battle_that_was_never_paused_costs_ten_seconds_at_most(desk):
    menu = desk({**BARE, "shell_damage": 1, "missile_damage": 1})
    menu.do("difficulty", "learner")
    with menu.battle() as fighter:
        fighter.until("tick", tick=510)
        menu.server.process.kill()
        menu.server.process.wait()
    menu = desk()
    assert [save["automatic"] for save in menu.player()["saves"]] == [True]
    assert menu.player()["difficulties"][-1]["learned"]["situations"] > 0
    with menu.battle("continue", paused=True) as later:
        assert later.ticks()[0]["tick"] == 500
        assert later.frame() == list(series(fighter.ticks(), "frame"))[500]
        later.leave()
    assert menu.player()["difficulties"][-1]["learned"]["battles"] == 1


def newer(data, kind):
    return data.replace(kind + b"\x01", kind + b"\x02", 1)


def test_what_cannot_be_read_is_reported_and_kept(desk):
    menu = desk()
    with menu.battle(paused=True) as fighter:
        fighter.save()
    (good,) = menu.home.glob("*.hbattle")
    data = good.read_bytes()
    bad = {
        "corrupt": data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
        "truncated": data[:200],
        "empty": b"",
        "format version 2": newer(data, b"saved game"),
    }
    for index, content in enumerate(bad.values()):
        (menu.home / f"{index}.hbattle").write_bytes(content)
    first, *others = menu.player()["saves"]
    assert first["name"] == good.name
    for (cause, content), save in zip(bad.items(), others, strict=True):
        assert cause in save["error"]
        assert str(menu.home / save["name"]) in save["error"]
        assert menu.start("load", save["name"], 400)["error"] == save["error"]
        menu.do("delete", save["name"], 400)
        assert (menu.home / save["name"]).read_bytes() == content
    with menu.battle("continue"):
        pass
    menu.do("delete", "player.hprofile", 404)
    menu.start("load", f"../{menu.id}/{good.name}", 404)
    menu.do("delete", good.name)
    assert not good.exists()

    profile = menu.home / "player.hprofile"
    menu.ask(new_player="Bo")
    profile.write_bytes(content := newer(profile.read_bytes(), b"profile"))
    assert "format version 2" in menu.ask(400, new_player="Ada")["error"]
    assert "format version 2" in menu.do("remove", None, 400)["error"]
    listing = menu.ask()
    assert listing["player"]["name"] == "Bo"
    assert str(profile) in listing["players"][0]["error"]
    assert profile.read_bytes() == content


def test_gold_that_cannot_be_written_is_paid_later(desk):
    menu = desk()
    profile = menu.home / "player.hprofile"
    with menu.battle() as fighter:
        aside = profile.rename(menu.home / "aside")
        fighter.earn(100)
        assert any(
            "gold could not be saved" in line.get("message", "") for line in fighter.seen
        ) or fighter.until("unsaved")
        aside.rename(profile)
        end = fighter.leave()
    assert menu.player()["gold"] == score_of(end) > 0


def test_the_learner_remembers_each_player_until_it_is_reset(desk):
    def learned(player):
        return next(level["learned"] for level in player["difficulties"] if level["name"] == "learner")

    def play(deed):
        with menu.battle(deed) as fighter:
            fighter.until("tick", tick=fighter.ticks()[0]["tick"] + 75)
            fighter.leave()
        return learned(menu.player())

    menu = desk({**BARE, "spawn_time": 0.1})
    menu.do("difficulty", "learner")
    assert play("new")["battles"] == 1
    assert play("continue")["battles"] == 1
    assert learned(menu.player())["situations"] > 0
    assert learned(menu.ask(new_player="Bo")["player"]) == {"battles": 0, "situations": 0}
    menu.do("forget", "learner")
    assert play("continue") == {"battles": 0, "situations": 0}


@pytest.mark.slow
def test_the_menu_tells_the_truth_about_each_difficulty(holmgang, desk):
    ladder = [enemy for enemy in desk().player()["difficulties"] if "win_rate" in enemy]
    assert [enemy["name"] for enemy in ladder] == [
        "beginner",
        "easy",
        "normal",
        "hard",
        "intermediate",
        "advanced",
    ]
    for enemy in ladder:
        name = enemy["name"]
        holmgang(
            "tournament",
            "tanks",
            "casual",
            name,
            "--role=player",
            "--matches=100",
            "--seed=1",
            f"--db={name}.db",
        )
        measured = holmgang.json("report", f"{name}.db")["first_team"]["wins"] / 100
        assert measured == pytest.approx(enemy["win_rate"], abs=0.1), name


def test_a_preset_from_the_command_line_is_a_difficulty(arena, desk):
    (arena.folder / "gentle.toml").write_text('agent = "beginner"\naim_error = 20\n')
    menu = desk(BARE, "--agent=gentle.toml")
    assert "did you mean 'gentle'" in menu.do("difficulty", "gentel", 400)["error"]
    menu.do("difficulty", "gentle")
    with menu.battle(paused=True) as fighter:
        assert [seat["name"] for seat in fighter.seen[0]["seats"]] == ["Ada", "gentle"]
    assert desk().player()["difficulty"] == "beginner"
