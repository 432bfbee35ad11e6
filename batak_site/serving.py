"""`batak` as a server: a process for each core answers, and this one hands out the due work."""

import signal
import socket
import sys
from typing import Any

import uvicorn
from django.conf import settings
from uvicorn.supervisors import Multiprocess

from matches.core.lanes import end_workers

from .connections import Connection, most_connections
from .startup import dispatcher


def uvicorn_config(application: Any = "batak_site.asgi:application") -> uvicorn.Config:
    return uvicorn.Config(
        application,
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
        timeout_worker_healthcheck=60,
    )


def run(listener: socket.socket) -> None:
    most_connections()
    config, work = uvicorn_config(), dispatcher()
    try:
        if settings.PROCESSES > 1:
            Multiprocess(config, [listener]).run()
        else:
            # uvicorn finishes the requests in hand, and then passes the signal on.
            signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
            uvicorn.Server(config).run([listener])
    finally:
        work.stop()
        end_workers()
