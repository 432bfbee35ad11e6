"""Regulars who have played weekly for ten years: their pages, and the steps that touch it all."""

from collections.abc import Iterator, Mapping
from functools import partial
from http import HTTPStatus
from random import Random
from statistics import median

from django.urls import reverse

from matches.groups.actions.groups import delete_group
from matches.models import Match, Notebook, Role

from .browser import Browser
from .players import against_bots
from .single import cost_of, new_browser
from .years import PEOPLE, create_group, fill_with_years, links_of, pages_of

VISITS = 15


def ten_years(rng: Random) -> Iterator[str]:
    host, guest = new_browser(), new_browser()
    own = Notebook.objects.get(accesses__match=against_bots(host).match_id)
    years = fill_with_years(own, rng)
    group = years.group
    yield f"{len(years.matches):,} matches of {len(PEOPLE)} people:"
    yield from _visits(host, pages_of(years))
    yield from _visits(guest, links_of(years))

    joining = _step(guest, group.link_for(Role.KEEP))
    member = group.members.get(is_host=False)
    given = Match.objects.held_by(member.notebook_id)
    yield f"  a device joins, and gets {given.count():,} matches: {joining}"
    devices, remove = (reverse(f"groups:{page}", args=[group.pk]) for page in ("devices", "remove"))
    removing = _step(host, devices, remove, member=str(member.pk))
    yield f"  it is removed, and is left with {given.count()}: {removing}"

    delete_group(group.pk)
    group = create_group(own)
    earlier = reverse("groups:earlier", args=[group.pk])
    yield from _visits(host, {"earlier matches, when all can be added": earlier})
    adding = _step(host, earlier)
    yield f"  {group.matches.count():,} are added: {adding}"


def _visits(browser: Browser, pages: Mapping[str, str]) -> Iterator[str]:
    for name, path in pages.items():
        costs = [cost_of(partial(browser.open, path)) for _ in range(VISITS)]
        milliseconds = median(cost.seconds for cost in costs) * 1000
        yield f"  {name}: {milliseconds:.0f} ms, queries: {costs[0].queries}"


def _step(browser: Browser, page: str, action: str = "", **typed: str) -> str:
    """One sending of a page's form, without the page that it leads to."""
    fields = browser.open(page).presses[0].fields | typed
    cost = cost_of(partial(browser.post, action or page, fields), HTTPStatus.FOUND)
    return f"{cost.seconds * 1000:.0f} ms, queries: {cost.queries}"
