"""Whether a move could be saved right now. Only a write can tell, so one is tried now and then."""

import logging
import math
import secrets
from threading import Lock
from time import monotonic

from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.utils import timezone

from matches.models import Match

from .outages import Outage, disk_is_full, outage_behind

logger = logging.getLogger(__name__)

# In seconds: how long a test write's outcome is reused.
TRUSTED_FOR = 5
_LOGGED_EVERY = 60
# About what a move writes: a smaller row might still fit where moves no longer do.
_TRIAL_BYTES = 48_000


class HealthMonitor:
    """What this process knows of the database."""

    def __init__(self) -> None:
        self._outage: Outage | None = None
        self._trusted_until = -math.inf
        self._quiet_until: dict[Outage, float] = {}
        self._trying = Lock()

    def check(self) -> Outage | None:
        if disk_is_full():
            return Outage.FULL
        try:
            Match.objects.exists()
            self._try_writing_if_due()
        except DatabaseError as error:
            self.note(outage_behind(error) or Outage.UNREACHABLE, error)
        return self._outage

    def note(self, outage: Outage, error: BaseException) -> None:
        """Pages keep retrying, so the log gets a line a minute."""
        now = monotonic()
        self._outage, self._trusted_until = outage, now + TRUSTED_FOR
        if now >= self._quiet_until.get(outage, now):
            self._quiet_until[outage] = now + _LOGGED_EVERY
            logger.error("Nothing can be saved (%s): %s", outage, str(error).partition("\n")[0])
        if outage is Outage.READ_ONLY and not connection.in_atomic_block:
            # It would stay read-only after the host has mended the cause.
            connection.close()

    def _try_writing_if_due(self) -> None:
        # On a locked database one request waits, and not all of them.
        if monotonic() >= self._trusted_until and self._trying.acquire(blocking=False):
            try:
                _write_and_delete()
                self._outage, self._trusted_until = None, monotonic() + TRUSTED_FOR
            finally:
                self._trying.release()


def _write_and_delete() -> None:
    """An expired login, which means nothing to anyone. Random, so that it cannot be compressed."""
    trial = Session("health", secrets.token_urlsafe(_TRIAL_BYTES), timezone.now())
    with transaction.atomic():
        Session.objects.bulk_create([trial], ignore_conflicts=True)
    trial.delete()


monitor = HealthMonitor()
