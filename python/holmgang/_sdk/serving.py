"""Plays one match with an agent's class."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from types import TracebackType

from holmgang._sdk.debugger import Debugger
from holmgang._sdk.hints import Any, ClassVar, Generic, NoReturn, TypeVar
from holmgang._sdk.link import connect, fail
from holmgang._sdk.player import Verdict

PlayerT = TypeVar("PlayerT")


class BaseAgent(ABC, Generic[PlayerT]):
    """Each seat has a process, and an instance, of its own."""

    _game: ClassVar[str | None] = None
    _player_class: ClassVar[type[Any]]

    def start(self, me: PlayerT) -> None:
        """Called once before the first turn, on the start clock. It may sense and ask, but not order."""

    @abstractmethod
    def act(self, me: PlayerT) -> None:
        """Called every turn. Orders take effect once all agents have decided."""

    def finish(self, me: PlayerT) -> None:
        """Called once when the match has ended. It may sense, report and read `me.result`."""


def _in_sdk(trace: TracebackType) -> bool:
    return str(trace.tb_frame.f_globals.get("__name__")).startswith("holmgang.")


def _users_part(error: Exception) -> TracebackType | None:
    """Without the SDK's frames above the user's, and below them too if the SDK has refused a call."""
    frames = []
    trace = error.__traceback__
    while trace:
        frames.append(trace)
        trace = trace.tb_next
    outside = [frame for frame in frames if not _in_sdk(frame)]
    if not outside:  # A syntax error, a wrong signature, or a fault of the SDK.
        return None if isinstance(error, SyntaxError) else frames[-1]
    if type(error) in (TypeError, ValueError, RuntimeError):
        outside[-1].tb_next = None
    return outside[0]


def _die_of(error: Exception) -> NoReturn:
    trace = _users_part(error)
    sys.excepthook(type(error), error.with_traceback(trace), trace)
    # Python would wait for the agent's threads, and the engine would call that a stall.
    threading = sys.modules.get("threading")
    if threading and sum(not thread.daemon for thread in threading.enumerate()) > 1:
        os._exit(1)
    raise SystemExit(1) from None


def _agent_for(agent_class: type[BaseAgent[Any]], start: dict[str, Any]) -> BaseAgent[Any]:
    if "gymnasium" in sys.modules:  # Importing holmgang leaves this undone here, for a quick start.
        from holmgang._gymnasium_ids import register

        register()
    if agent_class._game not in (None, start["game"]):
        fail(f"{agent_class.__name__} plays {agent_class._game}, but this match is {start['game']}")
    if not start["parameters"]:
        return agent_class()
    from holmgang._sdk.parameters import create  # Only on this path, for a quick start.

    return create(agent_class, start["parameters"], start["parameter_texts"])


def run(find_class: Callable[[], type[BaseAgent[Any]]]) -> None:
    """`find_class` may run the user's code: by then the protocol is out of its reach."""
    link = connect()
    debugger = Debugger(link.start["seat"], clocks=link.start["clocks"] is not None)
    try:
        agent_class = find_class()
        agent = _agent_for(agent_class, link.start)
        me = agent_class._player_class(link)
        agent.start(me)
        reply = me._ready()
        act: Callable[[Any], object] = agent.act
        while True:
            debugger.end_turn()
            me._begin_turn(link.exchange(reply))
            if link.ended:
                break
            returned = act(me)
            if returned is not None and not isinstance(returned, Verdict):
                fail(f"act returned {returned!r}, which does nothing; give orders by calling methods of `me`")
            reply = me._end_turn()
        agent.finish(me)
        link.send(me._end_turn())
    except Exception as error:
        _die_of(error)


def serve(agent_class: type[BaseAgent[Any]]) -> None:
    """Plays one match over stdin and stdout, for a script that is run as `cmd:python bot.py`."""
    if not (isinstance(agent_class, type) and issubclass(agent_class, BaseAgent)):
        raise TypeError(f"serve takes a subclass of Agent, but got {agent_class!r}")
    run(lambda: agent_class)
