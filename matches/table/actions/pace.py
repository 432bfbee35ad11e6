"""Changing a running table's pace, once those who must agree have done so."""

from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.live.presence import presence_topic
from matches.core.live.table_events import add_table_event, bump_seating_version
from matches.core.storage.writing import RefusedError, Write, WriteConditions
from matches.models import Match
from matches.table.state import Table, missing_votes, open_votes
from matches.wording.friends import Happening

from .playing import writing_table
from .standing_in import check_among_friends, expect_page, play_on


def vote_for_pace(match: Match, seat: int, conditions: WriteConditions, pace: Match.Pace) -> None:
    """Propose the pace, or agree to it. For a match that the running transaction has locked."""
    with writing_table(match, conditions, any_version=True) as (write, table):
        check_among_friends(table)
        write.bump_version = False
        if pace == match.pace:
            return
        votes = open_votes(match)
        if not votes:
            match.pace_proposed_at = timezone.now()
        match.pace_votes = "".join(map(str, dict.fromkeys([*votes, seat])))
        if pace == Match.Pace.CORRESPONDENCE:
            for each in missing_votes(match, table.seats):
                expect_page(match, each, timezone.now())
        if not missing_votes(match, table.seats):
            _change_pace(write, table, pace, seat)
        bump_seating_version(match)


def decline_pace(match: Match, seat: int, conditions: WriteConditions, pace: Match.Pace) -> None:
    """Say no to a proposal, or withdraw from it. Either ends it."""
    with writing_table(match, conditions, any_version=True) as (write, table):
        write.bump_version = False
        if pace == match.pace:
            raise RefusedError(_("That was decided meanwhile. You can propose to change it back."))
        if votes := open_votes(match):
            match.pace_votes, match.pace_proposed_at = "", None
            if seat != votes[0]:
                add_table_event(match, Happening.PACE_DECLINED, table.seats[seat])
            bump_seating_version(match)


def _change_pace(write: Write, table: Table, pace: Match.Pace, by: int) -> None:
    match = write.match
    match.pace, match.pace_votes, match.pace_proposed_at = pace, "", None
    # The player on turn gets the whole of the new allowance.
    match.turn_since = match.active_at = timezone.now()
    write.topics.append(presence_topic(match.pk))
    happening = Happening.OVER_DAYS if match.is_correspondence else Happening.TOGETHER
    add_table_event(match, happening, table.seats[by])
    if match.is_correspondence:
        # Nobody asked for these stand-ins, and their players have not had three days.
        holders = match.accesses.filter(plays_from__lte=table.position)
        held = set(holders.values_list("seat", flat=True))
        for each in table.seats:
            if each.away and each.index in held:
                each.bot_level, each.away = "", False
                each.save(update_fields=["bot_level", "away"])
        play_on(write, table)
