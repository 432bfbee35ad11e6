"""The notebook's pages for someone with many matches, in a database with very many."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from random import Random
from statistics import median

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from matches.models import Access, Match, Notebook, Role, Seat
from matches.rules import HouseRules

from .players import against_bots
from .single import cost_of, new_browser

OWN_MATCHES = 1_000
ALL_MATCHES = 100_000
FRIENDS = [f"Oyuncu {number}" for number in range(12)]
VISITS = 15


def large_notebook(rng: Random) -> Iterator[str]:
    browser = new_browser()
    own = Notebook.objects.get(accesses__match=against_bots(browser).match_id)
    notebooks = [own, *(Notebook.objects.create() for _ in range(ALL_MATCHES // OWN_MATCHES - 1))]
    # Mixed, as years of play would leave them, so that the own rows lie all over the file.
    with transaction.atomic():
        for _ in range(OWN_MATCHES // 10):
            add_matches(notebooks * 10, rng)

    pages = {
        "notebook": reverse("notebook:list"),
        "its last page": f"{reverse('notebook:list')}?page={OWN_MATCHES}",
        "statistics": reverse("notebook:statistics"),
    }
    yield f"{own.accesses.count():,} own matches among {Match.objects.count():,}:"
    for name, path in pages.items():
        costs = [cost_of(partial(browser.open, path)) for _ in range(VISITS)]
        milliseconds = median(cost.seconds for cost in costs) * 1000
        yield f"  {name}: {milliseconds:.0f} ms, queries: {costs[0].queries}"


def add_matches(notebooks: list[Notebook], rng: Random) -> None:
    """A finished sheet for each notebook, without its deals: these pages do not read them."""
    matches, seats, accesses = [], [], []
    for notebook in notebooks:
        match = Match(
            kind=Match.Kind.SHEET,
            status=Match.Status.FINISHED,
            first_announcer=0,
            deals_played=HouseRules().most_deals,
            started_at=timezone.now() - timedelta(days=rng.uniform(0, 1000)),
        )
        lead = rng.randrange(1, 20)
        results = zip(rng.sample(FRIENDS, 3), (lead, 0, -lead), strict=True)
        matches.append(match)
        seats += [
            Seat(match=match, index=index, name=name, total=total, place=index + 1)
            for index, (name, total) in enumerate(results)
        ]
        accesses.append(Access(notebook=notebook, match=match, role=Role.KEEP, is_host=True))
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(seats)
    Access.objects.bulk_create(accesses)
