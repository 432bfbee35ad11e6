"""Telling every process that a topic has news. A notice says nothing more: listeners look."""

import logging
from collections.abc import Callable, Iterator
from threading import Event, Thread
from typing import ClassVar
from uuid import UUID

from django.db import Error as DatabaseError
from django.db import connection

from matches.models import Access, Device, Member, Notebook, Notification

logger = logging.getLogger(__name__)

# Heard after a break in listening, when anything may have changed.
EVERYTHING = "*"
# In seconds.
_SQLITE_INTERVAL = 0.015
_POSTGRESQL_WAIT = 0.25
_RETRY_AFTER = 1


def match_topic(match_id: UUID) -> str:
    return f"match:{match_id}"


def evening_topic(evening_id: UUID) -> str:
    """Told along with the topic of any of its matches."""
    return f"evening:{evening_id}"


def notebook_topic(notebook_id: int) -> str:
    """What only one notebook's pages may notice, such as the loss of a right."""
    return f"notebook:{notebook_id}"


def publish(*topics: str) -> None:
    """Within a transaction, it is heard if and when that commits."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_notify('batak', %s)", [" ".join(topics)])
        else:
            cursor.execute(
                "INSERT INTO matches_notification (topics) VALUES (%s)", [" ".join(topics)]
            )


def clear_old_notifications() -> None:
    """A listener that is further behind than what is kept hears `EVERYTHING`."""
    for oldest_kept in Notification.objects.order_by("-pk").values_list("pk", flat=True)[1000:1001]:
        Notification.objects.filter(pk__lt=oldest_kept).delete()


class Subscriber(Thread):
    """Calls `callback` with the topics of each notice."""

    # Those of this process that have lost the database, and not yet got it back.
    disconnected: ClassVar[set["Subscriber"]] = set()

    def __init__(self, callback: Callable[[list[str]], None]) -> None:
        super().__init__(name="listener", daemon=True)
        self._callback, self._stopping = callback, Event()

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
        # Past the ORM, which would cost thirty times as much as the query.
        execute = connection.connection.execute
        (last,) = execute("SELECT coalesce(max(id), 0) FROM matches_notification").fetchone()
        yield EVERYTHING
        while not self._stopping.wait(_SQLITE_INTERVAL):
            query = "SELECT id, topics FROM matches_notification WHERE id >= ? ORDER BY id"
            rows = execute(query, [last]).fetchall()
            if last and not (rows and rows[0][0] == last):
                return  # Cleared away, or the database was restored.
            for number, topics in rows:
                if number > last:
                    last = number
                    yield topics


def publish_lost_access(
    instance: Access | Device | Member | Notebook, origin: object, **_signal: object
) -> None:
    """However such a row is deleted, streams that rest on it look again, and end."""
    owner = _owner(instance)
    # A member or a notebook speaks once for the thousands of rights that go with it.
    if instance is origin or not isinstance(origin, Member | Notebook) or _owner(origin) != owner:
        publish(notebook_topic(owner))


def _owner(row: Access | Device | Member | Notebook) -> int:
    return row.pk if isinstance(row, Notebook) else row.notebook_id
