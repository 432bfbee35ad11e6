"""An upload's matches, grouped by what saving would do with them, and what it did."""

from collections.abc import Mapping
from typing import NamedTuple

from django.forms import BoundField, Form
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from matches.core.display.score_table import ScoreTable, score_table
from matches.notebook.copies import Copy
from matches.notebook.planning import Group
from matches.notebook.previews import Listing, Result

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
    listing: Listing
    question: BoundField | None
    warns_of_sheets: bool
    is_new: bool
    shows_both_copies: bool


def sections(listings: Mapping[Group, Listing], form: Form) -> list[Section]:
    return [
        Section(
            str(_TITLES[group]),
            listing,
            question=form[group] if group in form.fields else None,
            warns_of_sheets=listing.become_sheets and group is not Group.SAME,
            is_new=group is Group.NEW,
            shows_both_copies=group is not Group.SAME,
        )
        for group, listing in listings.items()
    ]


def deals_read(copy: Copy | None) -> ScoreTable | None:
    """The whole sheet, where the file holds a single match."""
    return score_table(copy.standings, copy.sheet.players, copy.sheet.remarks) if copy else None


def saved_sentences(result: Result) -> list[str]:
    sentences = []
    if count := result.added:
        text = ngettext("%(count)s match was added.", "%(count)s matches were added.", count)
        sentences.append(text % {"count": count})
    if count := result.replaced:
        text = ngettext("%(count)s match was updated.", "%(count)s matches were updated.", count)
        sentences.append(text % {"count": count})
    if result.has_company:
        sentences.append(gettext("The file’s players and groups are in the notebook."))
    if result.has_personal:
        sentences.append(gettext("Your seats, daily matches and puzzle answers are restored."))
    return sentences or [gettext("The notebook stays as it was.")]
