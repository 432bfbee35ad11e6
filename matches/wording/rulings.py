"""A ruling that is noted on a deal, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from matches.rules.rulings import Foul, Ruling

from .terms import signed


def describe_ruling(ruling: Ruling, names: Sequence[str]) -> str:
    """A label, without a full stop. An agreement has its moves, which are all that it is."""
    if ruling.foul is Foul.AGREED or ruling.by is None:
        return describe_agreement(describe_moves(ruling, names))
    if ruling.foul is Foul.REVOKE:
        # Translators: a revoke is a card that the rules forbid, such as not following suit.
        label = _("Revoke by %(name)s")
    elif ruling.drawer is None:
        label = _("%(name)s kept a card back")
    else:
        label = _("%(name)s kept a card back from %(drawer)s")
    return label % {"name": names[ruling.by], "drawer": names[ruling.drawer or 0]}


def describe_agreement(moves: str) -> str:
    return _("Agreed: %(moves)s") % {"moves": moves}


def describe_moves(ruling: Ruling, names: Sequence[str]) -> str:
    moves = zip(names, ruling.moved, strict=True)
    listed = ", ".join(f"{name}\N{NO-BREAK SPACE}{signed(gain)}" for name, gain in moves if gain)
    return listed or _("no trick moves")


def describe_applied(ruling: Ruling, names: Sequence[str]) -> str:
    """The ruling of a finished deal, with what it moved."""
    label = describe_ruling(ruling, names)
    return label if ruling.foul is Foul.AGREED else f"{label}: {describe_moves(ruling, names)}"
