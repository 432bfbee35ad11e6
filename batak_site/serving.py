"""`batak` as a server: a process for each core answers, and this one hands out the due work."""

import multiprocessing
import signal
import socket
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import uvicorn
from django.conf import settings
from django.core.management import CommandError

from matches.core.background.workers import end_with_parent, end_workers

from .startup import CANNOT_BOOT, dispatcher, prepare

_OPEN_FILES_WANTED = 10240
# For the database, templates, static files and uploads.
_OPEN_FILES_SET_ASIDE = 64
# In seconds. While a thread works on a large file, the others get the GIL this soon.
_SWITCH_INTERVAL = 0.001


def new_server() -> uvicorn.Server:
    from .asgi import Application  # Not above: it needs the models.

    connections = _most_connections()
    config = uvicorn.Config(
        # A third of the connections stay free for taps.
        Application(connections * 2 // 3, is_stopping=lambda: server.should_exit),
        # On Windows, uvicorn shares a socket among processes only if it is told of them.
        workers=settings.PROCESSES,
        # Unlike httptools, it limits the size of a request's headers.
        http="h11",
        ws="none",
        lifespan="off",
        interface="asgi3",
        # The settings decide on logging, and on whether to believe a proxy.
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=connections,
        timeout_keep_alive=60,
        timeout_graceful_shutdown=5,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    return server


def _most_connections() -> int:
    """Raises the limit on open files first: macOS starts a program with 256."""
    if sys.platform == "win32":
        return 500  # It can watch only 512 sockets.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES_WANTED)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        soft = wanted
    return max(soft - _OPEN_FILES_SET_ASIDE, 8)


def run(listener: socket.socket) -> None:
    _exit_on_signals()
    work = dispatcher()
    try:
        if settings.PROCESSES > 1:
            _supervise(listener)
        else:
            _serve(listener)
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
    process = multiprocessing.get_context("spawn").Process(target=_serve_as_child, args=[listener])
    process.start()
    return process


def _serve_as_child(listener: socket.socket) -> None:
    end_with_parent()
    _exit_on_signals()
    with suppress(KeyboardInterrupt):
        try:
            prepare()
        except Exception:
            traceback.print_exc()
            sys.exit(CANNOT_BOOT)
        _serve(listener)


def _serve(listener: socket.socket) -> None:
    sys.setswitchinterval(_SWITCH_INTERVAL)
    new_server().run([listener])
