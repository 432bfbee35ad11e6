"""Sending notifications. Each push service is a job of its own, so none waits for another."""

import logging
from datetime import timedelta
from hashlib import sha256
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import F, QuerySet
from django.templatetags.static import static
from django.utils import timezone, translation
from django.utils.http import parse_http_date_safe

from matches.core.access.locks import locked_notebook
from matches.core.background.dispatcher import Work
from matches.core.background.workers import WorkerPool
from matches.models import Access, PushSubscription

from .events import Event, due_events
from .services import SERVICES, Answer, Push, Sender, post_all, service_of
from .subscriptions import get_or_create_key, is_available, update_states

logger = logging.getLogger(__name__)

# In seconds.
TIMEOUT = 10
# The pause before a retry doubles each time, unless the service names one.
FIRST_PAUSE, LONGEST_PAUSE = 15, 60 * 60
_LONGEST_RETRY_AFTER = 24 * 60 * 60
_POLL_EVERY = 3
_BATCH_SIZE = 20

SENDERS = WorkerPool(niceness=3, share=0, min_size=len(SERVICES))


def due_services() -> set[str]:
    if not (is_available() and PushSubscription.objects.exists()):
        return set()
    return {service for event in due_events() if (service := service_of(event.endpoint))}


def send_batch(service: str) -> None:
    """Sends at most one notification to each of a batch of the service's subscriptions."""
    sending: list[tuple[PushSubscription, Event]] = []
    pushes: list[Push] = []
    for subscription, event in _load_batch(service):
        # Stored before sending, or a database that cannot be written would repeat a push for ever.
        _postpone(subscription, _backoff(subscription))
        if push := _push_for(subscription, event):
            sending.append((subscription, event))
            pushes.append(push)
        else:
            _mark_done(subscription, event)
    if not pushes:
        return
    contact = f"https://{urlsplit(settings.PUBLIC_URL).hostname}"
    sender = Sender(get_or_create_key().private_key, contact, TIMEOUT)
    answers = SENDERS.run(post_all, sender, pushes)
    for (subscription, event), answer in zip(sending, answers, strict=True):
        _follow_answer(service, subscription, event, answer)


def give_up(service: str) -> None:
    for subscription, _event in _load_batch(service):
        _postpone(subscription, LONGEST_PAUSE)


def _load_batch(service: str) -> list[tuple[PushSubscription, Event]]:
    """Only these are posted to, so no address but a known service's gets further than this."""
    oldest: dict[int, Event] = {}
    for event in due_events():
        if len(oldest) < _BATCH_SIZE and service_of(event.endpoint) == service:
            oldest.setdefault(event.subscription_id, event)
    rows = PushSubscription.objects.filter(pk__in=oldest).select_related("device")
    return [(each, oldest[each.pk]) for each in rows if each.endpoint == oldest[each.pk].endpoint]


def _push_for(subscription: PushSubscription, event: Event) -> Push | None:
    with translation.override(subscription.language):
        message = event.message()
    if message is None:
        return None
    awaited = Access.objects.filter(notebook=subscription.device.notebook_id).awaited()
    payload = {
        "title": message.title,
        "count": awaited.count(),
        # The options of `showNotification`.
        "body": message.body,
        "data": message.url,
        "tag": str(event.topic),
        "renotify": True,
        "lang": subscription.language,
        "icon": static("img/icon-192.png"),
    }
    # The service can read the topic, so it must not show which devices share a table.
    topic = sha256(subscription.auth.encode() + event.topic.bytes).hexdigest()[:32]
    keys = subscription.p256dh, subscription.auth
    return Push(subscription.endpoint, *keys, topic, int(message.lifetime.total_seconds()), payload)


def _follow_answer(
    service: str, subscription: PushSubscription, event: Event, answer: Answer
) -> None:
    status = answer.status
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        with locked_notebook(subscription.device.digest):
            _current(subscription).delete()
    elif status is None or status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
        if subscription.attempts == 0:
            cause = status or answer.error
            logger.warning("A notification through %s failed (%s), and is retried.", service, cause)
        if seconds := _seconds_in(answer.retry_after):
            wait = min(max(seconds, FIRST_PAUSE), _LONGEST_RETRY_AFTER)
            _current(subscription).update(retry_at=timezone.now() + timedelta(seconds=wait))
    else:
        if status >= 300:
            logger.warning("%s refused a notification (%s).", service, status)
        _mark_done(subscription, event)


def _seconds_in(retry_after: str) -> float:
    """The header has a number of seconds or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    date = parse_http_date_safe(retry_after)
    return date - timezone.now().timestamp() if date else 0


def _backoff(subscription: PushSubscription) -> int:
    return min(FIRST_PAUSE << subscription.attempts, LONGEST_PAUSE)


def _postpone(subscription: PushSubscription, seconds: int) -> None:
    retry_at = timezone.now() + timedelta(seconds=seconds)
    _current(subscription).update(attempts=F("attempts") + 1, retry_at=retry_at)


def _mark_done(subscription: PushSubscription, event: Event) -> None:
    with locked_notebook(subscription.device.digest):
        own = PushSubscription.objects.filter(pk=subscription.pk)
        own.update(attempts=0, retry_at=timezone.now())
        update_states(own, event.topic, notified_of=event.happened_at)


def _current(subscription: PushSubscription) -> QuerySet[PushSubscription]:
    """Its row, unless the device has got another endpoint since it was read."""
    return PushSubscription.objects.filter(pk=subscription.pk, endpoint=subscription.endpoint)


# Polled, because most of them become due by the clock, when a page stops saying that it is in view.
NOTIFICATIONS = Work("push", SENDERS, due_services, send_batch, give_up, poll_every=_POLL_EVERY)
