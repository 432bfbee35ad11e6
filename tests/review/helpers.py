"""Matches with cards, and a browser that asks for their reviews."""

import re
from dataclasses import replace
from random import Random

from django.urls import reverse

from matches.bots import Level, choose_move
from matches.bots.review import DealReview, SeatReview
from matches.core.storage.deals import StoredEntry, store_entries
from matches.core.storage.writing import writing
from matches.models import Review
from matches.rules import Announce, Announcement, Deal, Dealt, Phase, Standings
from matches.rules.replay import Played
from tests.core.helpers import let_workers_finish, make_sheet
from tests.games import NAMES, random_move

HTMX = {"HX-Request": "true"}
PAS = Played(Dealt.shuffled(Random(99)), (Announce(Announcement.PAS),))


def play_out(deal, choose):
    while deal.phase is not Phase.OVER:
        deal = deal.apply(choose(deal))
    return deal


def club_move(deal):
    return choose_move(deal.view(deal.turn), Level.CLUB, 0)


def played_entries(count, *, careless=False, seed=1):
    """Deals without a pas, played by the club bot or at random."""
    rng, standings, entries = Random(seed), Standings(), []
    for _ in range(count):
        deal = Deal.begin(standings, Dealt.shuffled(rng))
        deal = deal.apply(deal.legal_moves[0])
        deal = play_out(deal, (lambda each: random_move(each, rng)) if careless else club_move)
        entries.append(Played(deal.dealt, deal.moves))
        standings = deal.outcome
    return entries


def match_with(client, *entries, names=NAMES, **rules):
    match = make_sheet(client, names=names, **rules)
    with writing(match.pk) as write:
        store_entries(write.match, [StoredEntry(entry) for entry in entries])
    return write.match


def store_review(deal, *mistakes, luck=(0, 0, 0), draws=(0, 0, 0), given_away=None, call_draws=0):
    """Made up. The mistakes and what was given away are seat 0's."""
    pars = [None] * 3 if deal.announcement == "pas" else [7.5, 5.5, 3.0]
    seats = [SeatReview(pars[seat], 9, (), luck[seat], draws[seat]) for seat in range(3)]
    costs = tuple((Phase(phase), cost) for phase, cost in (given_away or {}).items())
    seats[0] = replace(seats[0], mistakes=mistakes, given_away=costs, call_draws=call_draws)
    summary = DealReview(tuple(seats)).as_json()
    return Review.objects.create(deal=deal, par=pars[0] and pars, summary=summary)


def url(name, match, *args):
    return reverse(f"review:{name}", args=[match.pk, *args])


def ask(client, match, part, number=""):
    return client.post(url("work", match), {"part": part, "number": number}, headers=HTMX)


def work_out(client, match, part, number=""):
    assert ask(client, match, part, number).status_code == 204
    let_workers_finish()


def is_working(response):
    return "<progress" in response.text


def words(response):
    return " ".join(re.sub(r"<[^>]+>|&nbsp;", " ", response.text).split())
