"""Orders, queries and senses, against the real engine."""

import math

import pytest
from conftest import Holmgang
from sdk_support import NO_FAULTS, play, write_bot

SEES_ALL = ["--set", "field_of_view=360"]


def test_every_order_reaches_the_engine(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        def act(self, me):
            enemy = me.nearest_enemy
            [
                lambda: [me.crouch(), me.look(90), me.melee(), me.communicate(5, [enemy], [1])],
                lambda: [me.stand(), me.aim(enemy.id, "legs"), me.throw_grenade(10, 20, 0.5)],
                lambda: [me.move_to(Vec3(1, 2, 3), "run"), me.stop_aiming()],
                lambda: [me.stop(), me.aim(enemy), me.shoot(1)],
            ][me.turn]()
        """,
    )
    played = play(holmgang, *SEES_ALL, "--set", "vocabulary=2", "--set", "shot_spread=10")
    assert played.lines == []
    orders = played.records("action")
    assert " ".join(order["do"] for order in orders) == (
        "crouch look melee communicate stand aim throw_grenade move_to stop_aiming stop aim shoot"
    )
    assert orders[3]["information"][0]["id"] == 1
    assert (orders[7]["x"], orders[7]["z"], orders[7]["mode"]) == (1, 3, "run")


def test_verdicts_and_refusals_come_from_the_engine(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        def act(self, me):
            if me.turn == 0:
                print(me.can(Shoot()).reason)
                refused, accepted = me.shoot(), me.aim(me.nearest_enemy)
                print(refused, accepted, bool(me.can(Shoot())))
                self.unread = me.stop()
            elif me.turn == 1:
                print([(mistake.action["do"], mistake.reason) for mistake in me.refused])
                try: bool(self.unread)
                except RuntimeError as error: print(error)
            else:
                assert not me.refused
        """,
    )
    played = play(holmgang, *SEES_ALL)
    assert played.faults == {**NO_FAULTS, "invalid_actions": 1}
    assert played.log.splitlines() == [
        "aim before shooting",
        "<refused: aim before shooting> <accepted> True",
        "[('shoot', 'aim before shooting')]",
        "a verdict must be read in the turn of its order; see me.refused",
    ]


@pytest.mark.parametrize(
    ("knowledge", "answers"),
    [
        ("terrain", "Ground Route Line HitChance Ground"),
        ("none", "NoneType NoneType NoneType HitChance Refusal"),
    ],
)
def test_queries_are_answered_or_withheld(holmgang: Holmgang, knowledge: str, answers: str) -> None:
    write_bot(
        holmgang,
        """
        def start(self, me):
            enemy = me.nearest_enemy
            answers = [me.ground_at((20, 20)), me.path_to(enemy), me.line(me.eyes, raised(enemy.position, 1))]
            answers += [me.hit_chance(enemy, "head"), me.ask(GroundQuery(1, 2))]
            print(*(type(answer).__name__ for answer in answers))
            assert not answers[1] or abs(answers[1].length - me.distance_to(enemy)) < 1
        def act(self, me): pass
        """,
    )
    assert play(holmgang, *SEES_ALL, "--set", f"map_knowledge={knowledge}").lines == [answers]


def test_costly_sensors_are_fetched_once_and_only_when_read(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        def act(self, me):
            assert me.observation.objects == []
            if me.turn == 1:
                assert me.seen_objects and me.seen_objects is me.seen_objects
        """,
    )
    flags = ["--set", "team_size=1", "--set", "time_limit=2", "--seed", 1, "--map", "field", *SEES_ALL]
    assert "asked 1 query" in holmgang("check", "paintbol", "bot.py", *flags).stdout


def test_messages_arrive_as_typed_items(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        def act(self, me):
            items = [Noise(30, "run"), SeenObject("bush", Vec3(1, 2, 3), Vec3(4, 5, 6))]
            me.communicate(100, tuple(items))
            if me.turn == 1: print(me.messages[0].items == items)
        """,
    )
    assert play(holmgang, against="bot.py").lines == ["True"]


@pytest.mark.parametrize("stance", ["stand", "crouch"])
def test_eyes_and_throws_agree_with_the_engine(holmgang: Holmgang, stance: str) -> None:
    write_bot(holmgang, "def act(self, me): pass", name="idle.py")
    write_bot(
        holmgang,
        f"""
        def act(self, me):
            if me.turn == 0: me.{stance}()
            if me.turn == 1: me.throw_grenade_at((20, me.position.y, 20))
            if me.turn == 2: print(me.eyes.y); me.aim(me.nearest_enemy); me.shoot()
        """,
    )
    played = play(holmgang, *SEES_ALL, "--set", "time_limit=6", against="idle.py")
    assert float(played.lines[0]) == pytest.approx(played.records("shot")[0]["from"]["y"], abs=1e-4)
    burst = played.records("burst")[0]["position"]
    assert math.hypot(burst["x"] - 20, burst["z"] - 20) < 0.5


