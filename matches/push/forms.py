from django import forms
from django.utils.translation import gettext as _

from matches.models.push import MAX_ENDPOINT_LENGTH

from .services import service_of


class SubscriptionForm(forms.Form):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint = forms.CharField(max_length=MAX_ENDPOINT_LENGTH)
    # In URL-safe base64: an uncompressed point of 65 bytes, and 16 bytes.
    p256dh = forms.RegexField(r"\AB[A-Za-z0-9_-]{86}=?\Z")
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if service_of(endpoint) is None:
            raise forms.ValidationError(
                _(
                    "This site does not send to this browser’s notification service. "
                    "Try Chrome, Safari, Firefox or Edge."
                ),
                code="unknown_service",
            )
        return endpoint

    @property
    def refusal(self) -> str:
        if self.has_error("endpoint", "unknown_service"):
            return str(self.errors["endpoint"][0])
        return _("This browser’s details for notifications are incomplete. Try again.")
