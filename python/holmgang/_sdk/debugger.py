"""Makes `breakpoint()` open pdb on the engine's terminal, as an agent has none of its own."""

import os
import sys

from holmgang._sdk.hints import Any


class Debugger:
    """Seats take turns at the terminal: one that stops there keeps it until the end of its turn."""

    def __init__(self, seat: int, clocks: bool) -> None:
        self._seat = seat
        self._clocks = clocks
        self._terminal: int | None = None
        self._pdb: Any = None
        if not os.environ.get("PYTHONBREAKPOINT") and sys.breakpointhook is sys.__breakpointhook__:
            sys.breakpointhook = self._stop

    def end_turn(self) -> None:
        """A step out of `act` runs on to the next breakpoint, not into the SDK's own loop."""
        if self._terminal is not None:
            import fcntl

            self._pdb.set_continue()
            fcntl.flock(self._terminal, fcntl.LOCK_UN)

    def _stop(self) -> None:
        if self._clocks:
            raise RuntimeError("breakpoint() needs the flag --no-clocks, or the agent would run out of time")
        self._pdb = self._pdb or self._open_pdb()
        self._pdb.set_trace(sys._getframe(1))

    def _open_pdb(self) -> Any:
        import fcntl  # Only on this path, for a quick start.
        import pdb

        try:
            terminal = os.open(os.environ["HOLMGANG_TERMINAL"], os.O_RDWR | os.O_NOCTTY)
        except (KeyError, OSError):
            raise RuntimeError(
                "breakpoint() needs a terminal as holmgang's stdin, and no --sandbox"
            ) from None
        self._terminal = terminal
        screen = os.fdopen(terminal, "w", buffering=1, closefd=False)

        class TakingTurns(pdb.Pdb):
            def interaction(self, *arguments: Any, **named: Any) -> None:
                fcntl.flock(terminal, fcntl.LOCK_EX)
                super().interaction(*arguments, **named)

        keyboard = os.fdopen(terminal, closefd=False)
        debugger = TakingTurns(stdin=keyboard, stdout=screen, skip=["holmgang.*", "bdb"], nosigint=True)
        debugger.prompt = f"(Pdb seat {self._seat}) "
        return debugger
