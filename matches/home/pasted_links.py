"""Opening a pasted link: a home-screen app has no address bar, and links open in the browser.

Only the link's path counts, since the site's address may have changed. Nothing is fetched, and the
redirect is rebuilt from the route's name, so it cannot leave the site.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, ResolverMatch, resolve, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import access_if_any
from matches.core.web.posts import Outcome, posted, show_form
from matches.evenings.views.access import guest_if_any
from matches.models import Link, Member
from matches.models.access import new_token

MAX_TEXT_LENGTH = 10_000
# A token that has been replaced is a hash in hexadecimal.
_SECRET_PATH = rf"/l/(?:[a-z]+/)?(?:[0-9a-f]{{32}}|[\w-]{{{len(new_token())}}})(?:/board)?"
_SECRET = re.compile(rf"{_SECRET_PATH}(?![\w-])", re.ASCII)
# For a link broken over lines. With spaces removed, only the last slash shows where it ends.
_BROKEN_SECRET = re.compile(rf"{_SECRET_PATH}(?=/)", re.ASCII)
_HOST = r"[\w.:\[\]-]{1,260}"
_ADDRESS = re.compile(
    rf"(?:(?i:https?)://(?P<host>{_HOST})|(?=/))(?P<path>/[\w./-]*)?(?P<rest>[?#][!-~]{{,2000}})?",
    re.ASCII,
)
_CLOSING_PUNCTUATION = ".,;:!?)]}>\"'*_~`"


class _Address(NamedTuple):
    # Blank if it was pasted without a scheme.
    host: str
    # None if the path is not one of the app's.
    route: ResolverMatch | None
    # The query and the fragment.
    rest: str


class PastedLinkForm(forms.Form):
    """Cleans `text` to a path on this site."""

    # Not an <input>, which drops line breaks and so joins a link to the next line.
    text = forms.CharField(
        label=gettext_lazy("Paste the link here"),
        help_text=gettext_lazy(
            "A link to a notebook, a match, a seat or a group. You can paste the whole message."
        ),
        widget=forms.Textarea(
            {"rows": 4, "autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        ),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request))
        self.request = request

    def clean_text(self) -> str:
        text = self.cleaned_data["text"]
        if len(text) > MAX_TEXT_LENGTH:
            raise forms.ValidationError(_("That text is too long. Paste only the link."))
        # Chat apps add direction marks and zero-width spaces.
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
        # Mail and chat apps wrap links in their own, percent-encoded.
        decoded = unquote(text)
        if "/l/" in "".join(decoded.split()):
            return self._secret_link(decoded)
        return self._page(text)

    def _secret_link(self, text: str) -> str:
        paths = _SECRET.findall(text) + _BROKEN_SECRET.findall("".join(text.split()))
        routes = {_path_of(route): route for route in map(_resolve, paths) if route}
        if not routes:
            raise forms.ValidationError(
                _("A part of that link is missing or mistyped. Copy the whole link again.")
            )
        path = _only_one(set(routes))
        hosts = [address.host for address in _addresses(text) if address.host]
        # For a link of this site, its own page says what became of it.
        if hosts and not any(map(self._is_own, hosts)) and not _is_known(routes[path]):
            raise forms.ValidationError(
                _(
                    "This site does not know that link. It belongs to another site, or it has been "
                    "replaced or deleted."
                )
            )
        return path

    def _page(self, text: str) -> str:
        addresses = list(_addresses(text))
        # Any site's address, and a lone slash in a sentence, would pass for the home page.
        pages = {
            _path_of(route) + rest: route
            for host, route, rest in addresses
            if route and (route.view_name != "home" or self._is_own(host))
        }
        if pages:
            path = _only_one(set(pages))
            self._check_access(pages[path])
            return path
        if any(address.host for address in addresses):
            raise forms.ValidationError(
                _("That address does not lead to a notebook, a match or any other page of Batak.")
            )
        raise forms.ValidationError(_("There is no link in that text."))

    def _check_access(self, route: ResolverMatch) -> None:
        """The page itself would only answer that nothing is there."""
        ids = route.kwargs
        memberships = Member.objects.filter(notebook__devices__digest=device_digest(self.request))
        if "match_id" in ids:
            may_open = access_if_any(self.request, ids["match_id"]) is not None
        elif "group_id" in ids:
            may_open = memberships.filter(group=ids["group_id"]).exists()
        elif "evening_id" in ids:
            may_open = memberships.filter(group__evenings=ids["evening_id"]).exists() or bool(
                guest_if_any(self.request, ids["evening_id"])
            )
        else:
            may_open = True
        if not may_open:
            raise forms.ValidationError(
                _(
                    "That address opens only in a browser that already has the match or the group. "
                    "Paste its invitation link, or your notebook’s link."
                )
            )

    def _is_own(self, host: str) -> bool:
        own = (self.request.get_host(), urlsplit(settings.PUBLIC_URL).netloc)
        return bool(host) and host.lower().rstrip(".") in own


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def open_link(request: HttpRequest) -> HttpResponse:
    """A POST, so that the secret is in no query string."""
    form = PastedLinkForm(request)
    if form.is_valid():
        return redirect(form.cleaned_data["text"])
    return show_form(request, "home/open_link.html", form, Outcome())


def _addresses(text: str) -> Iterator[_Address]:
    for found in _ADDRESS.finditer(text):
        host, path, rest = found.groupdict("").values()
        route = _resolve(path.rstrip(_CLOSING_PUNCTUATION))
        yield _Address(host, route, rest.rstrip(_CLOSING_PUNCTUATION))


def _resolve(path: str) -> ResolverMatch | None:
    for spelling in (path, f"{path}/"):
        try:
            return resolve(spelling, "matches.urls")
        except Resolver404:
            continue
    return None


def _path_of(route: ResolverMatch) -> str:
    return reverse(route.view_name, kwargs=route.kwargs)


def _only_one(paths: set[str]) -> str:
    if len(paths) > 1:
        raise forms.ValidationError(
            _("There is more than one link in that text. Leave only the one that you want.")
        )
    return paths.pop()


def _is_known(route: ResolverMatch) -> bool:
    return Link.with_revoked.filter(token=route.kwargs["token"]).exists()
