import os
import tempfile
from pathlib import Path

os.environ["BATAK_DATA_DIR"] = tempfile.mkdtemp(prefix="batak-tests-")

from batak_site.settings import *  # noqa: F403
from batak_site.settings import DATABASES

# A file, so that the threads of a live server each get a connection of their own.
DATABASES["default"]["TEST"] = {"NAME": Path(os.environ["BATAK_DATA_DIR"]) / "test.sqlite3"}
