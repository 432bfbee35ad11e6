"""Matches to put in a notebook, and the steps of an upload."""

from random import Random
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from matches.core.access.links import grant
from matches.core.storage.creating import SeatPlan, create_match
from matches.core.storage.deals import StoredEntry, store_entries, update_totals
from matches.core.storage.writing import writing
from matches.models import Match, Role
from matches.records import Record
from matches.rules import Deal, Dealt, HouseRules, Passes, Phase, Standings
from matches.rules.replay import Played
from tests.core.helpers import let_workers_finish, make_sheet, notebook_of
from tests.games import NAMES, random_move, standings_after

NO_PAS = HouseRules(passes=Passes.NONE)


def lines_ending_at(*totals, deals=15):
    """The first deal gives these scores, and everyone makes their target from then on."""
    lines = []
    for index in range(deals):
        scores = totals if index == 0 else (0, 0, 0)
        tricks = map(sum, zip(HouseRules().targets_for(index % 3), scores, strict=True))
        lines.append(" ".join([HouseRules().contract_list[index // 3], *map(str, tricks)]))
    return lines


def finished_sheet(client, *totals, names=NAMES):
    return make_sheet(client, *lines_ending_at(*totals), names=names)


def sheets(count, *lines, **fields):
    """Records with the ids "0", "1" and so on."""
    entries = standings_after(*lines, passes=Passes.UNLIMITED).lines
    rules = HouseRules(passes=Passes.UNLIMITED)
    return [Record(NAMES, 0, rules, entries, id=str(number), **fields) for number in range(count)]


def end_early(match):
    with writing(match.pk) as write:
        write.match.status = Match.Status.ENDED_EARLY
        update_totals(write.match, write.match.load_standings())
    return write.match


def played_entries(deals, *, then_moves=None, seed=1):
    """Whole deals played at random, and perhaps the first moves of one more."""
    rng, standings, entries = Random(seed), Standings(NO_PAS), []
    for limit in [None] * deals + ([] if then_moves is None else [then_moves]):
        dealt, moves = Dealt.shuffled(rng), []
        deal = Deal.begin(standings, dealt)
        while deal.phase is not Phase.OVER and len(moves) != limit:
            moves.append(random_move(deal, rng))
            deal = deal.apply(moves[-1])
        entries.append(Played(dealt, tuple(moves)))
        standings = deal.outcome
    return tuple(entries)


def make_table(client, entries=(), *, friend=None, third=("Bot Ada", "club")):
    """The client hosts in seat 0. Seat 1 is the friend's, or else a bot's."""
    second = SeatPlan("Mehmet") if friend else SeatPlan("Bot Efe", "expert")
    plans = [SeatPlan("Ayşe"), second, SeatPlan(*third)]
    match = create_match(
        notebook_of(client),
        uuid4(),
        Match.Kind.TABLE,
        plans,
        NO_PAS,
        first_announcer=0,
        host_seat=0,
    )
    if friend:
        let_in(friend, match, Role.PLAY, seat=1)
    with writing(match.pk) as write:
        store_entries(write.match, [StoredEntry(entry) for entry in entries])
    return write.match


def let_in(client, match, role, seat=None):
    grant(notebook_of(client), match, role, match.links.get(role=role), seat)


def url(name, match=None):
    return reverse(f"notebook:{name}", args=[match.pk] if match else [])


def matches_of(client):
    return list(Match.objects.held_by(notebook_of(client)).order_by("started_at"))


def send(client, content, name="match.json"):
    return client.post(url("upload"), {"file": SimpleUploadedFile(name, content)}, follow=True)


def when_done(client, response):
    """The page that a progress bar gives way to."""
    if 'id="job"' not in response.text:
        return response
    let_workers_finish()
    return client.get(response.request["PATH_INFO"])


def preview(client, content, name="match.json"):
    return when_done(client, send(client, content, name))


def answer(client, previewed, topic, chosen="", **fields):
    posted = {"topic": topic, "answer": chosen, **fields}
    return when_done(client, client.post(previewed.request["PATH_INFO"], posted, follow=True))


def confirm(client, previewed, **choices):
    """Send the preview's form as it stands, but for `choices`."""
    suggested = {field.name: field.value() for field in previewed.context["form"]}
    return client.post(previewed.request["PATH_INFO"], suggested | choices, follow=True)


def upload(client, content, **choices):
    return when_done(client, confirm(client, preview(client, content), **choices))
