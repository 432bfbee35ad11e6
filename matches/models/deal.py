"""The entries of a match, each with its targets, tricks, draws and rulings."""

from collections.abc import Iterable

from django.db import models
from django.db.models import F, Q

from matches.records.limits import MAX_NOTE_LENGTH
from matches.records.record import Remark
from matches.rules import Announcement, Dealt, HouseRules, Line, Move, Targets, parse_move
from matches.rules.cards import format_cards
from matches.rules.house import MOST_DEALS
from matches.rules.replay import Entry, Played
from matches.rules.rulings import MOST_RULINGS, Foul, Ruling, Rulings
from matches.rules.seats import SEATS, by_seat
from matches.rules.standings import TRICKS_IN_DEAL

from .match import Match

_CONTRACT = Q(
    announcement__in=[each.value for each in Announcement if each is not Announcement.PAS]
)
_TARGETS = sorted({n for each in Targets for n in HouseRules(targets=each).target_list})


class Deal(models.Model):
    """One entry of the sheet. A pas is an entry too, and shares its number with the next."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="deals", db_index=False)
    position = models.PositiveIntegerField()
    number = models.PositiveSmallIntegerField()
    announcer = models.PositiveSmallIntegerField()
    # Blank while cards are out and the announcer has not spoken.
    announcement = models.CharField(max_length=8, blank=True)
    trump = models.CharField(max_length=8, blank=True)
    # The match's rule `repeat`, since a constraint can see only its own table.
    may_repeat = models.BooleanField(default=False)

    # For a deal played here: the three hands and the kupon as dealt, and the moves, one a line.
    cards = models.TextField(blank=True)
    moves = models.TextField(blank=True)
    # The indexes of the moves that a bot made in a person's seat, with spaces between them.
    stand_in_moves = models.TextField(blank=True, default="", db_default="")

    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    # What a corrected entry said before. A blank announcement: the correction added it.
    corrected = models.BooleanField(default=False)
    was_announcement = models.CharField(max_length=8, blank=True)
    was_tricks = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_deal_per_position"),
            models.UniqueConstraint(
                fields=["match", "announcer", "announcement"],
                condition=_CONTRACT & Q(may_repeat=False),
                name="no_contract_twice",
            ),
            models.UniqueConstraint(
                fields=["match", "number"], condition=_CONTRACT, name="one_contract_per_deal"
            ),
            models.CheckConstraint(
                condition=Q(number__range=(1, MOST_DEALS), announcer__in=SEATS),
                name="deal_is_in_the_match",
            ),
            models.CheckConstraint(
                condition=Q(announcement__in=["", *(each.value for each in Announcement)]),
                name="announcement_is_known",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.announcement}"

    @property
    def played(self) -> Played:
        """Holds every card: never hand it to a template while the deal runs."""
        *hands, kupon = self.cards.splitlines()
        return Played(Dealt.parse(hands, kupon), tuple(map(parse_move, self.moves.splitlines())))

    @played.setter
    def played(self, played: Played) -> None:
        self.cards = "\n".join(map(format_cards, (*played.dealt.hands, played.dealt.kupon)))
        self.moves = self.format_moves(played.moves)

    @staticmethod
    def format_moves(moves: Iterable[Move]) -> str:
        return "\n".join(map(str, moves))

    @property
    def entry(self) -> Entry:
        if self.cards:
            return self.played
        tricks = [seat.tricks for seat in self.seats.all() if seat.tricks is not None]
        return Line(Announcement(self.announcement), by_seat(tricks) if tricks else None)

    @property
    def rulings(self) -> Rulings:
        """Prefetch `ruling_rows` for many deals."""
        return tuple(row.ruling for row in self.ruling_rows.all())

    @property
    def remark(self) -> Remark:
        stand_in = tuple(map(int, self.stand_in_moves.split()))
        if not self.was_announcement:
            return Remark(self.note, added=self.corrected, stand_in=stand_in)
        tricks = by_seat(self.was_tricks) if self.was_tricks else None
        return Remark(self.note, Line(Announcement(self.was_announcement), tricks), False, stand_in)

    @remark.setter
    def remark(self, remark: Remark) -> None:
        """Set the moves first."""
        count = len(self.moves.splitlines()) if remark.stand_in else 0
        self.stand_in_moves = " ".join(str(index) for index in remark.stand_in if index < count)
        self.note = remark.note
        self.corrected = remark.added or remark.was is not None
        self.was_announcement, self.was_tricks = remark.was or ("", None)


class DealSeat(models.Model):
    """A seat's target in a deal (in misère its ceiling), and the tricks that count for it."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="seats", db_index=False)
    seat = models.PositiveSmallIntegerField()
    target = models.PositiveSmallIntegerField()
    tricks = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["deal", "seat"], name="one_result_per_seat"),
            models.UniqueConstraint(fields=["deal", "target"], name="one_seat_per_target"),
            models.CheckConstraint(
                condition=Q(seat__in=SEATS, target__in=_TARGETS), name="seat_and_target_exist"
            ),
            models.CheckConstraint(
                condition=Q(tricks__lte=TRICKS_IN_DEAL), name="at_most_16_tricks"
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat}: {self.tricks} of {self.target}"


