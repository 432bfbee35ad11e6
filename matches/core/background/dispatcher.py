"""Work that no request waits for. What is due follows from stored state, so a crash loses none."""

import logging
import time
import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, close_old_connections, connection

from matches.core.live.notifications import EVERYTHING, Subscriber

from .checkpoints import Checkpointer
from .workers import WorkerPool

logger = logging.getLogger(__name__)

# In seconds. Every kind of work is looked for this often, even without a notification.
SWEEP_EVERY = 30
# Longer than for pages: a table shows a bot's card only after a pause anyway.
_POLL_EVERY = 0.05
# The pause after a failure doubles each time, from the first to the longest.
_FIRST_BACKOFF, _MAX_BACKOFF = 1, 16
_LOCKED_JOB_DELAY = 1
_ADVISORY_LOCKS = 358
# After so many failures in a row, a job is given up.
MOST_FAILURES = 4


def work_topic(name: str) -> str:
    """The topic to publish in the transaction that makes work of this kind due."""
    return f"work:{name}"


@dataclass(frozen=True)
class Work:
    """A kind of work. `matches/work.py` lists them all.

    `due` names the jobs that wait, most urgent first. `step` takes one of them further: it loads,
    computes in `pool.run`, and saves unless what it loaded is outdated. It is called for as
    long as the job is due, and never for one job twice at once. `give_up` is for a job whose steps
    keep failing: it stores that the job is no longer due, and lets its pages say so.
    """

    name: str
    pool: WorkerPool
    due: Callable[[], Iterable[Hashable]]
    step: Callable[[Any], None]
    give_up: Callable[[Any], None]
    # In seconds: how often to look for jobs that the clock makes due, with no topic published.
    poll_every: float | None = None


def finish_due_work(kinds: Sequence[Work]) -> None:
    """Run steps in this thread until nothing is due. For tests and benchmarks."""
    while jobs := [(work, job) for work in kinds for job in work.due()]:
        for work, job in jobs:
            work.step(job)


class Dispatcher(Thread):
    """Hands due work to the worker pools. A file lock lets one run for each data folder."""

    def __init__(self, kinds: Sequence[Work], cleanups: Sequence[Callable[[], None]]) -> None:
        super().__init__(name="dispatcher", daemon=True)
        self._kinds, self._cleanups = kinds, cleanups
        self._threads = {work.pool: ThreadPoolExecutor(work.pool.size) for work in kinds}
        self._topics: SimpleQueue[str] = SimpleQueue()
        self._running: set[tuple[Work, Hashable]] = set()
        self._retry_at: dict[tuple[Work, Hashable], float] = {}
        self._failures: Counter[tuple[Work, Hashable]] = Counter()
        self._is_stopping = False

    def stop(self) -> None:
        """Starts no more steps. `join` waits for those that are running."""
        self._is_stopping = True
        self._topics.put(EVERYTHING)

    def run(self) -> None:
        with (settings.DATA_DIR / "dispatcher.lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            subscriber, checkpointer = Subscriber(self._callback, _POLL_EVERY), Checkpointer()
            subscriber.start()
            checkpointer.start()
            self._dispatch()
            subscriber.stop()
            checkpointer.stop()
            for threads in self._threads.values():
                threads.shutdown()
            connection.close()

    def _callback(self, topics: list[str]) -> None:
        for topic in topics:
            if topic == EVERYTHING or topic.startswith(work_topic("")):
                self._topics.put(topic)

    def _dispatch(self) -> None:
        sweep_at = time.monotonic() + SWEEP_EVERY
        poll_at = {work: 0.0 for work in self._kinds if work.poll_every}
        while True:
            deadlines = [sweep_at, *poll_at.values(), *self._retry_at.copy().values()]
            topics = self._wait_for_topics(min(deadlines))
            if self._is_stopping:
                return
            now = time.monotonic()
            for (work, job), until in self._retry_at.copy().items():
                if until <= now:
                    del self._retry_at[work, job]
                    topics.add(work_topic(work.name))
            for work, at in poll_at.items():
                if at <= now and work.poll_every:
                    poll_at[work] = now + work.poll_every
                    topics.add(work_topic(work.name))
            try:
                if now >= sweep_at:
                    sweep_at = now + SWEEP_EVERY
                    topics.add(EVERYTHING)
                    Thread(target=self._run_cleanups, name="cleanups", daemon=True).start()
                # A pool with a free worker may have jobs of any of its kinds.
                notified = [w for w in self._kinds if topics & {EVERYTHING, work_topic(w.name)}]
                for work in self._kinds:
                    if any(work.pool is each.pool for each in notified):
                        self._start_due_jobs(work)
            except Exception as error:
                # Nothing may end this thread: no bot would move again.
                is_ours = not isinstance(error, DatabaseError)
                logger.error("Cannot look for due work: %s", error, exc_info=is_ours)
                connection.close()

    def _wait_for_topics(self, deadline: float) -> set[str]:
        try:
            topics = {self._topics.get(timeout=max(0, deadline - time.monotonic()))}
        except Empty:
            return set()
        while not self._topics.empty():
            topics.add(self._topics.get())
        return topics

    def _start_due_jobs(self, work: Work) -> None:
        busy = Counter(each.pool for each, _job in self._running.copy())[work.pool]
        if free_workers := work.pool.size - busy:
            taken = self._running | self._retry_at.keys()
            for job in [job for job in work.due() if (work, job) not in taken][:free_workers]:
                self._running.add((work, job))
                self._threads[work.pool].submit(self._take_step, work, job)

    def _take_step(self, work: Work, job: Hashable) -> None:
        try:
            with _advisory_lock(f"{work.name} {job}") as is_ours:
                if is_ours:
                    self._step_or_give_up(work, job)
                else:
                    self._retry_at[work, job] = time.monotonic() + _LOCKED_JOB_DELAY
            del self._failures[work, job]
        except Exception:
            self._failures[work, job] += 1
            failures = self._failures[work, job]
            if failures == 1 and not self._is_stopping:
                logger.exception("The work %r failed for %s, and will be retried.", work.name, job)
            pause = min(_FIRST_BACKOFF * 2 ** (failures - 1), _MAX_BACKOFF)
            self._retry_at[work, job] = time.monotonic() + pause
        finally:
            close_old_connections()
            self._running.discard((work, job))
            self._topics.put(work_topic(work.name))

    def _step_or_give_up(self, work: Work, job: Hashable) -> None:
        try:
            work.step(job)
        except (OperationalError, InterfaceError):
            raise  # The database is busy, full or away, which is not the job's fault.
        except Exception as error:
            if self._is_stopping or self._failures[work, job] + 1 < MOST_FAILURES:
                raise
            work.give_up(job)
            logger.error(
                "The work %r keeps failing for %s, and is given up: %r", work.name, job, error
            )

    def _run_cleanups(self) -> None:
        for cleanup in self._cleanups:
            try:
                cleanup()
            except DatabaseError as error:
                logger.error("Cannot tidy up: %s", error)
        connection.close()


@contextmanager
def _advisory_lock(job: str) -> Iterator[bool]:
    """Yield whether this process may run the job: machines may share one PostgreSQL.

    A crash releases the lock.
    """
    if connection.vendor != "postgresql":
        yield True
        return
    key = [_ADVISORY_LOCKS, zlib.crc32(job.encode()) >> 1]
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s, %s)", key)
        (is_ours,) = cursor.fetchone()
        try:
            yield is_ours
        finally:
            if is_ours:
                cursor.execute("SELECT pg_advisory_unlock(%s, %s)", key)
