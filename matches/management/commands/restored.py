from typing import Any

from django.core.management import BaseCommand
from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone

from matches.core.live.notifications import EVERYTHING, publish
from matches.management.database import upgrade
from matches.models import Match


class Command(BaseCommand):
    help = "Run this after pg_restore, or after copying a database back by hand."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade()
        # Phones may hold versions that the backup never reached. No match is written once a
        # millisecond, so the clock is ahead of them all.
        now = int(timezone.now().timestamp() * 1000)
        Match.objects.update(version=Greatest(F("version") + 1, now))
        publish(EVERYTHING)
