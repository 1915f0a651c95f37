"""Draws a learning curve: holmgang train ... --json | python tools/learning_curve.py > OUT.svg"""

import json
import math
import sys
from html import escape
from typing import Any

WIDTH, HEIGHT = 640, 300
LEFT, RIGHT, TOP, BOTTOM = 56, WIDTH - 24, 40, HEIGHT - 48
INK = "#2166ac"


def label(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def height_of(share: float) -> float:
    return BOTTOM - share * (BOTTOM - TOP)


def places_of(matches: list[int]) -> list[float]:
    """On a logarithmic scale, where no training stands one doubling before the least."""
    least = min(count for count in matches if count > 0)
    logs = [math.log2(max(count, least / 2)) for count in matches]
    return [LEFT + (RIGHT - LEFT) * (log - logs[0]) / (logs[-1] - logs[0]) for log in logs]


def drawing_of(curve: list[dict[str, Any]]) -> str:
    places = places_of([point["matches"] for point in curve])

    def line(key: str) -> list[str]:
        return [f"{x:.1f},{height_of(point[key]):.1f}" for x, point in zip(places, curve, strict=True)]

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>']
    for percent in range(0, 101, 25):
        y = height_of(percent / 100)
        parts.append(f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>')
        parts.append(label(LEFT - 10, y + 4, f"{percent}%", "end"))
    band = " ".join(line("low") + line("high")[::-1])
    parts.append(f'<polygon points="{band}" fill="{INK}" fill-opacity="0.15"/>')
    parts.append(
        f'<polyline points="{" ".join(line("win_rate"))}" fill="none" stroke="{INK}" stroke-width="2"/>'
    )
    for x, point in zip(places, curve, strict=True):
        parts.append(f'<circle cx="{x:.1f}" cy="{height_of(point["win_rate"]):.1f}" r="3" fill="{INK}"/>')
        parts.append(label(x, BOTTOM + 18, f"{point['matches']:,}"))
    parts.append(label(LEFT, 22, f"Win rate against {curve[0]['opponent']}, with its 95% interval", "start"))
    parts.append(label((LEFT + RIGHT) / 2, HEIGHT - 10, "Matches of training"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}"'
        f' viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13" fill="#333">\n'
        + "\n".join(parts)
        + "\n</svg>"
    )


def main() -> None:
    if len(sys.argv) > 1 or sys.stdin.isatty():
        sys.exit(__doc__)
    curve = json.load(sys.stdin)["curve"]
    if not curve:
        sys.exit("there is no curve: train with --test-matches above 0")
    print(drawing_of(curve))


if __name__ == "__main__":
    main()
