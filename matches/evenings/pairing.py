"""A short code that stands for an evening's link, since a remote control cannot type the link.

Codes are derived from the link and the time, so nothing is stored, and replacing a link ends
its code.
"""

from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from matches.models import Link

CODE_LENGTH = 9
# A code works in its own period and in the next.
_PERIOD = timedelta(minutes=30)


def pairing_code(link: Link) -> str:
    return _code(link.token, _current_period())


def token_for_code(code: str) -> str | None:
    """The token of the link that the code stands for, if its evening is under way."""
    now = _current_period()
    links = Link.objects.filter(evening__isnull=False, evening__ended_at=None)
    for token in links.values_list("token", flat=True):
        if any(constant_time_compare(code, _code(token, period)) for period in (now, now - 1)):
            return token
    return None


def _current_period() -> int:
    return int(timezone.now().timestamp() // _PERIOD.total_seconds())


def _code(token: str, period: int) -> str:
    digest = salted_hmac("evening pairing code", f"{token} {period}", algorithm="sha256")
    return str(int(digest.hexdigest(), 16) % 10**CODE_LENGTH).zfill(CODE_LENGTH)
