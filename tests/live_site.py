"""The server of `batak`, in a thread of the tests, so that it has their settings and seeds."""

import socket
from contextlib import contextmanager
from threading import Barrier, Thread
from types import SimpleNamespace

import uvicorn
from django.db import connections

from batak_site.handler import THREADS, Handler
from batak_site.serving import uvicorn_config
from matches.core.work import Dispatcher
from matches.work import KINDS


@contextmanager
def running_site():
    handler, dispatcher = Handler(most_streams=100), Dispatcher(KINDS, chores=())
    server = uvicorn.Server(uvicorn_config(handler))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        dispatcher.start()
        try:
            yield SimpleNamespace(url=f"http://localhost:{port}", port=port, handler=handler)
        finally:
            dispatcher.stop()
            server.should_exit = True
            thread.join()
            dispatcher.join()
    if handler.streams.listener:
        handler.streams.listener.stop()
    _close_connections(handler.readers)
    _close_connections(handler.writers)


def _close_connections(threads):
    each_thread_once = Barrier(THREADS)
    for _ in range(THREADS):
        threads.submit(lambda: (each_thread_once.wait(), connections.close_all()))
    threads.shutdown()
