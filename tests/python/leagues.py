"""A small league of Steal Tower, for the tests of its commands."""

import csv
import re
import sqlite3
from contextlib import closing

WORKER = """\
from holmgang.steal_tower import Agent

class Bot(Agent):
    def act(self, me):
        trip = None if me.full else me.nearest(me.logs)
        me.move_to(trip.site if trip else me.home)
"""
IDLER = """\
from holmgang.steal_tower import Agent

class Bot(Agent):
    def act(self, me):
        pass
"""
CRASHER = IDLER.replace("pass", "raise ValueError('no luck')")


class League:
    """In the folder `league`, with one staff bot and as few matches as can be."""

    def __init__(self, holmgang, names=("Ada", "Bob"), *flags, game="steal-tower", staff="easy"):
        self.holmgang = holmgang
        self.folder = holmgang.folder / "league"
        self.imports = 0
        holmgang.write("class.csv", "name,email\n" + "".join(f"{n},{n.lower()}@example.edu\n" for n in names))
        made = holmgang.json(
            "league", "new", "league", game, "--roster=class.csv", "--set=time_limit=40", *flags
        )
        self.teacher_link = made["teacher_link"]
        self.edit(r"(?s)staff = \[.*?\n\]", f'staff = [{{ agent = "{staff}", marks = 100 }}]')
        self.edit(r"(?m)^(staff|peers|final) = \d+", r"\1 = 2")

    def __call__(self, command, *arguments, **options):
        return self.holmgang("league", command, "league", *arguments, **options)

    def json(self, command, *arguments, **options):
        return self.holmgang.json("league", command, "league", *arguments, **options)

    def edit(self, pattern, replacement):
        settings = self.folder / "league.toml"
        text, count = re.subn(pattern, replacement, settings.read_text())
        assert count > 0, pattern
        settings.write_text(text)

    def hand_in(self, **code_by_name):
        self.imports += 1
        for name, code in code_by_name.items():
            self.holmgang.write(f"import-{self.imports}/{name}/bot.py", code)
        self("import", f"import-{self.imports}")

    def grades(self, command="grades", *flags):
        return {student["name"]: student for student in self.json(command, *flags)["students"]}

    def links(self, file="links.csv"):
        with (self.folder / file).open(encoding="utf-8-sig", newline="") as stream:
            return {row["name"]: row["link"] for row in csv.DictReader(stream)}

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.folder / "league.db", timeout=20)) as database, database:
            return database.execute(query, parameters).fetchall()