class DrawEntitlement(models.Model):
    """In this deal, seat `by` may draw up to `cards` cards from seat `source`."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="draws", db_index=False)
    by = models.PositiveSmallIntegerField()
    source = models.PositiveSmallIntegerField()
    cards = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deal", "by", "source"], name="one_draw_per_pair"),
            models.CheckConstraint(
                condition=Q(by__in=SEATS, source__in=SEATS, cards__range=(1, max(_TARGETS)))
                & ~Q(by=F("source")),
                name="draw_is_possible",
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.by} draws {self.cards} from seat {self.source}"


class DealRuling(models.Model):
    """A ruling that moves tricks. The deal's `DealSeat.tricks` include the move."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="ruling_rows", db_index=False)
    # Among the deal's rulings, in the order in which they were noted.
    position = models.PositiveSmallIntegerField()
    foul = models.CharField(max_length=12)
    by = models.PositiveSmallIntegerField(null=True, blank=True)
    drawer = models.PositiveSmallIntegerField(null=True, blank=True)
    # What each seat gains. One row holds all three, so that a constraint can add them up.
    moved_0 = models.SmallIntegerField()
    moved_1 = models.SmallIntegerField()
    moved_2 = models.SmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["deal", "position"], name="one_ruling_per_position"),
            models.CheckConstraint(
                condition=Q(foul__in=[each.value for each in Foul], position__lt=MOST_RULINGS),
                name="ruling_is_known",
            ),
            models.CheckConstraint(
                condition=Q(by__isnull=False, by__in=SEATS)
                | Q(by__isnull=True, foul=Foul.AGREED.value),
                name="a_foul_has_an_offender",
            ),
            models.CheckConstraint(
                condition=Q(drawer__isnull=True)
                | Q(foul=Foul.KEPT_BACK.value, drawer__in=SEATS) & ~Q(drawer=F("by")),
                name="drawer_is_an_opponent",
            ),
            models.CheckConstraint(
                condition=Q(
                    moved_0=0 - F("moved_1") - F("moved_2"),
                    **{f"moved_{s}__range": (-TRICKS_IN_DEAL, TRICKS_IN_DEAL) for s in SEATS},
                ),
                name="moved_tricks_add_up",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.foul}: {self.ruling.moved}"

    @property
    def ruling(self) -> Ruling:
        moved = (self.moved_0, self.moved_1, self.moved_2)
        return Ruling(Foul(self.foul), self.by, moved, self.drawer)

    @ruling.setter
    def ruling(self, ruling: Ruling) -> None:
        self.foul, self.by, (self.moved_0, self.moved_1, self.moved_2), self.drawer = ruling
