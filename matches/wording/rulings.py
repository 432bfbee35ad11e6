"""A ruling that is noted on a deal, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from matches.rules.rulings import Foul, Ruling, Rulings

from .terms import signed


def describe_ruling(ruling: Ruling, names: Sequence[str]) -> str:
    """A label, without a full stop. An agreement has its moves, which are all that it is."""
    if ruling.foul is Foul.AGREED or ruling.by is None:
        return describe_agreement(_describe_moves(ruling, names))
    if ruling.foul is Foul.REVOKE:
        label = _("Illegal card by %(name)s")
    elif ruling.drawer is None:
        label = _("%(name)s kept a card back")
    else:
        label = _("%(name)s kept a card back from %(drawer)s")
    return label % {"name": names[ruling.by], "drawer": names[ruling.drawer or 0]}


def describe_agreement(moves: str) -> str:
    return _("Agreed: %(moves)s") % {"moves": moves}


def _describe_moves(ruling: Ruling, names: Sequence[str]) -> str:
    moves = zip(names, ruling.moved, strict=True)
    listed = ", ".join(f"{name}\N{NO-BREAK SPACE}{signed(gain)}" for name, gain in moves if gain)
    return listed or _("no trick moves")


def describe_rulings(rulings: Rulings, names: Sequence[str]) -> list[str]:
    """For a finished deal, beside its tricks. Each has its moves, unless those tricks show them."""
    return [
        describe_ruling(each, names)
        if each.foul is Foul.AGREED or (len(rulings) == 1 and any(each.moved))
        else f"{describe_ruling(each, names)} ({_describe_moves(each, names)})"
        for each in rulings
    ]
