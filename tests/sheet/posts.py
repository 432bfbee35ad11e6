"""The sheet's forms, filled in."""

import re
from html import unescape

from django.urls import reverse

from matches.models import Match
from matches.sheet.actions.draft import Draft
from tests.core.helpers import write_conditions

from .pages import STAND_INS

CONTRACTS = ("clubs", "diamonds", "hearts", "spades", "no-trump")
# Fifteen deals in which the first seat takes every trick.
WHOLE_MATCH = [f"{contract} 16 0 0" for contract in CONTRACTS for _ in range(3)]


def post(client, route, match, *args, **fields):
    """Sends a form that was opened just now. Unless given `totals`, it agrees to new ones."""
    url = reverse(f"sheet:{route}", args=[match.pk, *args])
    sent = write_conditions(match) | _seen_now(client, route, url, match) | fields
    reply = client.post(url, sent, follow=True)
    asked = re.search(r'id="confirm" name="totals" value="([^"]*)"', reply.text)
    if asked and "totals" not in fields:
        return client.post(url, sent | {"totals": unescape(asked[1])}, follow=True)
    return reply


def _seen_now(client, route, url, match):
    """The hidden fields by which a form that was opened just now names what it replaces."""
    if route in ("correct", "setup", "paper"):
        found = re.search(r'name="seen" value="([^"]*)"', client.get(url).text)
        return {"seen": found[1]} if found else {}
    if route == "undo":
        draft = Draft(fresh(match))
        if step := draft.last_step:
            named = {"number": step.number, "announcement": step.line.announcement}
            counts = {f"tricks-{seat}": count for seat, count in step.tricks_by_seat}
            return named | counts | {"passes": step.passes, "note": draft.last_note}
    return {}


def line_fields(match, line):
    """line_fields(match, "spades 9 - 3") leaves the second player's tricks blank."""
    announcement, *tricks = line.split()
    seats = match.seats.all()
    counts = {f"tricks-{s.pk}": n.strip("-") for s, n in zip(seats, tricks, strict=False)}
    return {"announcement": announcement, **counts}


def enter(client, match, number, line, **fields):
    return post(client, "enter", match, number=number, **line_fields(match, line), **fields)


def correct(client, match, number, line, passes=0, **fields):
    return post(
        client, "correct", match, number, passes=passes, **line_fields(match, line), **fields
    )


def fresh(match):
    return Match.objects.get(pk=match.pk)


def saved_lines(match):
    lines = fresh(match).load_standings().lines
    return [" ".join(map(str, (announcement, *(tricks or ())))) for announcement, tricks in lines]


def text_of(client, match):
    return STAND_INS.sub("", client.get(match.get_absolute_url()).text)


def tricks(match, *counts):
    """The fields for these tricks, in the present seating order."""
    seats = match.seats.all()
    return {f"tricks-{seat.pk}": count for seat, count in zip(seats, counts, strict=True)}


def totals_by_name(match):
    return {seat.name: seat.total for seat in match.seats.all()}


def paper(*rows, first=1):
    """paper("pas spades 9 4", "hearts") fills the paper form's rows from deal `first` on."""
    fields = {}
    for number, row in enumerate(rows, first):
        words = row.split()
        if words[:1] == ["pas"]:
            fields[f"pas-{number}"] = words.pop(0)
        names = ["announcement", "count-0", "count-1", "count-2"]
        fields |= {f"{n}-{number}": word for n, word in zip(names, words, strict=False)}
    return fields


def saved_rulings(match):
    """Each as its foul, its offender if it has one, and what it moved."""
    rulings = [each for deal in fresh(match).deals.all() for each in deal.rulings]
    words = ((each.foul, each.by, *each.moved) for each in rulings)
    return [" ".join(str(word) for word in each if word is not None) for each in words]
