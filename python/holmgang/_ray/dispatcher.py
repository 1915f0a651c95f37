"""Keeps a worker on every node that has free cores, and hands the workers pieces."""

import json
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NoReturn

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from holmgang._ray import node
from holmgang._ray.backlog import MOST_LOSSES, Backlog, Piece
from holmgang._ray.link import Link
from holmgang._ray.node import Cargo, Problem, Reply

SECONDS_BETWEEN_SURVEYS = 1.0
SECONDS_BEFORE_WAITING_IS_NEWS = 5.0
# Another job may take the cores first, and Ray then lets an actor wait for them for ever.
SECONDS_TO_ARRIVE = 60.0
PIECES_PER_CORE = 2  # One in play, and one at hand.
MOST_FAILED_STARTS = 3


@dataclass(eq=False)
class Worker:
    node_id: str
    node_name: str
    cores: int
    host: Any
    due: float  # When it is given up, unless it has arrived.
    ready: bool = False
    pieces: dict[int, Piece] = field(default_factory=dict)

    def has_room_for(self, piece: Piece) -> bool:
        if piece.plays_alone or any(held.plays_alone for held in self.pieces.values()):
            return not self.pieces
        return len(self.pieces) < PIECES_PER_CORE * self.cores


class Dispatcher:
    """All its state is touched by one thread, to which the others post events.

    A fixture is either in the backlog or among one worker's pieces, and a reply counts only if its piece is
    still there. So each outcome is sent once.
    """

    def __init__(self, link: Link, cargo: Cargo, jobs: int | None) -> None:
        ray.cloudpickle.register_pickle_by_value(node)
        self._link = link
        self._cargo = ray.put(cargo)
        self._jobs = jobs or sys.maxsize
        self._host_class: Any = ray.remote(node.Host)
        # Made once, because the server of a ray:// client keeps every function that it is sent.
        self._remote_survey: Any = ray.remote(num_cpus=0)(node.survey)
        self._events: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._backlog = Backlog()
        self._workers: list[Worker] = []
        self._failed_starts: Counter[str] = Counter()
        self._last_number = 0
        self._appetite = 0
        self._waiting_is_news_at = time.monotonic() + SECONDS_BEFORE_WAITING_IS_NEWS

    def run(self) -> NoReturn:
        threading.Thread(target=self._read_orders, daemon=True).start()
        while True:
            self._survey()
            next_survey = time.monotonic() + SECONDS_BETWEEN_SURVEYS
            while (left := next_survey - time.monotonic()) > 0:
                with suppress(Empty):
                    self._events.get(timeout=left)()
                self._hand_out()

    def _read_orders(self) -> None:
        for line in sys.stdin.buffer:
            batch = json.loads(line).get("batch")
            self._events.put(partial(self._backlog.add, batch) if batch else self._abandon)
        os._exit(0)

    def _abandon(self) -> None:
        self._backlog.clear()
        for worker in self._workers:
            if worker.pieces:
                worker.host.abandon.remote(self._last_number)
                worker.pieces.clear()
        self._link.send("abandoned", True)

    def _survey(self) -> None:
        # A ray:// client cannot see what is free, so it has a node look.
        is_client = ray.util.client.ray.is_connected()
        nodes = ray.get(self._remote_survey.remote()) if is_client else node.survey()
        living = {one["id"] for one in nodes}
        for worker in [worker for worker in self._workers if worker.node_id not in living]:
            self._lose(worker, Problem("the node has left the cluster"))
        for worker in [worker for worker in self._workers if time.monotonic() > worker.due]:
            self._lose(worker, Problem("its cores were taken"))
        for one in sorted(nodes, key=lambda one: -one["free_cores"]):
            present = [worker for worker in self._workers if worker.node_id == one["id"]]
            cores = min(
                one["free_cores"],
                one["cores"] - sum(worker.cores for worker in present),
                self._jobs - sum(worker.cores for worker in self._workers),
            )
            if cores > 0 and all(worker.ready for worker in present):
                self._hire(one["id"], one["name"], cores)
        if self._workers:
            self._waiting_is_news_at = time.monotonic() + SECONDS_BEFORE_WAITING_IS_NEWS
        elif time.monotonic() > self._waiting_is_news_at:
            self._link.send("notice", "waiting for a free core in the Ray cluster")
            self._waiting_is_news_at = float("inf")

    def _hire(self, node_id: str, name: str, cores: int) -> None:
        host = self._host_class.options(
            num_cpus=cores,
            # Pieces that have been abandoned may still hold their threads for a moment.
            max_concurrency=2 * PIECES_PER_CORE * cores + 1,
            scheduling_strategy=NodeAffinitySchedulingStrategy(node_id, soft=False),
        ).remote()
        worker = Worker(node_id, name, cores, host, time.monotonic() + SECONDS_TO_ARRIVE)
        self._workers.append(worker)
        self._await(host.arrive.remote(), partial(self._on_arrived, worker))
        self._await(host.start.remote(self._cargo, cores), partial(self._on_started, worker))

    def _await(self, call: Any, handle: Callable[[Reply], None]) -> None:
        def post(done: Future[Reply]) -> None:
            error = done.exception()
            cause = " ".join(str(error).split())
            reply = Reply(problem=Problem("Ray lost the worker", cause)) if error else done.result()
            self._events.put(partial(handle, reply))

        call.future().add_done_callback(post)

    def _on_arrived(self, worker: Worker, _: Reply) -> None:
        worker.due = float("inf")

    def _on_started(self, worker: Worker, reply: Reply) -> None:
        if worker not in self._workers:
            return
        problem = reply.problem
        if problem is None:
            worker.ready = True
            self._failed_starts[worker.node_id] = 0
            return
        self._failed_starts[worker.node_id] += 1
        if problem.bad_input or self._failed_starts[worker.node_id] >= MOST_FAILED_STARTS:
            raise Problem(
                f"on node {worker.node_name}: {problem.message}", problem.details, problem.bad_input
            )
        self._lose(worker, problem)

    def _hand_out(self) -> None:
        ready = [worker for worker in self._workers if worker.ready]
        cores = sum(worker.cores for worker in ready)
        while piece := self._backlog.peek():
            free = [worker for worker in ready if worker.has_room_for(piece)]
            if not free:
                break
            self._give(min(free, key=lambda one: len(one.pieces) / one.cores), self._backlog.take(cores))
        appetite = (PIECES_PER_CORE + 1) * cores * self._backlog.piece_size()
        if appetite not in (0, self._appetite):
            self._appetite = appetite
            self._link.send("appetite", appetite)

    def _give(self, worker: Worker, piece: Piece) -> None:
        number = self._last_number = self._last_number + 1
        worker.pieces[number] = piece
        line = json.dumps({"piece": {"number": number, "site": piece.site, "fixtures": piece.fixtures}})
        self._await(worker.host.play.remote(number, line), partial(self._on_played, worker, number))

    def _on_played(self, worker: Worker, number: int, reply: Reply) -> None:
        if number not in worker.pieces:
            return
        if reply.problem and not reply.problem.bad_input:
            self._lose(worker, reply.problem)
            return
        del worker.pieces[number]
        self._link.send_outcomes(reply.outcomes)
        if reply.problem:
            self._link.send("unplayable", vars(reply.problem))
        else:
            self._backlog.record_pace(reply.seconds / len(reply.outcomes))

    def _lose(self, worker: Worker, problem: Problem) -> None:
        """If the node lives, the next survey starts another worker there."""
        self._workers.remove(worker)
        ray.kill(worker.host)
        cause = f"on node {worker.node_name}, {problem.message}"
        if worker.pieces:
            self._link.send("notice", f"{cause}; its matches will be played again")
        while worker.pieces:
            _, piece = worker.pieces.popitem()
            if piece.losses + 1 < MOST_LOSSES:
                self._backlog.put_back(piece)
                continue
            [fixture] = piece.fixtures
            teams = " against ".join(team["name"] or team["agent"] for team in fixture["teams"])
            message = f"the match of {teams} with seed {fixture['seed']} failed {MOST_LOSSES} times; {cause}"
            self._link.send("unplayable", vars(Problem(message, problem.details)))
