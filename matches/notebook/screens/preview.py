"""An upload's matches, grouped by what saving would do with them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.forms import BoundField, Form
from django.utils.translation import gettext_lazy as _

from matches.core.score_table import ScoreTable, score_table
from matches.models import Match
from matches.notebook.planning import Group, PlannedMatch

STEPS_SHOWN = 20

_TITLES = {
    Group.NEW: _("New to the notebook"),
    Group.LONGER: _("The file has more than your copy"),
    Group.SHORTER: _("Your copy has more than the file"),
    Group.DIFFERENT: _("The file and your copy differ"),
    Group.PROTECTED: _("Your copy differs, and the file cannot replace it"),
    Group.SAME: _("Already in the notebook"),
}


class Section(NamedTuple):
    title: str
    size: int
    plan: list[PlannedMatch]
    more: int
    question: BoundField | None
    # Matches played with cards that will open as score sheets, and running deals among them.
    become_sheets: bool
    lose_running_deal: bool


def sections(plan: Sequence[PlannedMatch], form: Form) -> list[Section]:
    found = []
    for group in Group:
        members = [planned for planned in plan if planned.group is group]
        copies = [] if group is Group.SAME else [planned.copy for planned in members]
        if members:
            found.append(
                Section(
                    str(_TITLES[group]),
                    len(members),
                    members[:STEPS_SHOWN],
                    more=len(members[STEPS_SHOWN:]),
                    question=form[group] if group in form.fields else None,
                    become_sheets=any(
                        (copy.has_cards or copy.cut_short) and copy.kind == Match.Kind.SHEET
                        for copy in copies
                    ),
                    lose_running_deal=any(copy.cut_short for copy in copies),
                )
            )
    return found


def deals_read(plan: Sequence[PlannedMatch]) -> ScoreTable | None:
    """The whole sheet, where the file holds a single match."""
    if len(plan) != 1:
        return None
    copy = plan[0].copy
    return score_table(copy.standings, copy.sheet.players, copy.sheet.remarks)
