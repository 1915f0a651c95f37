#!/usr/bin/env python3
"""Writes the Python SDK's data classes from `holmgang describe GAME --schema`.

After changing a field list of a game, build the program and run: tools/generate_python_types.py PROGRAM
"""

import json
import keyword
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "python/holmgang"
GAMES = ["paintbol", "steal-tower", "tanks"]
WIDTH = 110
SCALARS = {"number": "float", "integer": "int", "string": "str", "boolean": "bool"}
VECTORS = ["Vec2", "Vec3"]
SENSES = ["Rules", "Briefing", "Observation"]
COMMON = ["Clocks", "Mistake", "MatchResult", "Drawing"]
# The SDK speaks these itself, for every game.
PROTOCOL = [
    "CanQuery",
    "ObservationQuery",
    "EncodingQuery",
    "CanAnswer",
    "ObservationAnswer",
    "EncodingAnswer",
    "ErrorAnswer",
]


def target(schema: Schema) -> str:
    return str(schema.get("$ref", "")).rpartition("/")[2]


def attribute(key: str) -> str:
    return key + "_" if keyword.iskeyword(key) else key


def bracketed(head: str, items: list[str], tail: str, indent: str = "") -> str:
    """Laid out as the formatter would leave it."""
    line = indent + head + ", ".join(items) + tail
    if len(line) <= WIDTH:
        return line
    return "\n".join([indent + head, *(f"{indent}    {item}," for item in items), indent + tail])


def references(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict) and "$ref" in schema:
        yield target(schema)
    elif isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from references(part)


