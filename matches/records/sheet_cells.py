"""What people type into the cells of a score sheet, and what we write there."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from matches.rules import Announcement, Fault
from matches.rules.names import name_key, same_name

from .errors import Flaw, RecordError

# Spellings, as `fold` leaves them.
DEAL_HEADERS = {"deal", "dealno", "tur", "turno", "round"}
ANNOUNCER_HEADERS = {"announcer", "anonscu", "anonsci", "anonseden", "sekizci"}
ANNOUNCEMENT_HEADERS = {"announcement", "anons", "koz", "trump"}
_TOTAL_WORDS = re.compile("toplam|total|^sum$|^sonuc$|^skor$|^puan$|^scores?$|^[σ∑]$")
_SPELLINGS = {
    Announcement.CLUBS: "clubs club sinek ♣ ♧",
    Announcement.DIAMONDS: "diamonds diamond karo ♦ ♢",
    Announcement.HEARTS: "hearts heart kupa yurek ♥ ♡ ❤",
    Announcement.SPADES: "spades spade maca ♠ ♤",
    Announcement.NO_TRUMP: "notrump notrumps nt kozsuz kozsus",
    Announcement.MISERE: "misere mizer elalmaz almaz bezlew",
    Announcement.PAS: "pas pass",
}
_ANNOUNCEMENTS = {word: each for each, words in _SPELLINGS.items() for word in words.split()}

MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒―", "-"))
_NUMBER = re.compile(r"'?([+-]?\d{1,6})(?:[.,]0*)?|\((\d{1,6})(?:[.,]0*)?\)")
_FORMULA = re.compile("'*[=+@＝＋－＠-]")


def fold(text: str) -> str:
    """Lower case, without accents, spaces or punctuation: `MAÇA.` is `maca`."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(c for c in letters if unicodedata.category(c)[0] in "LNS")


def is_blank(cell: str) -> bool:
    """Empty, or struck through with dashes."""
    return not _compact(cell).strip("-")


def is_totals_label(cell: str) -> bool:
    return bool(_TOTAL_WORDS.search(fold(cell)))


def find_announcement(cell: str) -> Announcement | None:
    """A word, a suit's symbol, or both where they agree."""
    meanings = {_ANNOUNCEMENTS.get(part) for part in re.findall(r"\w+|\W", fold(cell))}
    return meanings.pop() if len(meanings) == 1 else None


def parse_announcement(cell: str) -> Announcement:
    if announcement := find_announcement(cell):
        return announcement
    raise RecordError(Fault.UNKNOWN_ANNOUNCEMENT, text=cell)


def parse_number(cell: str) -> int:
    """Accountants' formats write 0 as a dash and −2 as `(2)`."""
    if is_blank(cell):
        return 0
    number = _NUMBER.fullmatch(_compact(cell))
    if not number:
        raise RecordError(Flaw.NOT_A_NUMBER, text=cell)
    return int(number[1] or f"-{number[2]}")


def find_seat(cell: str, players: Sequence[str]) -> int | None:
    """The one player whom the cell names, in any case and if need be without accents."""
    name = unescape_name(cell)
    likenesses: tuple[Callable[[str], bool], ...] = (
        lambda player: name_key(player) == name_key(name),
        lambda player: same_name(player, name),
        lambda player: fold(player) == fold(name) != "",
    )
    for alike in likenesses:
        seats = [seat for seat, player in enumerate(players) if alike(player)]
        if len(seats) == 1:
            return seats[0]
    return None


def escape_name(name: str) -> str:
    """Keep a spreadsheet from running the name. One that looks escaped is escaped again."""
    return f"'{name}" if _FORMULA.match(name) else name


def unescape_name(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _compact(cell: str) -> str:
    visible = (c for c in cell if not c.isspace() and unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", "".join(visible)).translate(MINUS_SIGNS)
