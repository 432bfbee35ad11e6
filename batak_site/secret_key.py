"""The secret key of a site whose host has not chosen one."""

import secrets
from pathlib import Path

from django.core.files import locks


def stored_secret_key(data_dir: Path) -> str:
    """Read the key in the data folder, making both the first time.

    Empty if the folder is not writable: commands that need neither key nor database still
    run, and those that do say what is wrong with the folder.
    """
    path = data_dir / "secret-key"
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with path.open("r+", encoding="ascii", errors="ignore") as file:
            # Several server processes may start at once, and must agree.
            locks.lock(file, locks.LOCK_EX)
            if not (key := file.read().strip()):
                key = secrets.token_urlsafe(50)
                print(key, file=file)
            return key
    except OSError:
        return ""
