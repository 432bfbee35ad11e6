"""The server of `batak`, in a thread of the tests, so that it has their settings and seeds."""

import socket
from contextlib import contextmanager
from threading import Barrier, Thread
from types import SimpleNamespace

from django.db import connections

from batak_site.asgi import THREADS, UPDATE_THREADS
from batak_site.serving import new_server
from matches.core.background.dispatcher import Dispatcher
from matches.work import KINDS


@contextmanager
def running_site():
    server, dispatcher = new_server(), Dispatcher(KINDS, cleanups=())
    app = server.config.app
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        dispatcher.start()
        try:
            yield SimpleNamespace(
                url=f"http://localhost:{port}",
                port=port,
                streams=app.streams,
                updates=app.updates.executor,
            )
        finally:
            dispatcher.stop()
            server.should_exit = True
            thread.join()
            dispatcher.join()
    if app.streams.subscriber:
        app.streams.subscriber.stop()
    for pool in (app.pages, app.writes, app.updates, app.files):
        _close_connections(pool.executor, UPDATE_THREADS if pool is app.updates else THREADS)


def _close_connections(threads, count):
    each_thread_once = Barrier(count)
    for _ in range(count):
        threads.submit(lambda: (each_thread_once.wait(), connections.close_all()))
    threads.shutdown()
