"""Real traffic, both ways, against `describe GAME --schema`."""

import json
from typing import Any

import pytest
from conftest import Holmgang
from jsonschema import Draft202012Validator
from sdk_support import play, write_bot

TAPPED = "cmd:tee engine.jsonl | python -c 'import bot; bot.serve(bot.Bot)' | tee agent.jsonl"
EVERY_GAME = """
    if me.turn == 0:
        me.report("busy")
        for drawing in DrawPoint(me.position), DrawLine(me.position, (0, 0, 0)), DrawText(me.position, "a"):
            me.draw(drawing)
        me.draw(DrawGrid((0, 0), 1, 2, [0, 9]))
        me.can(MoveTo(5, 5)), me.full_observation, me.path_to((5, 5)), me.ask(PathQuery((5, 5), (9, 9)))
        me.move_to((-1, -1))
"""
PAINTBOL = """
    enemy = me.nearest_enemy
    if me.turn == 1:
        me.ground_at((5, 5)), me.line(me.eyes, (5, 5, 5)), me.hit_chance(1), me.hit_chance(0)
        me.survey((5, 5), [(9, 9)]), me.hiding_place((20, -50, 20))
        me.stop(), me.crouch(), me.stand(), me.look(3), me.stop_aiming(), me.melee(), me.shoot()
        me.throw_grenade(0, 80, 0.5), me.ask(ThrowQuery((5, 5, 5)))
        me.take_command(), me.order(Deny(0))
    elif enemy:
        me.aim(enemy)
        me.communicate(100, [enemy, Noise(0, "run"), SeenObject("log", me.position, Vec3(1, 1, 1))])
"""
STEAL_TOWER = """
    me.move_to(me.logs[0]) if me.turn % 2 else me.stop()
    me.loot_at(me.builders[1])
"""
TANKS = """
    if me.turn == 1:
        me.line_to((5, 5)), me.ground_at((5, 5)), me.head(90), me.fire(), me.trigger(True), me.launch()
    elif me.turn == 2:
        me.drive(1, 0.5), me.lead((5, 5))
"""
ENCODED = """
def act(self, me):
    me.choose([0] * len(me.encoding["actions"]))
"""
PLAYS = {
    "paintbol": (PAINTBOL, ["--set=field_of_view=360", "--set=map_knowledge=full", "--set=time_limit=5"]),
    "steal-tower": (STEAL_TOWER, ["--set=time_limit=5"]),
    "tanks": (TANKS, ["--set=mode=duel", "--set=time_limit=1"]),
}


def kinds_in(value: Any) -> set[str]:
    """The tags of a message and its parts, or those that a schema allows."""
    if isinstance(value, list):
        return set().union(*map(kinds_in, value))
    if not isinstance(value, dict):
        return set()
    tags = [(key, value[key]) for key in ("do", "ask", "answer", "draw") if key in value]
    own = {f"{key}={tag['const'] if isinstance(tag, dict) else tag}" for key, tag in tags}
    return own | kinds_in(list(value.values()))


@pytest.mark.parametrize("game", PLAYS)
def test_traffic_fits_the_schema(holmgang: Holmgang, game: str) -> None:
    body, flags = PLAYS[game]
    schema = json.loads(holmgang("describe", game, "--schema").stdout)
    Draft202012Validator.check_schema(schema)
    seen = set()
    for module, code in (
        (game.replace("-", "_"), f"def act(self, me):{EVERY_GAME}{body}"),
        ("encoded", ENCODED),
    ):
        write_bot(holmgang, code, module)
        played = play(holmgang, *flags, agent=TAPPED, game=game)
        assert not played.faults["crashed"], played.log
        for file, sender in ("engine.jsonl", "EngineMessage"), ("agent.jsonl", "AgentMessage"):
            validator = Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{sender}"})
            for line in (holmgang.folder / file).read_text().splitlines():
                message = json.loads(line)
                validator.validate(message)
                seen |= kinds_in(message)
    # Only a query that breaks the schema is answered with an error.
    assert kinds_in(schema) - seen == {"answer=error"}


@pytest.mark.parametrize(
    "action",
    [{"do": "dance"}, {"do": "move_to", "x": 1}, {"do": "stop", "now": True}, {"do": "shoot", "error": 46}],
)
def test_the_schema_and_the_engine_refuse_the_same_action(holmgang: Holmgang, action: object) -> None:
    validator = Draft202012Validator(json.loads(holmgang("describe", "paintbol", "--schema").stdout))
    assert not validator.is_valid({"type": "act", "turn": 0, "actions": [action]})
    write_bot(holmgang, f"def act(self, me): me.order({action})", "agent")
    assert play(holmgang).faults["invalid_actions"] == 4
