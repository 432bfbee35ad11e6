"""What every server does before its first request."""

import os
import sys
from functools import cache
from typing import TYPE_CHECKING

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.core.signals import request_started
from django.urls import reverse

from batak_site.environment import SettingError
from batak_site.static_files import collect
from matches.core.background.workers import tune_gc
from matches.management.database import data_folder, upgrade

if TYPE_CHECKING:
    from matches.core.background.dispatcher import Dispatcher

# After any other exit code, gunicorn and `batak` would start the process again for ever.
CANNOT_BOOT = 3


@cache
def prepare() -> None:
    """Ready the database and the static files."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "batak_site.settings")
    os.environ["_BATAK_COLLECTED_STATIC"] = "1"
    # Processes already run side by side; more threads under each would only compete.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        django.setup(set_prefix=False)
        upgrade()
        with data_folder():
            collect()
        _check_secret_key()
    except (CommandError, SettingError) as error:
        print(error, file=sys.stderr)
        sys.exit(CANNOT_BOOT)
    # Not now, because gunicorn may yet fork this process, and threads do not survive that.
    request_started.connect(dispatch_from_now_on)
    # Load the views now rather than in the first request.
    reverse("home")
    tune_gc()


@cache
def dispatcher() -> "Dispatcher":
    """This process's, started. It waits its turn while another process dispatches."""
    from matches.core.background.dispatcher import Dispatcher
    from matches.management.daily_backups import DailyBackup
    from matches.work import CLEANUPS, KINDS

    started = Dispatcher(KINDS, (*CLEANUPS, DailyBackup()))
    started.start()
    return started


def dispatch_from_now_on(**_signal: object) -> None:
    if request_started.disconnect(dispatch_from_now_on):
        dispatcher()


def _check_secret_key() -> None:
    try:
        settings.SECRET_KEY  # noqa: B018 (Django refuses to hand out an empty one)
    except ImproperlyConfigured:
        raise CommandError(f"Cannot write to {settings.DATA_DIR / 'secret-key'}.") from None
