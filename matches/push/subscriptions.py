"""Turning a device's notifications on and off, and recording that its owner is looking."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from matches.core.access.locks import locked_notebook
from matches.core.access.notebooks import open_notebook
from matches.models import Evening, Match, PushState, PushSubscription, VapidKey


def is_available() -> bool:
    """Browsers allow push only over HTTPS, and the site's address is the contact in the claims."""
    return bool(settings.PUBLIC_URL.startswith("https://"))


def get_or_create_key() -> VapidKey:
    """If several processes make one at once, all get the one that was stored first."""
    if key := VapidKey.objects.first():
        return key
    # Imported here, since it is needed once in a server's life.
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    made = ec.generate_private_key(ec.SECP256R1())
    private = made.private_numbers().private_value.to_bytes(32)
    public = made.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    pair = {
        "private_key": urlsafe_base64_encode(private),
        "public_key": urlsafe_base64_encode(public),
    }
    return VapidKey.objects.get_or_create(pk=1, defaults=pair)[0]


def subscribe(digest: str, fields: Mapping[str, str]) -> None:
    """`fields` are the endpoint, the keys and the language. Makes the notebook if need be."""
    get_or_create_key()
    with locked_notebook(digest) as notebook:
        device = (notebook or open_notebook(digest)).devices.get(digest=digest)
        PushSubscription.objects.filter(device=device).delete()
        PushSubscription.objects.create(device=device, **fields)


def refresh(digest: str, fields: Mapping[str, str]) -> bool:
    """Follows a change of language or endpoint. Returns whether the device is subscribed."""
    own = PushSubscription.objects.filter(device__digest=digest)
    if own.exclude(**fields).exists():
        with locked_notebook(digest):
            own.update(**fields)
    return own.exists()


def unsubscribe(digest: str) -> None:
    with locked_notebook(digest):
        PushSubscription.objects.filter(device__digest=digest).delete()


def note_looking(digest: str, topic: UUID) -> bool:
    """The device shows this table or evening, so no device of its notebook needs to be told.

    Returns whether any of them is subscribed.
    """
    subscriptions = PushSubscription.objects.filter(device__notebook__devices__digest=digest)
    if not subscriptions.exists():
        return False
    if any(model.objects.filter(pk=topic).exists() for model in (Match, Evening)):
        with locked_notebook(digest):
            update_states(subscriptions, topic, seen_at=timezone.now())
    return True


def update_states(
    subscriptions: Iterable[PushSubscription], topic: UUID, **times: datetime
) -> None:
    """Call under the notebook's lock."""
    PushState.objects.bulk_create(
        [PushState(subscription=each, topic=topic, **times) for each in subscriptions],
        update_conflicts=True,
        unique_fields=["subscription", "topic"],
        update_fields=list(times),
    )
