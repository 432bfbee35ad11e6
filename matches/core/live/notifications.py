"""Publish and subscribe, between processes. A notification names topics, and carries no data."""

import logging
from collections.abc import Callable, Iterator
from threading import Event, Thread
from typing import ClassVar
from uuid import UUID

from django.db import Error as DatabaseError
from django.db import connection

from matches.models import Access, Device, Member, Notebook, Notification

logger = logging.getLogger(__name__)

# Sent to subscribers after a break in listening, when anything may have changed.
EVERYTHING = "*"
# In seconds.
_POSTGRESQL_WAIT = 0.25
_RETRY_AFTER = 1


def match_topic(match_id: UUID) -> str:
    return f"match:{match_id}"


def evening_topic(evening_id: UUID) -> str:
    """Published along with the topic of any of its matches."""
    return f"evening:{evening_id}"


def rounds_topic(evening_id: UUID) -> str:
    """For an evening's rounds, people and corrections. Unlike its topic, not for every deal."""
    return f"rounds:{evening_id}"


def results_topic(evening_id: UUID) -> str:
    """Published when one of an evening's matches ends."""
    return f"results:{evening_id}"


def notebook_topic(notebook_id: int) -> str:
    """For changes that concern only one notebook's pages, such as the loss of a right."""
    return f"notebook:{notebook_id}"


def publish(*topics: str) -> None:
    """Within a transaction, subscribers get it if and when that commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify('batak', %s)", [" ".join(topics)])
    else:
        Notification.objects.create(topics=" ".join(topics))


def clear_old_notifications() -> None:
    """A subscriber that is further behind than what is kept gets `EVERYTHING`."""
    for oldest_kept in Notification.objects.order_by("-pk").values_list("pk", flat=True)[1000:1001]:
        Notification.objects.filter(pk__lt=oldest_kept).delete()


class Subscriber(Thread):
    """Calls `callback` with the topics of each notification.

    On SQLite it looks for them every `interval` seconds.
    """

    # Those of this process that have lost the database, and not yet got it back.
    disconnected: ClassVar[set["Subscriber"]] = set()

    def __init__(self, callback: Callable[[list[str]], None], interval: float = 0.015) -> None:
        super().__init__(name="subscriber", daemon=True)
        self._callback, self._interval, self._stopping = callback, interval, Event()

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def run(self) -> None:
        notifications = self._notified if connection.vendor == "postgresql" else self._polled
        while not self._stopping.is_set():
            try:
                with connection.wrap_database_errors:
                    connection.ensure_connection()
                    for topics in notifications():
                        self.disconnected.discard(self)
                        self._callback(topics.split())
            except DatabaseError as error:
                if self not in self.disconnected:
                    logger.error("Pages hear no news until the database answers: %s", error)
                self.disconnected.add(self)
                self._stopping.wait(_RETRY_AFTER)
            finally:
                connection.close()
        self.disconnected.discard(self)

    def _notified(self) -> Iterator[str]:
        connection.connection.execute("LISTEN batak")
        yield EVERYTHING
        while not self._stopping.is_set():
            for notification in connection.connection.notifies(timeout=_POSTGRESQL_WAIT):
                yield notification.payload

    def _polled(self) -> Iterator[str]:
        log = Notification.objects.values_list("pk", "topics")
        data_version = _data_version()
        last, _topics = log.last() or (0, "")
        yield EVERYTHING
        while not self._stopping.wait(self._interval):
            before, data_version = data_version, _data_version()
            if data_version == before:
                continue
            rows = sorted(log.filter(pk__gte=last))
            if last and not (rows and rows[0][0] == last):
                return  # Cleared away, or the database was restored.
            for number, topics in rows:
                if number > last:
                    last = number
                    yield topics


def _data_version() -> int:
    """Changes when another SQLite connection commits. Asking costs far less than a query."""
    return int(connection.connection.execute("PRAGMA data_version").fetchone()[0])


def publish_lost_access(
    instance: Access | Device | Member | Notebook, origin: object, **_signal: object
) -> None:
    """However such a row is deleted, the streams that need it check their access again."""
    owner = _owner(instance)
    # Deleting a notebook publishes once, not for each row that goes with it.
    if instance is origin or not isinstance(origin, Notebook) or _owner(origin) != owner:
        publish(notebook_topic(owner))


def _owner(row: Access | Device | Member | Notebook) -> int:
    return row.pk if isinstance(row, Notebook) else row.notebook_id
