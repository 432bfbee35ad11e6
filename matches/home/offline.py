"""The pages that the service worker keeps, so that the site opens without a connection.

They come in two bundles: one that is the same for all readers of a language, and a small one
with the reader's own form for a new sheet.
"""

import hashlib
import json
import mimetypes
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import urljoin

import brotli
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.cookie import COOKIE_NAME
from matches.core.access.permissions import notebook_if_any
from matches.core.forms.house_rules import initial_for, local_game
from matches.core.storage.creating import last_hosted
from matches.evenings.forms import KeepScoreForm
from matches.guide.views import game_context
from matches.home.views import FAN
from matches.models import Match, Notebook
from matches.rules import Game, HouseRules
from matches.rules.seats import SEATS
from matches.sheet.screens.blank import BLANK_ID, BLANK_NAMES, BLANK_SEAT_IDS, BlankSheet
from matches.sheet.screens.referee import Referee
from matches.sheet.views.lifecycle import new_form_context
from matches.table.choices import load_bot_choice

# Addresses in the cache alone: the list of blank sheets, and below it the sheets.
BLANKS = "/offline/blanks/"

# They differ in every rendering. core/kept-page.js fills them in.
_PER_RENDERING = re.compile(r'(name="(?:csrfmiddlewaretoken|request_id)" value=")[^"]*')
_FILE_IN_PAGE = re.compile(rf'"({re.escape(settings.STATIC_URL)}[^"#]+\.(?:css|js|svg))')
_FILE_IN_FILE = re.compile(r'(import\()?"(\.\.?/[^"]+\.(?:js|svg))"')
_RENDERING = Lock()


@dataclass(frozen=True)
class Bundle:
    """`texts` are by address. `loaded` are files that the browser has from its visit to home."""

    texts: Mapping[str, str]
    loaded: Iterable[str] = ()
    # The ETag of the bundle that this one overrides. The worker prefers what it stored last.
    base: str = ""

    @cached_property
    def content(self) -> bytes:
        documents = [
            (address, mimetypes.guess_type(address)[0] or "text/html", text)
            for address, text in self.texts.items()
        ]
        content = {"documents": documents, "loaded": sorted(self.loaded)}
        return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()

    @cached_property
    def etag(self) -> str:
        return f'W/"{hashlib.sha256(self.base.encode() + self.content).hexdigest()[:32]}"'

    @cached_property
    def compressed(self) -> bytes:
        # Unlike gzip, Brotli finds what texts share however far apart they lie.
        return bytes(brotli.compress(self.content, quality=11))


@require_safe
@never_cache
def shared(request: HttpRequest) -> HttpResponse:
    return _send(request, _shared_bundle())


@require_safe
@never_cache
def own(request: HttpRequest) -> HttpResponse:
    texts: dict[str, str] = {}
    if notebook := notebook_if_any(request):
        last = last_hosted(notebook, Match.Kind.SHEET)
        texts = _new_sheet_page(notebook, last)
        if last and last.rules not in (named := [game.rules for game in Game]):
            texts |= _blank_sheets(last.rules, get_language()) | _blank_list([*named, last.rules])
    return _send(request, Bundle(texts, base=_shared_bundle().etag))


def _send(request: HttpRequest, bundle: Bundle) -> HttpResponse:
    headers = {"ETag": bundle.etag, "Content-Type": "application/json"}
    if unchanged := get_conditional_response(request, etag=bundle.etag):
        return unchanged
    if re.search(r"\bbr\b", request.headers.get("Accept-Encoding", "")):
        return HttpResponse(bundle.compressed, headers=headers | {"Content-Encoding": "br"})
    return HttpResponse(bundle.content, headers=headers)


def _shared_bundle() -> Bundle:
    # It takes seconds, so first visits that come together wait for one rendering.
    with _RENDERING:
        return _render_shared_bundle(get_language())


@lru_cache
def _render_shared_bundle(language: str) -> Bundle:
    home, rules = reverse("home"), reverse("rules")
    context = {"fan": FAN, "bot_choice": load_bot_choice(None)}
    pages = {home: _render("home/page.html", home, context), **_new_sheet_page(None, None)}
    for game in Game:
        pages[f"{rules}?game={game}"] = _render("guide/page.html", rules, game_context(game))
        pages |= _blank_sheets(game.rules, language)
    # The rules are what Learn has to offer without a connection.
    pages[rules] = pages[reverse("learn:index")] = pages[f"{rules}?game={local_game()}"]
    loaded = _files_of([_render("home/page.html", home, context, is_copy=False)], lazy=False)
    needed = _files_of(pages.values()).items()
    files = {url: text for url, text in needed if url not in loaded}
    return Bundle(pages | _blank_list(game.rules for game in Game) | files, list(loaded))


def _render(template: str, path: str, context: dict[str, Any], *, is_copy: bool = True) -> str:
    """For nobody in particular."""
    request = HttpRequest()
    request.path = request.path_info = path
    request.COOKIES[COOKIE_NAME] = ""
    html = render_to_string(template, {**context, "is_kept_page": is_copy}, request)
    return re.sub(r"\s*\n\s*", "\n", _PER_RENDERING.sub(r"\1", html))


def _new_sheet_page(notebook: Notebook | None, last: Match | None) -> dict[str, str]:
    path, form = reverse("sheet:new"), KeepScoreForm(None, last)
    return {path: _render("sheet/new.html", path, new_form_context(notebook, form))}


def _blank_address(rules: HouseRules) -> str:
    return f"{BLANKS}{Game.nearest_to(rules) if rules in (g.rules for g in Game) else 'own'}/"


@lru_cache(maxsize=64)
def _blank_sheets(rules: HouseRules, language: str) -> dict[str, str]:
    """A page for each first announcer, and the referee's dialog."""
    address, home = _blank_address(rules), reverse("home")
    referee = Referee(rules, BLANK_NAMES, BLANK_SEAT_IDS)
    context = {"match_id": BLANK_ID, "rules": rules, "keeps": True, "referee": referee}
    texts = {f"{address}referee": _render("sheet/referee/dialog.html", home, context)}
    for seat in SEATS:
        sheet = BlankSheet(rules, seat)
        # Home stands in for the sheet if the service worker is bypassed.
        context = {"sheet": sheet, "match": sheet.match, "page_url": f"{home}?sheet={BLANK_ID}"}
        texts[f"{address}{seat}"] = _render("sheet/page.html", home, context, is_copy=False)
    return texts


def _blank_list(all_rules: Iterable[HouseRules]) -> dict[str, str]:
    """Each blank sheet's address, with the values that the form has for its rules."""
    blanks = [{"address": _blank_address(each), "values": initial_for(each)} for each in all_rules]
    return {BLANKS: json.dumps({"id": str(BLANK_ID), "blanks": blanks})}


def _files_of(pages: Iterable[str], *, lazy: bool = True) -> dict[str, str]:
    """The static files that pages need, by address. `lazy` includes what scripts import later."""
    files: dict[str, str] = {}
    wanted = [url for page in pages for url in _FILE_IN_PAGE.findall(page)]
    while wanted:
        if (url := wanted.pop()) not in files:
            name = url.removeprefix(settings.STATIC_URL)
            # Only the collected files have hashed names.
            files[url] = Path(finders.find(name) or staticfiles_storage.path(name)).read_text(
                "utf-8"
            )
            found = _FILE_IN_FILE.findall(files[url])
            wanted += [urljoin(url, other) for is_lazy, other in found if lazy or not is_lazy]
    return dict(sorted(files.items(), key=lambda item: (Path(item[0]).suffix, item[0])))
