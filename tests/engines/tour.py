"""Every page of the product, found from the URL configuration."""

import os
import re
from collections import defaultdict
from dataclasses import replace
from random import Random
from typing import NamedTuple
from uuid import uuid4

from django.conf import settings
from django.test import Client
from django.urls import resolve

from batak_site.benchmark.positions import play_until
from matches.bots import Level
from matches.core.access.cookie import COOKIE_NAME
from matches.models import Deal
from matches.rules import Game, HouseRules, Phase
from matches.table.actions.opening import open_table
from tests.core.helpers import let_workers_finish, make_sheet, notebook_of
from tests.hosting.routes import ROUTES
from tests.hosting.world import make_world
from tests.practice.helpers import CARD, KUPON, party_after_a_deal
from tests.review.helpers import store_review

from .page import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE

SIZES = (SMALL_PHONE, PHONE, PHONE_ON_ITS_SIDE, DESKTOP)
# Redirects, and Django's admin.
LEFT_OUT = {"set_language", "table:rematch", "admin:login"}
LEFT_OUT |= {"learn:resume", "learn:invitation", "practice:overview"}
BAR = ".places [aria-current]"
# Where a hand of cards or the keypad needs the whole screen, and the television board.
WITHOUT_BAR = "#table:not(.puzzle *), #sheet:not([data-over]), .large, .tv"
# Those with a name are menus that lie over the page, one at a time.
OPEN_FOLDS = """() => document.querySelectorAll("details:not([name])")
  .forEach((fold) => fold.open = true)"""
MENUS = "() => [...document.querySelectorAll('details[name] > summary')].map((each) => each.id)"
SET_OPEN = "(id, open) => { document.getElementById(id).parentElement.open = open }"
OPENERS = """() => [...document.querySelectorAll("[data-opens][id]")]
  .filter((opener) => opener.offsetWidth).map((opener) => opener.id)"""


class Stop(NamedTuple):
    label: str
    address: str
    cookie: str
    is_error: bool


def plan_tour():
    """For each route, a few addresses that between them show all its templates and classes."""
    world = make_world()
    _add_table_stages(world)
    _add_other_games(world)
    let_workers_finish()
    _add_practice(world)
    pages, answered = defaultdict(dict), set(LEFT_OUT)
    for visitor, cookie in ((world.owner, world.owner.cookies[COOKIE_NAME].value), (Client(), "")):
        for route, address in world.addresses():
            reply = visitor.get(address)
            if reply.get("Location", "").startswith(f"{address}?"):  # as to the next puzzle
                reply = visitor.get(reply.url)
            if route not in answered and _answers(visitor, address, reply):
                answered.add(route)
            if route not in LEFT_OUT and reply.getvalue().lstrip().lower().startswith(b"<!doctype"):
                name = route if reply.status_code == 200 else f"error {reply.status_code}"
                pages[name][address, cookie] = _parts_of(reply)
    assert set(ROUTES) - answered == set(), "world.py has nothing for these routes to show"
    stops = [
        Stop(f"{name} {number}", *visit, is_error="error" in visits[visit])
        for name, visits in pages.items()
        if re.search(os.environ.get("PAGES", ""), name)
        for number, visit in enumerate(_showing_every_part(visits), start=1)
    ]
    assert stops, "PAGES matches no route"
    # The stranger goes first: a script cannot take away the cookie once the server has renewed it.
    return sorted(stops, key=lambda stop: bool(stop.cookie))


def faults_on_tour(page, stops, sizes=SIZES, language="tr"):
    """With every fold and each dialog open."""
    faults, cookie = [], ""
    page.open("/")
    page.set_cookie(settings.LANGUAGE_COOKIE_NAME, language)
    for stop in stops:
        if stop.cookie != cookie:
            page.set_cookie(COOKIE_NAME, cookie := stop.cookie)
        page.open(stop.address)
        # Without its cookie, the browser would be touring redirects and error pages.
        assert page.run("() => location.pathname") == stop.address
        assert page.run("() => !!document.querySelector('.error')") == stop.is_error
        if not page.run("(any) => !!document.querySelector(any)", f"{WITHOUT_BAR}, {BAR}"):
            faults.append(f"{stop.label} lacks the bar with the four places")
        page.wait_for("#table:not([aria-busy=false]), .htmx-request", count=0)
        page.run(OPEN_FOLDS)
        for size in sizes:
            page.resize(size)
            faults += _faults_here(page, stop.label)
        sizes = sizes[::-1]  # Spares a resize.
    return faults


