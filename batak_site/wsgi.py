"""The application for any WSGI server. Loading it readies the database and the static files."""

import gc
import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from batak_site.environment import SettingError
from batak_site.static_files import collect
from matches.management.database import data_folder, upgrade

# After any other exit code, gunicorn would start the worker again for ever.
_CANNOT_BOOT = 3


def _prepare() -> None:
    django.setup()
    upgrade()
    with data_folder():
        collect()
    try:
        settings.SECRET_KEY  # noqa: B018 (Django refuses to hand out an empty one)
    except ImproperlyConfigured:
        raise CommandError(f"Cannot write to {settings.DATA_DIR / 'secret-key'}.") from None


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "batak_site.settings")
os.environ["_BATAK_COLLECTED_STATIC"] = "1"
# Requests already run side by side; more threads under each would only compete.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

try:
    _prepare()
except (CommandError, SettingError) as error:
    print(error, file=sys.stderr)
    sys.exit(_CANNOT_BOOT)

application = get_wsgi_application()
# Load the views now rather than in the first request, and spare the collector all that stays.
reverse("home")
gc.freeze()
