"""Logging that never shows a secret link, whoever writes the line."""

import logging
import logging.config
import re
import traceback
from contextlib import suppress
from typing import Any

# Every secret link lies under /l/. In a query string its slashes may be percent-encoded.
_SECRET = re.compile(r"((?:/|%(?:25)?2F)l(?:/|%(?:25)?2F)|\bnext=)[^\s\"']+", re.IGNORECASE)


def redact(text: str) -> str:
    return _SECRET.sub(r"\1[hidden]", text)


class RedactedRecord(logging.LogRecord):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A message that cannot be formatted is for the handler to report.
        with suppress(TypeError, ValueError, KeyError):
            message = self.getMessage()
            if _SECRET.search(message):
                self.msg, self.args = redact(message), ()
        if self.name.startswith("django.security"):
            # A refused request is no fault of ours, and one line says it all.
            self.exc_info = None
        if self.exc_info:
            self.exc_text = redact("".join(traceback.format_exception(*self.exc_info)).rstrip())


def configure(config: dict[str, Any]) -> None:
    """A record factory, unlike a filter, also reaches the server's own loggers."""
    logging.setLogRecordFactory(RedactedRecord)
    logging.config.dictConfig(config)
