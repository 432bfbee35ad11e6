"""What each lesson says and asks, step by step."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from matches.learn import checks, positions
from matches.rules import Deal, Move


@dataclass(frozen=True)
class Step:
    title: str | Promise
    text: str | Promise
    # With a check the learner makes a move; without one they read, and tap Next.
    check: Callable[[Deal, Move], str] | None = None
    # Before the step is shown, the table changes to this deal, and the others make these moves.
    deal: Deal | None = None
    others: tuple[str, ...] = ()
    # Otherwise a right move lights up only after a wrong one.
    shows_answer: bool = False

    @property
    def is_task(self) -> bool:
        return self.check is not None


@dataclass(frozen=True, eq=False)
class Lesson:
    """The first step has a deal, and the last asks for no move."""

    slug: str
    name: str | Promise
    steps: tuple[Step, ...]
    # What has not been taught yet is kept off the table.
    shows_trumps: bool = True
    shows_targets: bool = True

    @property
    def number(self) -> int:
        return LESSONS.index(self) + 1


_TRICKS = (
    Step(
        _("Your goal: take tricks"),
        _(
            "In a trick, each player lays one card and the strongest wins. "
            "Take more tricks than your target, and you score points."
        ),
        deal=positions.FOLLOWING_SUIT,
    ),
    Step(
        _("Follow suit"),
        _("Ada began with a heart, so you must play a heart if you have one. Tap it."),
        checks.any_move,
        others=("play HK", "play H5"),
        shows_answer=True,
    ),
    Step(
        _("Ada takes this trick"),
        _("The king is the highest heart. Whoever takes a trick leads: they begin the next one."),
    ),
    Step(
        _("Now take one yourself"),
        _("Cards rise from 2 to 10, then jack, queen, king and ace. Beat Efe’s queen."),
        checks.takes_the_trick,
        others=("play S9", "play SQ"),
    ),
    Step(
        _("Yours! Now you lead"),
        _("You may begin with any card. Choose one that nobody can beat."),
        checks.takes_the_trick,
    ),
    Step(
        _("Yours again"),
        _(
            "Efe has no spades left, and so may play any card. "
            "But spades were led, so even the ace of diamonds loses."
        ),
        others=("play SJ", "play DA"),
    ),
)
_TRUMPS = (
    Step(
        _("Hearts are trumps"),
        _(
            "Trumps are the strongest suit. Efe has no clubs and played one, "
            "but you have a club, so you must follow suit."
        ),
        checks.any_move,
        deal=positions.TRUMPING,
        others=("play CA", "play H6"),
    ),
    Step(
        _("A 6 beats an ace"),
        _("Any trump beats every card of the other suits, so Efe takes the trick."),
    ),
    Step(
        _("You have no spades"),
        _("So you may play any card. Take the trick from Efe’s ace."),
        checks.takes_the_trick,
        others=("play SA",),
    ),
    Step(
        _("Your trump wins"),
        _("Ada had to follow with a spade. When several trumps meet, the highest one wins."),
        others=("play S6",),
    ),
)
_SCORE = (
    Step(
        _("Everyone has a target"),
        _(
            "Of a deal’s 16 tricks, Efe needs 8, you need 5 and Ada 3. "
            "The marks by each name count them."
        ),
        deal=positions.LAST_TRICKS,
    ),
    Step(
        _("You have 4 of your 5"),
        _("Two tricks are left. Take this one."),
        checks.takes_the_trick,
        others=("play D10",),
    ),
    Step(
        _("Target reached"),
        _("Every trick from here on is a point. Play your last card."),
        checks.takes_the_trick,
        others=("play D8",),
    ),
    Step(
        _("6 tricks − 5 = 1 point"),
        _(
            "Efe fell one short, and loses a point. "
            "The targets move round after each deal, and the highest total wins the match."
        ),
        others=("play C4", "play C9"),
    ),
)
_CALLING = (
    Step(
        _("You choose the trumps"),
        _("Whoever needs 8 tricks calls them. Call the suit that you have most of."),
        checks.calls_longest_suit,
        deal=positions.FIRST_CALL,
    ),
    Step(
        _("Seven trumps!"),
        _("But that call is now spent: you may call each suit only once in a match."),
    ),
    Step(
        _("Three deals later"),
        _("It is your call again, and spades are spent. Call the longest suit that is left."),
        checks.calls_longest_suit,
        deal=positions.SECOND_CALL,
    ),
    Step(
        _("Hearts it is"),
        _("In a full match of 15 deals, you call every suit once, and once play with no trump."),
    ),
)
_KUPON = (
    Step(
        _("The caller gets the kitty"),
        _(
            "These four cards were left over. "
            "Tap a trump or an ace, then a low card to give for it."
        ),
        checks.improves_the_hand,
        deal=positions.KUPON,
    ),
    Step(
        _("A better hand already"),
        _("The kitty has one more good card. Swap for that too."),
        checks.improves_the_hand,
    ),
    Step(
        _("Only low cards are left"),
        _("Tap START to finish."),
        checks.improves_the_hand,
    ),
    Step(
        _("Ready to play"),
        _("The kitty is out of play, and nobody else sees it. As the caller, you lead first."),
    ),
)
_DRAWS = (
    Step(
        _("You earned a draw"),
        _(
            "Last deal you were one trick over, and Efe one short. "
            "Pick a suit: you give your lowest card of it, and get Efe’s highest."
        ),
        checks.gains_a_card,
        deal=positions.DRAWING,
    ),
    Step(
        _("Low card out, high card in"),
        _("Each trick over your target earns one draw in the next deal, in any suit but trumps."),
    ),
    Step(
        _("Now the other side"),
        _("This time you fell one trick short, and Ada was one over. So Ada draws from you."),
        deal=positions.DRAWN_FROM,
    ),
    Step(
        _("There goes your ace"),
        _("Ada picked diamonds, and got your highest. A missed trick costs a point and a card."),
        others=("draw 0 diamonds",),
    ),
)

LESSONS = (
    Lesson(
        "tricks",
        pgettext_lazy("lesson", "Tricks"),
        _TRICKS,
        shows_trumps=False,
        shows_targets=False,
    ),
    Lesson("trumps", pgettext_lazy("lesson", "Trumps"), _TRUMPS, shows_targets=False),
    Lesson("score", pgettext_lazy("lesson", "The score"), _SCORE),
    Lesson("calling", pgettext_lazy("lesson", "Calling"), _CALLING),
    Lesson("kitty", pgettext_lazy("lesson", "The kitty"), _KUPON),
    Lesson("draws", pgettext_lazy("lesson", "Draws"), _DRAWS),
)
BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}


def lesson_after(lesson: Lesson) -> Lesson | None:
    return next(iter(LESSONS[lesson.number :]), None)
