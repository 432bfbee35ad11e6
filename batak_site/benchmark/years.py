"""A group that has played weekly for ten years, and the pages that must keep up with it."""

from datetime import timedelta
from itertools import cycle
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from matches.core.people import restore_people, set_regulars
from matches.core.storage.deals import StoredEntry, insert_entries
from matches.core.storage.hands import hands_of
from matches.models import (
    Access,
    Evening,
    Group,
    Link,
    Match,
    Notebook,
    Role,
    Round,
    Seat,
)
from matches.rules import HouseRules, Line, Standings
from matches.rules.seats import SEATS, by_seat
from matches.rules.standings import TRICKS_IN_DEAL

MATCHES = 3_000
MATCHES_AN_EVENING = 6
# The first is at every evening. The second was renamed, and sits under the old name.
PEOPLE = ["Ayşe", "Memo", *(f"Oyuncu {number}" for number in range(3, 13))]
AT_AN_EVENING = 4
DIFFERENT_SHEETS = 50


class Years(NamedTuple):
    group: Group
    evenings: list[Evening]
    matches: list[Match]


def pages_of(years: Years) -> dict[str, str]:
    """As the group's host opens them."""
    group, tonight = [years.group.pk], [years.evenings[-1].pk]
    busiest = urlencode({"player": PEOPLE[0]})
    last_year = urlencode({"since": timezone.localdate() - timedelta(days=365)})
    return {
        "home": reverse("home"),
        "matches": reverse("notebook:list"),
        "a match": reverse("notebook:summary", args=[years.matches[-1].pk]),
        "its date": reverse("notebook:date", args=[years.matches[-1].pk]),
        "names for a new sheet": reverse("sheet:new"),
        "season": reverse("notebook:statistics"),
        "its last year": f"{reverse('notebook:statistics')}?{last_year}",
        "the busiest player": f"{reverse('season:player')}?{busiest}",
        "people": reverse("season:people"),
        "a person": f"{reverse('season:people')}?{busiest}",
        "devices": reverse("notebook:devices"),
        "groups": reverse("groups:list"),
        "a new group": reverse("groups:new"),
        "the group": reverse("groups:page", args=group),
        "its matches": reverse("groups:matches", args=group),
        "its season": reverse("season:group", args=group),
        "its busiest player": f"{reverse('season:group-player', args=group)}?{busiest}",
        "its people": reverse("season:group-people", args=group),
        "its devices": reverse("groups:devices", args=group),
        "a new evening": reverse("evenings:new", args=group),
        "the latest evening": reverse("evenings:page", args=tonight),
        "its next match": reverse("evenings:next-round", args=tonight),
        "earlier matches": reverse("groups:earlier", args=group),
        "a year's spreadsheet": f"{reverse('season:group-workbook', args=group)}?{last_year}",
        "the spreadsheet of all time": reverse("season:group-workbook", args=group),
    }


def links_of(years: Years) -> dict[str, str]:
    """As a stranger opens them."""
    return {
        "the evening's link": years.evenings[-1].link_for(Role.WATCH),
        "the group's link": years.group.link_for(Role.KEEP),
    }


def create_group(own: Notebook) -> Group:
    group = Group.objects.create(name="Salı")
    group.members.create(notebook=own, role=Role.KEEP, is_host=True)
    set_regulars(group, PEOPLE)
    return group


@transaction.atomic
def fill_with_years(own: Notebook, rng: Random, matches: int = MATCHES) -> Years:
    """A group that `own` hosts, with weekly evenings of whole matches, deals and all.

    The last evening is still open.
    """
    group = create_group(own)
    for owner in (own.pk, group):
        restore_people(owner, [{"name": "Mehmet", "spellings": [PEOPLE[1]], "me": False}])
    players = {player.name: player for player in group.players.all()}
    sheets = cycle([_random_sheet(rng) for _ in range(min(matches, DIFFERENT_SHEETS))])

    years, attendees, seats, played = Years(group, [], []), [], [], []
    for weeks_ago in reversed(range(matches // MATCHES_AN_EVENING)):
        start = timezone.now() - timedelta(weeks=weeks_ago, hours=6)
        evening = Evening(group=group, started_at=start, ended_at=start + timedelta(hours=6))
        years.evenings.append(evening)
        present = [PEOPLE[0], *rng.sample(PEOPLE[1:], AT_AN_EVENING - 1)]
        attendees += [
            Evening.players.through(evening=evening, player=players[name]) for name in present
        ]
        for hour in range(MATCHES_AN_EVENING):
            standings = next(sheets)
            match = _finished(standings, evening, hour)
            years.matches.append(match)
            played.append(standings)
            seats += [
                Seat(
                    match=match,
                    index=seat,
                    name=name,
                    total=standings.totals[seat],
                    place=standings.places[seat],
                    hands=hands_of(standings, seat),
                )
                for seat, name in zip(SEATS, rng.sample(present, len(SEATS)), strict=True)
            ]
    years.evenings[-1].ended_at = None
    Evening.objects.bulk_create(years.evenings)
    Link.objects.bulk_create(
        Link(evening=each, role=role) for each in years.evenings for role in (Role.KEEP, Role.WATCH)
    )
    Round.objects.bulk_create(match.round for match in years.matches if match.round)
    Evening.players.through.objects.bulk_create(attendees)
    Match.objects.bulk_create(years.matches)
    Seat.objects.bulk_create(seats)
    for match, standings in zip(years.matches, played, strict=True):
        insert_entries(match, standings, [StoredEntry(line) for line in standings.lines], start=0)
    Access.objects.bulk_create(
        Access(notebook=own, match=match, role=Role.KEEP, is_host=True) for match in years.matches
    )
    return years


def _finished(standings: Standings, evening: Evening, hour: int) -> Match:
    return Match(
        kind=Match.Kind.SHEET,
        status=Match.Status.FINISHED,
        first_announcer=standings.first_announcer,
        deals_played=standings.deals_played,
        started_at=evening.started_at + timedelta(hours=hour),
        group=evening.group,
        evening=evening,
        round=Round(evening=evening, number=hour + 1),
        table_number=1,
    )


def _random_sheet(rng: Random) -> Standings:
    standings = Standings(HouseRules(), rng.choice(SEATS))
    while not standings.finished:
        left = standings.remaining(standings.announcer)
        contract = rng.choice([each for each in left if each in standings.rules.contract_list])
        winners = rng.choices(SEATS, standings.targets, k=TRICKS_IN_DEAL)
        standings = standings.add(Line(contract, by_seat(map(winners.count, SEATS))))
    return standings
