"""The `rulings` of an entry in a JSON record."""

from matches.rules import Announcement, Line
from matches.rules.replay import Entry
from matches.rules.rulings import MOST_RULINGS, Foul, Ruling, Rulings, check_rulings
from matches.rules.seats import SEATS
from matches.rules.standings import TRICKS_IN_DEAL, complete_tricks

from .errors import Flaw, RecordError
from .fields import JsonObject, required, required_by_seat


def parse_rulings(source: JsonObject, entry: Entry) -> Rulings:
    """Raises if they are malformed, or cannot have led to the entry's tricks."""
    if source.get("rulings") is None or not (listed := required(source, "rulings", list)):
        return ()
    if not isinstance(entry, Line) or entry.announcement is Announcement.PAS:
        raise RecordError(Flaw.RULINGS_MISPLACED)
    if entry.tricks:
        # Impossible tricks are the truer cause.
        complete_tricks(entry.tricks)
    rulings = tuple(map(_parse_ruling, listed[: MOST_RULINGS + 1]))
    check_rulings(entry, rulings)
    return rulings


def rulings_as_json(rulings: Rulings) -> JsonObject:
    return {"rulings": list(map(_ruling_as_json, rulings))} if rulings else {}


def _parse_ruling(source: object) -> Ruling:
    if not isinstance(source, dict):
        raise RecordError(Flaw.KEY_MALFORMED, key="rulings")
    try:
        foul = Foul(required(source, "foul", str))
    except ValueError:
        raise RecordError(Flaw.KEY_MALFORMED, key="foul") from None
    has_offender = foul is not Foul.AGREED or source.get("by") is not None
    by = _seat(source, "by") if has_offender else None
    moved = required_by_seat(source, "moved", int)
    if max(map(abs, moved)) > TRICKS_IN_DEAL:
        raise RecordError(Flaw.KEY_MALFORMED, key="moved")
    ruling = Ruling(foul, by, moved)
    if foul is not Foul.KEPT_BACK:
        return ruling
    drawer = _implied_drawer(ruling) if source.get("drawer") is None else _seat(source, "drawer")
    if drawer == by:
        raise RecordError(Flaw.KEY_MALFORMED, key="drawer")
    return ruling._replace(drawer=drawer)


def _ruling_as_json(ruling: Ruling) -> JsonObject:
    drawer = None if ruling.drawer == _implied_drawer(ruling) else ruling.drawer
    values = {
        "foul": ruling.foul.value,
        "by": ruling.by,
        "moved": [*ruling.moved],
        "drawer": drawer,
    }
    return {key: value for key, value in values.items() if value is not None}


def _implied_drawer(ruling: Ruling) -> int | None:
    return next((seat for seat in SEATS if seat != ruling.by and ruling.moved[seat]), None)


def _seat(source: JsonObject, key: str) -> int:
    if (seat := required(source, key, int)) not in SEATS:
        raise RecordError(Flaw.KEY_MALFORMED, key=key)
    return seat
