"""Worker processes, in pools, so that no kind of work waits for a longer kind."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from threading import Lock, Thread
from typing import Any, TypeVar

import django
from django.conf import settings

T = TypeVar("T")

_OBJECTS_BETWEEN_COLLECTIONS = 20_000


@dataclass(eq=False)
class WorkerPool:
    """A pool of processes, which start when they are first needed."""

    # The `nice` value of its processes.
    niceness: int
    # Its size as a fraction of `settings.PROCESSES`, and the least that it may be.
    share: float
    min_size: int = 1
    # Such a process may use models. It ends after each call, which gives its memory back.
    uses_database: bool = False
    _pool: ProcessPoolExecutor | None = field(default=None, init=False)
    _lock: Lock = field(default_factory=Lock, init=False)

    @property
    def size(self) -> int:
        return max(self.min_size, int(settings.PROCESSES * self.share))

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call it in a worker, and wait. The function and its arguments are pickled."""
        if not settings.WORKERS:
            return function(*arguments)
        with self._lock:
            pool = self._pool = self._pool or ProcessPoolExecutor(
                self.size,
                multiprocessing.get_context("spawn"),
                initializer=_init_worker,
                initargs=(self.niceness, self.uses_database),
                max_tasks_per_child=1 if self.uses_database else None,
            )
        try:
            return pool.submit(function, *arguments).result()
        except BrokenProcessPool:
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            raise


# Bots and hints: a person is waiting.
PLAYERS = WorkerPool(niceness=3, share=1)
REVIEWS = WorkerPool(niceness=15, share=0.5)
# Nearly normal priority: it holds the database's write lock, which requests wait for.
FILES = WorkerPool(niceness=3, share=0, uses_database=True)


def end_workers() -> None:
    """Kill the worker processes. Their unfinished work is still due at the next start."""
    for process in multiprocessing.active_children():
        process.kill()


def end_with_parent() -> None:
    """Exit this process when its parent ends, even if the parent is killed."""

    def wait_and_end(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    if parent := multiprocessing.parent_process():
        Thread(target=wait_and_end, args=[parent], daemon=True).start()


def tune_gc() -> None:
    """Collect garbage less often: long reads make many objects and no cycles. Call after setup."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _init_worker(niceness: int, uses_database: bool) -> None:
    end_with_parent()
    # Ctrl+C reaches every process of the terminal, and only the server should handle it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    if uses_database:
        django.setup()
        tune_gc()
