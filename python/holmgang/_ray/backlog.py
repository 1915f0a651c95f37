"""The fixtures that wait for a node, and how they are cut into pieces."""

import math
from collections import deque
from dataclasses import dataclass
from typing import Any

# Long enough to make a call's cost small, and short enough for results to come steadily.
SECONDS_PER_PIECE = 1.0
LARGEST_PIECE = 32
# A worker that dies takes innocent fixtures with it, so a suspect plays alone before it is blamed.
LOSSES_TO_PLAY_ALONE = 2
MOST_LOSSES = 4


@dataclass
class Piece:
    site: dict[str, Any]  # As in src/lab/ray/messages.hpp.
    fixtures: list[dict[str, Any]]
    losses: int = 0

    @property
    def plays_alone(self) -> bool:
        return self.losses >= LOSSES_TO_PLAY_ALONE


class Backlog:
    def __init__(self) -> None:
        self._pieces: deque[Piece] = deque()
        self._fixtures = 0
        self._seconds_per_match: float | None = None

    def add(self, batch: dict[str, Any]) -> None:
        self._pieces.append(Piece({**batch, "fixtures": batch["fixtures"][:1]}, batch["fixtures"]))
        self._fixtures += len(batch["fixtures"])

    def put_back(self, lost: Piece) -> None:
        self._pieces.extendleft(Piece(lost.site, [one], lost.losses + 1) for one in reversed(lost.fixtures))
        self._fixtures += len(lost.fixtures)

    def clear(self) -> None:
        self._pieces.clear()
        self._fixtures = 0

    def peek(self) -> Piece | None:
        return self._pieces[0] if self._pieces else None

    def take(self, cores: int) -> Piece:
        """Pieces shrink as the backlog runs out, so that all cores finish together."""
        size = min(self.piece_size(), math.ceil(self._fixtures / cores))
        first = self._pieces[0]
        piece = Piece(first.site, first.fixtures[:size], first.losses)
        del first.fixtures[:size]
        if not first.fixtures:
            self._pieces.popleft()
        self._fixtures -= len(piece.fixtures)
        return piece

    def record_pace(self, seconds_per_match: float) -> None:
        before = self._seconds_per_match or seconds_per_match
        self._seconds_per_match = 0.8 * before + 0.2 * seconds_per_match

    def piece_size(self) -> int:
        if not self._seconds_per_match:
            return 1
        return min(math.ceil(SECONDS_PER_PIECE / self._seconds_per_match), LARGEST_PIECE)