def test_states_and_drawings_reach_the_replay_and_a_flood_is_cut(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        def act(self, me):
            if me.turn == 0:
                me.report("año")
                me.draw(DrawLine((1, 2, 3), me.position, "green"))
                me.draw(DrawText(me.position, "here"))
                for _ in range(20_000): me.draw(DrawPoint(me.position))
        """,
    )
    played = play(holmgang)
    assert played.lines == []
    drawings = played.records("drawing")
    assert [drawing["draw"] for drawing in drawings] == ["line", "text"] + ["point"] * 254
    assert (drawings[0]["from"], drawings[0]["colour"]) == ({"x": 1, "y": 2, "z": 3}, "green")
    assert played.records("frame")[-1]["agent_states"][0] == "año"


def test_numpy_values_are_welcome(holmgang: Holmgang) -> None:
    pytest.importorskip("numpy")
    write_bot(
        holmgang,
        """
        def act(self, me):
            import numpy as np
            me.move_to(np.array(me.position, dtype=np.float32) * 0 + 7)
            me.aim(np.int64(1))
            me.throw_grenade(np.float32(1.5), np.array(2), np.float64(1)) if me.turn == 0 else None
            me.communicate(np.uint8(9), symbols=np.arange(2))
        """,
    )
    played = play(holmgang, *SEES_ALL, "--set", "vocabulary=2", "--set", "time_limit=0.5")
    assert played.lines == []
    move, aim, throw, message = played.records("action")
    assert (move["x"], aim["target"], throw["direction"], message["symbols"]) == (7, 1, 1.5, [0, 1])


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("me.move_to((float('nan'), 1))", "ValueError: x is nan, but it must be a finite number"),
        ("me.move_to(10, 20)", "TypeError: expected a point such as (x, z) or (x, y, z), but got 10"),
        ("me.throw_grenade_at((1, 2))", "TypeError: expected a point with a height"),
        ("me.look({1})", "TypeError: direction is {1}, and a set cannot be sent to the engine"),
        ("me.aim(None)", "TypeError: the enemy is None; is one in sight?"),
        ("me.hit_chance(1, 'haed')", "did you mean 'head'?"),
        ("me.order(Shoot)", "TypeError: Shoot is a class; write Shoot(...)"),
        ("me.report(3)", "TypeError: a state's name must be a str"),
        ("me.result", "RuntimeError: there is no result until finish is called"),
    ],
)
def test_a_mistake_raises_at_its_line(holmgang: Holmgang, call: str, error: str) -> None:
    write_bot(holmgang, f"def act(self, me):\n    {call}")
    played = play(holmgang)
    assert error in played.last_words
    assert 'bot.py", line 6, in act' in played.log
    assert played.log.count("File ") == 1


@pytest.mark.parametrize(
    ("hook", "error"),
    [
        ("def start(self, me): me.stop()", "orders can be given only in act"),
        ("def finish(self, me): me.ground_at((1, 1))", "the match is over"),
    ],
)
def test_a_call_at_the_wrong_time_is_explained(holmgang: Holmgang, hook: str, error: str) -> None:
    write_bot(holmgang, f"{hook}\ndef act(self, me): pass")
    assert error in play(holmgang).log.splitlines()[-1]


def test_any_game_is_played_through_dicts(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        def act(self, me):
            home = me.observation["builders"][me.id]["warehouse"]["position"]
            route = me.ask({"ask": "path", "to": Vec2(home["x"], home["z"])})
            verdict = me.can({"do": "dance"})
            print(me.game, me.options, me.rules["level"], route["answer"], bool(verdict))
            me.order({"do": "move_to", "x": 1, "z": 2})
        """,
        "agent",
    )
    played = play(holmgang, "--set", "time_limit=0.2", agent="bot.py:class=thief", game="steal-tower")
    assert played.lines == ["steal-tower {'class': 'thief'} 1 path False"]
    assert played.records("action")[0]["z"] == 2


def test_vectors_have_a_vectors_arithmetic(holmgang: Holmgang) -> None:
    write_bot(
        holmgang,
        """
        a, b = Vec3(1, 2, 3), Vec2(3, 4)
        assert a + a == 2 * a == a * 2 == (1, 2, 3) + a == Vec3(2, 4, 6)
        assert a - (1, 1, 1) == -((1, 1, 1) - a) == Vec3(0, 2, 4) / 2
        assert b + b == 2 * b == (3, 4) + b == (9, 12) - b == -b / -0.5 == b * 3 - b
        assert (b.length, Vec3(2, 3, 6).length, a.dot(a), b.dot((1, 1))) == (5, 7, 14, 7)
        assert (ahead(a, 90, 2) - (1, 2, 5)).length < 1e-9 and bearing(a, Vec2(1, 9)) == 90
        assert ground_distance(raised(a, 9), Vec2(4, 7)) == 5
        print(*map(wrap_degrees, [-180, 190, 540]))
        def act(self, me): pass
        """,
    )
    assert play(holmgang).lines == ["180.0 -170.0 180.0"]