class Types:
    """The definitions of one game's schema."""

    def __init__(self, program: str, game: str) -> None:
        text = subprocess.check_output([program, "describe", game, "--schema"])
        self.all: dict[str, Schema] = json.loads(text)["$defs"]
        for union, messages, kind in ("Query", "AgentMessage", "ask"), ("Answer", "EngineMessage", "answer"):
            members = [m for m in self.all[messages]["oneOf"] if target(m) not in PROTOCOL]
            self.all[union] = {"oneOf": [m for m in members if kind in self.all[target(m)]["properties"]]}
        self.read = self.reached([*SENSES, "Answer", "Clocks", "Mistake", "MatchResult"])
        self.written = self.reached(["Action", "Query", "Drawing"])

    def reached(self, roots: list[str]) -> list[str]:
        """Each after those that it uses."""
        names: list[str] = []
        for root in roots:
            if root not in VECTORS:
                names += [*self.reached(list(references(self.all[root]))), root]
        return list(dict.fromkeys(names))

    def tag(self, name: str) -> tuple[str, str] | None:
        constants = [(key, p["const"]) for key, p in self.all[name]["properties"].items() if "const" in p]
        return constants[0] if constants else None

    def annotation(self, schema: Schema, container: str = "list") -> str:
        if "$ref" in schema:
            return target(schema)
        if members := schema.get("anyOf") or schema.get("oneOf"):
            return " | ".join(self.annotation(member, container) for member in members)
        if "items" in schema:
            return f"{container}[{self.annotation(schema['items'], container)}]"
        return {**SCALARS, "null": "None"}.get(schema.get("type", ""), "Any")

    def reading(self, schema: Schema, source: str, depth: int = 0) -> str:
        """An expression that makes a value from the JSON in `source`."""
        if name := target(schema):
            return source if "enum" in self.all[name] else f"{name}._read({source})"
        if "anyOf" in schema:
            inner = self.reading(schema["anyOf"][0], source, depth)
            return source if inner == source else f"None if {source} is None else {inner}"
        if "oneOf" in schema:
            return f"read_one_of({source}, {', '.join(references(schema))})"
        if "items" in schema:
            item = "abc"[depth]
            inner = self.reading(schema["items"], item, depth + 1)
            return source if inner == item else f"[{inner} for {item} in {source}]"
        return f"float({source})" if schema.get("type") == "number" else source

    def writing(self, schema: Schema, source: str) -> str:
        """Points may be given in several forms. `encode` sees to all other values."""
        if "anyOf" in schema:
            inner = self.writing(schema["anyOf"][0], source)
            return source if inner == source else f"None if {source} is None else {inner}"
        return f"as_{target(schema).lower()}({source})" if target(schema) in VECTORS else source

    def record(self, name: str) -> str:
        schema = self.all[name]
        fields = {key: p for key, p in schema["properties"].items() if "const" not in p}
        parts = [f'    """{schema["description"]}."""'] if "description" in schema else []
        lines = [f"    _tag = {json.dumps(tag)[1:-1]}"] if (tag := self.tag(name)) else []
        for key, field in fields.items():
            line = (
                f"    {attribute(key)}: {self.annotation(field, 'list' if name in self.read else 'Sequence')}"
            )
            if field.get("default") == [] and name in self.read:
                line += " = field(default_factory=list)"
            elif "default" in field:
                default = () if field["default"] == [] else field["default"]
                line += " = " + repr(default).replace("'", '"')
            lines.append(line)
            if "description" in field:
                lines.append(f'    """{field["description"]}"""')
        parts.append("\n".join(lines))
        if name in self.read:
            values = [self.reading(field, f'data["{key}"]') for key, field in fields.items()]
            head = f"    @staticmethod\n    def _read(data: Any) -> {name}:\n"
            parts.append(head + bracketed(f"return {name}(", values, ")", " " * 8))
        if name in self.written:
            values = [f'"{key}": {self.writing(p, "self." + attribute(key))}' for key, p in fields.items()]
            head = "    def _write(self) -> dict[str, object]:\n"
            parts.append(head + bracketed("return {", values, "}", " " * 8))
        return f"@dataclass(frozen=True, slots=True)\nclass {name}:\n" + "\n\n".join(parts)

    def definition(self, name: str) -> str:
        schema = self.all[name]
        if "enum" in schema:
            return bracketed(f"{name} = Literal[", [json.dumps(word) for word in schema["enum"]], "]")
        if "oneOf" in schema:
            union = self.annotation(schema)
            return f"{name} = {union}" if len(f"{name} = {union}") <= WIDTH else f"{name} = (\n    {union}\n)"
        return self.record(name)

    def module(self, summary: str, names: list[str], own: dict[str, list[str]]) -> str:
        """`own` holds further names that it may import, by module."""
        body = "\n\n\n".join(map(self.definition, names))
        code = re.sub(r'""".*"""', "", body)
        standard = {
            "collections.abc": ["Sequence"],
            "dataclasses": ["dataclass", "field"],
            "typing": ["Any", "Literal"],
        }
        sdk = {
            "holmgang._sdk.values": ["as_vec2", "as_vec3", "read_one_of"],
            "holmgang.geometry": VECTORS,
            **own,
        }
        parts = [f'"""{summary} Written by tools/{Path(__file__).name}: do not edit."""']
        parts.append("from __future__ import annotations")
        for group in standard, sdk:
            used = {key: [n for n in sorted(group[key]) if re.search(rf"\b{n}\b", code)] for key in group}
            parts.append("\n".join(f"from {key} import {', '.join(used[key])}" for key in used if used[key]))
        return "\n\n".join(parts) + ("\n\n\n" if body.startswith("@") else "\n\n") + body + "\n"


def generate(program: str) -> dict[Path, str]:
    files = {}
    for game in GAMES:
        types = Types(program, game)
        folder = game.replace("-", "_")
        senses = types.reached(SENSES)
        orders = [name for name in types.reached(["Action", "Query", "Answer"]) if name not in senses]
        files[ROOT / "games" / game / "python/holmgang" / folder / "_senses.py"] = types.module(
            "What a seat knows.", senses, {}
        )
        files[ROOT / "games" / game / "python/holmgang" / folder / "_orders.py"] = types.module(
            "Actions, queries and answers.", orders, {f"holmgang.{folder}._senses": senses}
        )
        files[PACKAGE / "_sdk/common.py"] = types.module("What all games share.", types.reached(COMMON), {})
    return files


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for path, text in generate(sys.argv[1]).items():
        path.write_text(text, encoding="utf-8")
