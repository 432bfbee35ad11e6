"""What the preview asks about a score sheet, and the answers that it offers."""

from django.utils.translation import gettext_lazy as _

from matches.records.sheet_games import EACH_DEAL, OTHER_SEATS, PLAYER_BEFORE, RUNNING, Topic
from matches.records.sheet_questions import NEW_MATCH, ONE_MATCH
from matches.records.sheet_words import Role

QUESTIONS = {
    Topic.ENCODING: _("How are the names spelt?"),
    Topic.COLUMNS: _("What is in each column?"),
    Topic.GAPS: _("Is this one match or several?"),
    Topic.LETTERS: _("What do the letters stand for?"),
    Topic.FIRST: _("Who called first, and who next?"),
    Topic.NUMBERS: _("What are the numbers?"),
    Topic.GAME: _("Which game was this?"),
    Topic.ORDER: _("Which way did the turns go?"),
    Topic.DATES: _("Which date is meant?"),
}
HINTS = {
    Topic.ENCODING: _(
        "This file does not say which alphabet it is in. "
        "If no spelling is right, save it again as .xlsx."
    ),
    Topic.GAPS: _("The deals are not numbered, and there are empty rows or totals between them."),
    Topic.LETTERS: _("S is spades in English, and sinek (clubs) in Turkish."),
    Topic.FIRST: _(
        "The sheet does not say. If it holds several matches that began differently, add a column "
        "“caller” and upload it again."
    ),
    Topic.NUMBERS: _("Choose the one with the right totals."),
    Topic.GAME: _("The names are in playing order."),
    Topic.ORDER: _("The callers take turns against the order of the columns."),
    Topic.DATES: _("The file’s dates do not show whether the day or the month comes first."),
}
# Where only one answer fits.
CONFIRMATIONS = {
    EACH_DEAL: _("Some cells are empty, and count as 0. Are these the right totals?"),
    RUNNING: _("They add up only as running totals. Are these the right totals?"),
}
CODE_PAGE_NAMES = {
    "cp1254": (_("Turkish"), "Windows"),
    "cp1251": (_("Bulgarian"), "Windows"),
    "cp1250": (_("Polish"), "Windows"),
    "cp857": (_("Turkish"), "MS-DOS"),
    "cp866": (_("Bulgarian"), "MS-DOS"),
    "cp852": (_("Polish"), "MS-DOS"),
    "mac_turkish": (_("Turkish"), "Macintosh"),
    "mac_cyrillic": (_("Bulgarian"), "Macintosh"),
    "mac_latin2": (_("Polish"), "Macintosh"),
}
# Games, seatings and dates are named from the match itself.
ANSWERS = {
    NEW_MATCH: _("A new match begins after each gap"),
    ONE_MATCH: _("It is one match"),
    "en": _("English: S is spades"),
    "tr": _("Turkish: S is sinek (clubs)"),
    "bg": _("Bulgarian: П is пика (spades)"),
    "pl": _("Polish: P is pik (spades)"),
    EACH_DEAL: _("Each deal’s own scores"),
    RUNNING: _("Running totals so far"),
    OTHER_SEATS: _("The columns are not in playing order"),
    PLAYER_BEFORE: _("House rule: the player before calls next"),
}
ROLES = {
    Role.PLAYER: _("A player’s numbers"),
    Role.ANNOUNCER: _("Who called"),
    Role.ANNOUNCEMENT: _("Trumps"),
    Role.DEAL: _("The deal’s number"),
    Role.MATCH: _("The match’s number"),
    Role.DATE: _("Date"),
}
TEMPLATE_HINTS = (
    _("Write the three names over “Player”, in playing order."),
    _("In each row: who called, what trumps were, and everyone’s tricks or scores."),
    _("The calls: clubs, diamonds, hearts, spades, no trump, pass."),
    _("A pass takes a row of its own, without numbers."),
    _("For another match, go on below and number its deals from one again."),
)