def _faults_here(page, label):
    page.until(False, "() => !!document.querySelector('#side:empty')?.offsetWidth")
    faults = page.layout_faults(label)
    for summary in page.run(MENUS):
        page.run(SET_OPEN, summary, True)
        faults += page.layout_faults(f"{label} {summary}")
        page.run(SET_OPEN, summary, False)
    for opener in page.run(OPENERS) if page.size in (SMALL_PHONE, DESKTOP) else ():
        page.run("(id) => document.getElementById(id).click()", opener)
        page.wait_for("dialog[open] .dialog__body > *")
        faults += page.layout_faults(f"{label} {opener}")
        page.run("() => document.querySelector('dialog[open]').close()")
    return faults


def _answers(visitor, address, reply):
    """With a page or a file, with a fragment for a script, or by taking only POSTs."""
    fragment = visitor.get(address, headers={"HX-Request": "true"})
    return reply.status_code in (200, 405) or fragment.status_code == 200


def _parts_of(reply):
    classes = " ".join(re.findall(r'class="([^"]*)"', reply.text)).split()
    # A modifier, such as a card's suit, does not make another page.
    return {each.name for each in reply.templates} | {each.split("--")[0] for each in classes}


def _showing_every_part(visits):
    unseen = set().union(*visits.values())
    while unseen:
        best = max(visits, key=lambda visit: len(visits[visit] & unseen))
        unseen -= visits[best]
        yield best


def _add_table_stages(world):
    """The world's tables are at the lobby, the kupon, a trick and the end."""
    notebook, rng = notebook_of(world.owner), Random(0)
    for phase in (Phase.ANNOUNCE, Phase.DRAW):
        table = open_table(notebook, uuid4(), "Ayşe", [Level.CLUB] * 2, HouseRules())
        play_until(table.pk, rng, lambda deal, phase=phase: (deal.phase, deal.turn) == (phase, 0))
        world.parameters["match_id"].append(table.pk)
    table = open_table(notebook, uuid4(), "Ayşe", [Level.CLUB] * 2, HouseRules())
    play_until(table.pk, rng, lambda deal: deal.standings.number == 2)
    table.accesses.update(results_seen=0)
    world.parameters["match_id"].append(table.pk)


def _add_other_games(world):
    """A burial, draws in four suits, seven announcements, and misère on a sheet."""
    notebook, rng = notebook_of(world.owner), Random(0)
    blind = replace(Game.SERGEANT_MAJOR.rules, knockout=0)
    for phase in (Phase.KUPON, Phase.DRAW):
        table = open_table(notebook, uuid4(), "Ayşe", [Level.CLUB] * 2, blind)
        play_until(table.pk, rng, lambda deal, phase=phase: (deal.phase, deal.turn) == (phase, 0))
        world.parameters["match_id"].append(table.pk)
    for lines in (["clubs 9 4 3"], ["clubs 9 4 3", "misere"]):
        world.parameters["match_id"].append(make_sheet(world.owner, *lines, contracts="six").pk)


def _add_practice(world):
    """A finished second try, and reviews that are made up, so that no page waits for the expert."""
    party = party_after_a_deal(CARD, KUPON, given_away={"play": 0.6})
    party.match.accesses.update(notebook=notebook_of(world.owner))
    again = world.owner.post(f"/match/{party.id}/deal/1/again/", {"at": 8})
    retry = resolve(again.url).kwargs["match_id"]
    play_until(retry, Random(0), lambda deal: False)
    world.parameters["match_id"] += [party.id, retry]
    for deal in Deal.objects.filter(review=None).exclude(cards=""):
        store_review(deal)
