"""Asking the expert what it would do, and its answer."""

from collections.abc import Sequence

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from matches.bots.hints import hint_for
from matches.core.background.dispatcher import work_topic
from matches.core.background.workers import PLAYERS
from matches.core.live.notifications import notebook_topic, publish
from matches.core.storage.writing import RefusedError, StaleError, writing
from matches.models import Access, Hint, Match
from matches.rules import Bury, Move
from matches.table.state import load_table
from matches.wording.hints import explain_hint


def ask_for_hint(access: Access, version: int | None) -> Hint:
    with writing(access.match_id) as write:
        write.bump_version = False
        match = write.match
        table = load_table(match) if match.status == Match.Status.RUNNING else None
        if table is None or not table.is_alone_with_bots(access.seat):
            raise RefusedError(_("Hints are for a match against bots."))
        if match.is_daily:
            raise RefusedError(_("The daily match has no hints."))
        view = table.deal.view(access.seat)
        if version != match.version or not view.on_turn:
            raise StaleError
        match.hinted = True
        asked = {
            "version": version,
            "swaps": len(view.swaps),
            "language": translation.get_language(),
        }
        Hint.objects.filter(access=access).exclude(**asked).delete()
        # One that has failed is asked for anew.
        Hint.objects.filter(access=access, move="").update(text="")
        write.topics.append(work_topic("hints"))
        return Hint.objects.get_or_create(
            access=access, defaults={**asked, "asked_at": timezone.now()}
        )[0]


def answer_hint(access_id: int) -> None:
    """One step of due work."""
    hint = Hint.objects.select_related("access__match").filter(pk=access_id, move="").first()
    if hint is None:
        return
    table = load_table(hint.access.match)
    view = table.deal.view(hint.access.seat)
    # Unless it has been asked anew since.
    row = Hint.objects.filter(pk=access_id, asked_at=hint.asked_at)
    if view.on_turn and (table.match.version, len(view.swaps)) == (hint.version, hint.swaps):
        # Seeded by the version, so that asking twice gives the same advice.
        found = PLAYERS.run(hint_for, view, hint.version)
        with translation.override(hint.language):
            row.update(move=_as_text(found.moves), text=explain_hint(found, table.names))
    else:
        row.delete()
    publish(notebook_topic(hint.access.notebook_id))


def give_up_on_hint(access_id: int) -> None:
    row = Hint.objects.filter(pk=access_id, move="")
    for language, notebook_id in row.values_list("language", "access__notebook"):
        with translation.override(language):
            row.update(text=_("The expert could not work out a hint. The fault is ours."))
        publish(notebook_topic(notebook_id))


def _as_text(moves: Sequence[Move]) -> str:
    """A burial is one piece of advice: "bury C2 C6 D3 D7"."""
    further = [str(move.card) for move in moves[1:] if isinstance(move, Bury)]
    return " ".join([str(moves[0]), *further])
