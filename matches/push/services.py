"""The push services, and posting to them. Worker processes import this, so it uses no models."""

import json
import logging
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

# The only origins that the server posts to.
SERVICES = {
    "Apple": r"https://([a-z0-9-]+\.)+push\.apple\.com",
    "Google": r"https://(fcm|android)\.googleapis\.com",
    "Microsoft": r"https://([a-z0-9-]+\.)+notify\.windows\.com",
    "Mozilla": r"https://updates\.push\.services\.mozilla\.com",
}


class Sender(NamedTuple):
    private_key: str
    contact: str
    # In seconds.
    timeout: float


class Push(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str
    # A later push with the same topic replaces one that has not been delivered.
    topic: str
    ttl: int
    payload: Mapping[str, object]


class Answer(NamedTuple):
    """Holds nothing of the endpoint, so it may be logged."""

    # Null if the service did not answer. `error` then names the exception's class.
    status: int | None
    retry_after: str = ""
    error: str = ""


def service_of(endpoint: str) -> str | None:
    """The name of the known service that the address belongs to, if any.

    The whole text is matched, so that no URL parser can find another host in it.
    """
    for name, origin in SERVICES.items():
        if re.fullmatch(rf"{origin}/[\w.~%:/?&=+-]+", endpoint, re.ASCII):
            return name
    return None


def post_all(sender: Sender, pushes: Sequence[Push]) -> list[Answer]:
    """Posts them side by side, so that a service that hangs costs one timeout."""
    # Its warnings quote the address.
    logging.getLogger("urllib3").setLevel(logging.CRITICAL)
    with ThreadPoolExecutor(len(pushes)) as threads:
        return list(threads.map(partial(_post, sender), pushes))


def _post(sender: Sender, push: Push) -> Answer:
    # Imported here, so that only the workers that send load them.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    vapid = Vapid.from_raw(sender.private_key.encode())
    # Its check of the contact refuses a host name that has no dot.
    vapid.conf["no-strict"] = True
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            response = webpush(
                {"endpoint": push.endpoint, "keys": {"p256dh": push.p256dh, "auth": push.auth}},
                json.dumps(push.payload, ensure_ascii=False),
                vapid_private_key=vapid,
                vapid_claims={"sub": sender.contact},
                headers={"Topic": push.topic, "Urgency": "high"},
                ttl=push.ttl,
                timeout=sender.timeout,
                requests_session=session,
            )
        except (WebPushException, requests.TooManyRedirects) as error:
            response = error.response
        except (requests.RequestException, ValueError) as error:
            # A `ValueError` is a device's key that is no point of the curve.
            return Answer(None, error=type(error).__name__)
    return Answer(response.status_code, response.headers.get("Retry-After", ""))
