"""What an agent is handed in every game."""

from collections.abc import Callable
from random import Random

from holmgang._sdk.common import MOST_DRAWINGS_IN_A_TURN, Clocks, Drawing, MatchResult, Mistake
from holmgang._sdk.hints import Any, ClassVar, Generic, TypeVar
from holmgang._sdk.link import Link
from holmgang._sdk.values import encode, reader

RulesT = TypeVar("RulesT")
BriefingT = TypeVar("BriefingT")
ObservationT = TypeVar("ObservationT")
ActionT = TypeVar("ActionT")
QueryT = TypeVar("QueryT")
AnswerT = TypeVar("AnswerT")


class Verdict:
    """True if an order is accepted. The engine is asked when it is first read, which must be in that turn."""

    __slots__ = ("_answer", "_fetch")

    def __init__(self, fetch: Callable[[], Any]) -> None:
        self._fetch = fetch
        self._answer: Any = None

    def __bool__(self) -> bool:
        if self._answer is None:
            self._answer = self._fetch()
        return bool(self._answer["accepted"])

    @property
    def reason(self) -> str:
        """Empty if accepted."""
        return "" if self else str(self._answer["reason"])

    def __repr__(self) -> str:
        try:
            return "<accepted>" if self else f"<refused: {self.reason}>"
        except RuntimeError:
            return "<verdict of an earlier turn>"


class BasePlayer(Generic[RulesT, BriefingT, ObservationT, ActionT]):
    """What it knows or senses is an attribute; what it asks or does is a call. It lasts the whole match."""

    def __init__(self, link: Link, rules: RulesT, briefing: BriefingT, read: Callable[[Any], ObservationT]):
        start = link.start
        self.id: int = start["seat"]
        """Its seat. Seats count from 0, team by team."""
        self.team_index: int = start["team"]
        """Its team's place in `result.teams`."""
        self.rules = rules
        self.briefing = briefing
        """What the game tells it at the start."""
        self.clocks: Clocks | None = reader(Clocks | None)(start["clocks"])
        """None if they are off."""
        self.random = Random(start["seed"])
        """This seat's own. An agent that draws only from it plays the same match from the same seed."""
        self.turn = 0
        self.time_bank = None if self.clocks is None else self.clocks.time_bank
        """Seconds that were left in it when this turn began."""
        self.refused: list[Mistake] = []
        """What was invalid since the last turn, and why."""

        self._link = link
        self._read_observation = read
        self._message: Any = start
        self._observation: ObservationT | None = None
        self._complete = False
        self._orders: list[bytes] = []
        self._drawings: list[bytes] = []
        self._state: bytes | None = None

    @property
    def observation(self) -> ObservationT:
        """All that it senses this turn, but the costly sensors may be empty."""
        return self.full_observation if self._observation is None else self._observation

    @property
    def full_observation(self) -> ObservationT:
        """With the costly sensors, which are fetched the first time that this is read in a turn."""
        if self._observation is None or not self._complete:
            self._observation = self._read_observation(self._ask({"ask": "observation"})["observation"])
            self._complete = True
        return self._observation

    @property
    def result(self) -> MatchResult:
        """For `finish`."""
        if not self._link.ended:
            raise RuntimeError("there is no result until finish is called")
        result: MatchResult = reader(MatchResult)(self._message["result"])
        return result

    def order(self, action: ActionT) -> Verdict:
        """A refused order does nothing, and counts among the seat's invalid actions."""
        if self._message["type"] not in ("turn", "step"):
            raise RuntimeError("orders can be given only in act")
        self._orders.append(encode(action))
        return self._verdict(self._orders.copy())

    def can(self, action: ActionT) -> Verdict:
        """What `order` would say, without giving the order."""
        verdict = self._verdict([*self._orders, encode(action)])
        bool(verdict)
        return verdict

    def report(self, state: str) -> None:
        """Names what the agent is doing, for replays. It stands until the next report."""
        if not isinstance(state, str):
            raise TypeError(f"a state's name must be a str, but got {state!r}")
        self._state = encode(state)

    def draw(self, drawing: Drawing) -> None:
        """For replays: `me.draw(DrawLine(me.position, goal, "green"))`. It stands until the next turn."""
        # The engine drops the rest too, but first they could make a line longer than it allows.
        if len(self._drawings) < MOST_DRAWINGS_IN_A_TURN:
            self._drawings.append(encode(drawing))

    def _verdict(self, actions: list[bytes]) -> Verdict:
        turn = self._message

        def fetch() -> Any:
            if self._message is not turn:
                raise RuntimeError("a verdict must be read in the turn of its order; see me.refused")
            return self._answer_to(b'{"ask":"can","actions":[%b]}' % b",".join(actions))

        return Verdict(fetch)

    def _ask(self, query: object) -> Any:
        return self._answer_to(encode(query))

    def _answer_to(self, query: bytes) -> Any:
        if self._link.ended:
            raise RuntimeError("the match is over, so the engine answers no more queries")
        if not query.startswith(b'{"'):
            raise TypeError(f"this is not a query: {query.decode()}")
        answer = self._link.exchange(b'{"type":"query",' + query[1:])
        if answer["type"] != "answer":
            raise ValueError(f"the engine could not read the query {query[:200]!r}")
        if answer["answer"] == "error":
            raise ValueError(f"{query.decode()}: {answer['reason']}")
        return answer

    def _ready(self) -> bytes:
        return b'{"type":"ready","sensors":"cheap"}'

    def _begin_turn(self, message: Any) -> None:
        """Takes a `turn`, a `step` or an `end`."""
        self._message = message
        self._observation = (
            None if message["type"] == "step" else self._read_observation(message["observation"])
        )
        self._complete = self._link.ended
        self.turn = message["turn"]
        self.time_bank = message.get("time_bank", self.time_bank)
        refused = message.get("refused")
        self.refused = [reader(Mistake)(mistake) for mistake in refused] if refused else []

    def _end_turn(self) -> bytes:
        """Returns the `act`."""
        act = b'{"type":"act","turn":%d,"actions":[%b]' % (self._message["turn"], b",".join(self._orders))
        if self._drawings:
            act += b',"drawings":[%b]' % b",".join(self._drawings)
        # Every turn, because a late act is dropped whole.
        if self._state is not None:
            act += b',"state":' + self._state
        self._orders, self._drawings = [], []
        return act + b"}"


class TypedPlayer(
    BasePlayer[RulesT, BriefingT, ObservationT, ActionT],
    Generic[RulesT, BriefingT, ObservationT, ActionT, QueryT, AnswerT],
):
    """A player that speaks in its game's generated classes."""

    _reads: ClassVar[tuple[Any, Any, Any, Any]]
    """The types of the rules, the briefing, an observation and an answer."""

    def __init__(self, link: Link) -> None:
        rules, briefing, observation, answer = map(reader, self._reads)
        super().__init__(link, rules(link.start["rules"]), briefing(link.start["map"]), observation)
        self._read_answer: Callable[[Any], AnswerT] = answer

    def ask(self, query: QueryT) -> AnswerT:
        """A malformed query raises ValueError."""
        return self._read_answer(self._ask(query))
