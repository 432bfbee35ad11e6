"""The real settings, with a throwaway data folder and none of the caller's configuration.

The tests run on PostgreSQL if BATAK_TEST_DATABASE_URL names a server.
"""

import atexit
import os
import shutil
import tempfile

_FOR_TESTS = ("BATAK_CHROMIUM", "BATAK_TEST_DATABASE_URL")
for _name in [name for name in os.environ if name.startswith("BATAK_") and name not in _FOR_TESTS]:
    del os.environ[_name]
os.environ["DATABASE_URL"] = os.environ.get("BATAK_TEST_DATABASE_URL", "")
# Each process of a server takes a second to start. Tests of several ask for them.
os.environ["BATAK_PROCESSES"] = "1"
os.environ["BATAK_DATA_DIR"] = tempfile.mkdtemp(prefix="batak-tests-")
atexit.register(shutil.rmtree, os.environ["BATAK_DATA_DIR"], ignore_errors=True)

from batak_site.settings import *  # noqa: E402, F403
from batak_site.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # The usual file, so that a live server's threads and other server processes can open it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

WORKERS = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
