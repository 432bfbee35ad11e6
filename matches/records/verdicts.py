"""What `referee` says about a record."""

from matches.rules.seats import SEATS

from .errors import RecordError
from .fields import JsonObject
from .record import Record


def verdict(record: Record) -> JsonObject:
    standings, deal = record.position
    return {
        "valid": True,
        "finished": standings.finished,
        "deals_played": standings.deals_played,
        "totals": list(standings.totals),
        "places": list(standings.places),
        "targets": None if standings.finished else list(standings.targets),
        "remaining": [list(map(str, standings.remaining(seat))) for seat in SEATS],
        "draws": [
            {"by": draw.by, "from": draw.source, "cards": draw.cards} for draw in standings.draws
        ],
        "turn": deal.turn if deal else None,
        "legal": list(map(str, deal.legal_moves)) if deal else [],
    }


def refusal(error: RecordError, message: str) -> JsonObject:
    match = {} if error.match is None else {"match": error.match}
    tab = {"tab": error.tab} if error.tab else {}
    place = {"row": error.row} if error.row else {"entry": error.entry, "move": error.move}
    cause = {"error": error.code.value, "message": message}
    asked = {"question": error.question, "answers": list(error.answers)} if error.question else {}
    return {"valid": False, **match, **tab, **place, **cause, **asked}
