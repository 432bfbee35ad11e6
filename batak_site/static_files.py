"""Static files under hashed names, compressed ahead of time."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Some of these mention modules that are not there, which hashing would refuse.
_UNUSED = ["django_htmx/*-4*.js", "django_htmx/ext/hx-[!s]*", "django_htmx/ext/hx-sse-2.js"]


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def compress_files(self, paths: Iterable[str]) -> Any:
        """Only what players load. Brotli would take seconds for the rest, at every upgrade."""
        linked = set(self.hashed_files.values())
        return super().compress_files(
            [path for path in paths if path in linked and not path.startswith("admin/")]
        )


def collect() -> None:
    """Collect the files unless that is done. Older ones stay, for pages that are still open."""
    stamp = Path(settings.STATIC_ROOT).with_name("static.stamp")
    manifest = Path(settings.STATIC_ROOT) / HashedStorage.manifest_name
    sources = _digest_of_sources()
    if not (manifest.exists() and stamp.exists() and stamp.read_bytes() == sources):
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED)
        stamp.write_bytes(sources)


def _digest_of_sources() -> bytes:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in finder.list(_UNUSED):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.digest()
