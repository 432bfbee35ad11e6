"""Web Push: the server's key, the devices' subscriptions, and what each device knows."""

from django.db import models
from django.utils import timezone

from .notebook import Device

MAX_ENDPOINT_LENGTH = 2000


class VapidKey(models.Model):
    """The key pair that identifies this server to the push services. There is one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    # Both in URL-safe base64: the private number, and the uncompressed point.
    private_key = models.CharField(max_length=43)
    public_key = models.CharField(max_length=87)

    def __str__(self) -> str:
        return self.public_key


class PushSubscription(models.Model):
    """Where a device gets its notifications. Written under its notebook's lock."""

    device = models.OneToOneField(Device, models.CASCADE, related_name="push_subscription")
    # These three are secrets: never log or show them.
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=8)
    # Nothing is sent of what happened before this.
    created_at = models.DateTimeField(default=timezone.now)
    # The attempts since its service last gave a final answer, and the earliest time for another.
    attempts = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Push subscription {self.pk}"


class PushState(models.Model):
    """What a subscribed device's owner knows of a table or an evening."""

    subscription = models.ForeignKey(
        PushSubscription, models.CASCADE, related_name="states", db_index=False
    )
    # The id of the match or the evening.
    topic = models.UUIDField()
    # When one of the notebook's devices last had its page in view.
    seen_at = models.DateTimeField(null=True)
    # The time of the latest event for which a notification was sent.
    notified_of = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription", "topic"], name="one_state_per_topic"),
        ]

    def __str__(self) -> str:
        return str(self.topic)
