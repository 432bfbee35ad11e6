"""`batak` as a server: a process for each core answers, and this one hands out the due work."""

import multiprocessing
import signal
import socket
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError

from matches.core.lanes import end_with_parent, end_workers

from .connections import Connection, most_connections
from .startup import CANNOT_BOOT, dispatcher


def uvicorn_config(application: Any = "batak_site.asgi:application") -> uvicorn.Config:
    return uvicorn.Config(
        application,
        # On Windows, uvicorn shares a socket among processes only if it is told of them.
        workers=settings.PROCESSES,
        http=Connection,
        ws="none",
        lifespan="off",
        interface="asgi3",
        # The settings decide on logging, and on whether to believe a proxy.
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=5,
    )


def run(listener: socket.socket) -> None:
    most_connections()
    _exit_on_signals()
    work = dispatcher()
    try:
        if settings.PROCESSES > 1:
            _supervise(listener)
        else:
            uvicorn.Server(uvicorn_config()).run([listener])
    finally:
        work.stop()
        end_workers()


def _exit_on_signals() -> None:
    # uvicorn finishes the requests in hand, and then passes the signal on.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # A closed terminal sends SIGHUP, which `nohup` asks us to ignore.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _supervise(listener: socket.socket) -> None:
    """Replace each process that dies, and fail if one cannot start.

    uvicorn's own supervisor outlives its terminal, and reports a failed start as success.
    """
    processes = [_start_process(listener) for _ in range(settings.PROCESSES)]
    try:
        while True:
            ended = wait([process.sentinel for process in processes])
            for index, process in enumerate(processes):
                if process.sentinel in ended:
                    process.join()
                    if process.exitcode == CANNOT_BOOT:
                        raise CommandError("A server process could not start, so Batak stops.")
                    processes[index] = _start_process(listener)
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.join()


def _start_process(listener: socket.socket) -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=[listener])
    process.start()
    return process


def _serve(listener: socket.socket) -> None:
    end_with_parent()
    _exit_on_signals()
    server = uvicorn.Server(uvicorn_config())
    try:
        with suppress(KeyboardInterrupt):
            server.run([listener])
    except Exception:
        if server.started:
            raise
        traceback.print_exc()
        sys.exit(CANNOT_BOOT)
