"""The application for any WSGI server. Loading it readies the database and the static files."""

import os

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application

from batak_site.static_files import collect
from matches.management.database import data_folder, upgrade

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "batak_site.settings")
os.environ["_BATAK_COLLECTED_STATIC"] = "1"
# Requests already run side by side; more threads under each would only compete.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

django.setup()
try:
    upgrade()
    with data_folder():
        collect()
except CommandError as error:
    raise SystemExit(str(error)) from None
try:
    settings.SECRET_KEY  # noqa: B018 (Django refuses to hand out an empty one)
except ImproperlyConfigured:
    raise SystemExit(f"Cannot write to {settings.DATA_DIR / 'secret-key'}.") from None

application = get_wsgi_application()
