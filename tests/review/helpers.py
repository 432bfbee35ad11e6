"""Matches with cards, and a browser that asks for their reviews."""

import re
from random import Random

from django.urls import reverse

from matches.bots import Level, choose_move
from matches.core.ledger import Kept, store_entries
from matches.core.writing import writing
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
        store_entries(write.match, [Kept(entry) for entry in entries])
    return write.match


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
