"""Renaming, merging and separating players. Each action can be repeated, and returns the name."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from matches.core.live.notifications import evening_topic, publish, rounds_topic
from matches.core.people import (
    Owner,
    People,
    adopt_name,
    forget_spellings,
    lock_people,
    set_me,
    store_players,
    used_default_names,
)
from matches.core.storage.writing import RefusedError
from matches.models import Group, Notebook
from matches.wording.names import default_names

from .history import MatchHistory


class _Edit:
    """One change of the owner's players. `people` is how they stood before it."""

    def __init__(self, owner: Owner) -> None:
        self.owner, self.people = owner, MatchHistory(owner).people
        self._touched: set[str] = set()

    def player(self, spelling: str) -> str:
        if name := self.people.find(spelling):
            return name
        raise RefusedError(_("Nobody here is called %(name)s any more.") % {"name": spelling})

    def store(self, name: str, spellings: set[str]) -> None:
        store_players(self.owner, {name: spellings})
        self._touched |= spellings

    def forget(self, spellings: set[str]) -> None:
        forget_spellings(self.owner, spellings)
        self._touched |= spellings

    def name_the_owner(self, old: str, new: str) -> None:
        """Giving a name to one's own nameless seats is giving one's own name."""
        if not isinstance(self.owner, Group) and old in used_default_names(self.owner):
            adopt_name(self.owner, new)

    def store_lookalikes(self) -> None:
        """Store those whom a page without the match history would take for an edited player.

        ALI has met ALİ and so is not Ali, but a list of matches cannot know that.
        """
        stored, lookalikes = People(self.owner), {}
        for name in self.people.listed():
            spellings = self.people.spellings_of(name)
            is_mistaken = any(stored.find(each) not in (None, name) for each in spellings)
            if is_mistaken and self._touched.isdisjoint(spellings):
                lookalikes[name] = spellings
        store_players(self.owner, lookalikes)


@contextmanager
def _editing(owner: Owner) -> Iterator[_Edit]:
    with transaction.atomic():
        lock_people(owner)
        yield (edit := _Edit(owner))
        edit.store_lookalikes()
        if isinstance(owner, Group):
            for evening_id in owner.evenings.filter(ended_at=None).values_list("pk", flat=True):
                publish(evening_topic(evening_id), rounds_topic(evening_id))


def rename(owner: Owner, old: str, name: str) -> str:
    """`name` must be clean."""
    with _editing(owner) as edit:
        people, bearer = edit.people, edit.people.find(name)
        if bearer == name and not people.find(old):
            return name
        player = edit.player(old)
        if bearer and bearer != player:
            if bearer in people.listed():
                raise RefusedError(_why_taken(people, player, bearer, name))
            edit.forget(people.spellings_of(bearer))
        edit.store(name, people.spellings_of(player) | {name})
        if people.me == player:
            set_me(owner, name)
        # Otherwise a mistyped name would stay an alias, and claim the next person who has it.
        if player != name and player not in people.uses and not _is_at_an_evening(owner, player):
            edit.forget({player})
        edit.name_the_owner(player, name)
        return name


def _is_at_an_evening(owner: Owner, name: str) -> bool:
    return isinstance(owner, Group) and owner.evenings.filter(players__name=name).exists()


def _why_taken(people: People, player: str, bearer: str, name: str) -> str:
    taken = _("Another player has the name %(name)s already.")
    if bearer != name:
        taken = _("The name %(name)s already stands for another player: %(other)s.")
    advice = _("If the two are one person, merge them below.")
    if people.have_met(people.spellings_of(player), people.spellings_of(bearer)):
        advice = _("Add an initial to tell the two apart.")
    return f"{taken % {'name': name, 'other': bearer}} {advice}"


def merge(owner: Owner, name: str, other_name: str) -> str:
    """The first keeps their name, unless it is the default "Player"."""
    with _editing(owner) as edit:
        people, player, other = edit.people, edit.player(name), edit.player(other_name)
        if player in default_names():
            player, other = other, player
        if player == other:
            return player
        own, others = people.spellings_of(player), people.spellings_of(other)
        if people.have_met(own, others):
            refusal = _("%(one)s and %(other)s have played in one match, so they are two people.")
            raise RefusedError(refusal % {"one": player, "other": other})
        edit.store(player, own | others)
        if people.me == other:
            set_me(owner, player)
        edit.name_the_owner(other, player)
        return player


def separate(owner: Owner, name: str, spellings: Collection[str]) -> str:
    """The spellings become one other player, who is called by the most usual of them."""
    with _editing(owner) as edit:
        player = edit.player(name)
        in_use = edit.people.in_use(player)
        leaving = [each for each in in_use if each in spellings]
        if player in leaving or (leaving and leaving == in_use):
            raise RefusedError(_("Leave at least one of the names with this player."))
        if leaving:
            edit.store(player, edit.people.spellings_of(player) - set(leaving))
            edit.store(leaving[0], set(leaving))
        return player


def mark_as_me(notebook_id: int, name: str, *, is_me: bool) -> str:
    """Matches played under a default name count for whoever has the mark, and move with it."""
    with _editing(notebook_id) as edit:
        people, player, defaults = edit.people, edit.player(name), set(default_names())
        if (people.me == player) == is_me:
            return player
        unclaimed = [people.spellings_of(each) for each in default_names()]
        if people.me and people.me not in defaults and len(people.in_use(people.me)) > 1:
            given_up = people.spellings_of(people.me) & defaults
            edit.forget(given_up)
            unclaimed += [{each} for each in sorted(given_up)]
        if is_me:
            spellings = people.spellings_of(player)
            for others in unclaimed:
                if not people.have_met(spellings, others):
                    spellings |= others
            edit.store(player, spellings)
        set_me(notebook_id, player if is_me else None)
        return player


@transaction.atomic
def set_own_name(notebook: Notebook, name: str) -> None:
    """Name the notebook's owner. A player who has that name already is them, unless the two met."""
    lock_people(notebook.pk)
    if old := notebook.own_name:
        people = MatchHistory(notebook.pk).people
        bearer = people.find(name)
        if bearer in people.merge_candidates(old):
            old = merge(notebook.pk, old, bearer)
        rename(notebook.pk, old, name)
    adopt_name(notebook.pk, name)
