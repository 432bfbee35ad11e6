"""Changing who is who. Each change can be repeated, and returns the person's name after it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from matches.core.people import Identity, People, lock_people, people_as_json, store_people
from matches.core.storage.writing import RefusedError
from matches.models import Notebook, Person

from .directory import Directory, nameless


class _Edit(Directory):
    """The people are changed in memory, and those who were touched are stored at the end."""

    def __init__(self, notebook_id: int) -> None:
        super().__init__(notebook_id)
        self.notebook_id = notebook_id
        stored = (self.people.find(each["name"]) for each in people_as_json(notebook_id))
        self.kept = set(filter(None, stored))

    def person(self, name: str) -> Identity:
        if person := self.people.find(name):
            return person
        raise RefusedError(_("Nobody here is called %(name)s any more.") % {"name": name})

    def set_name(self, person: Identity, name: str) -> None:
        # A name that no match has is let go, or a mistyped one would swallow its next bearer.
        if person.name not in self.uses:
            person.spellings.discard(person.name)
        person.name = name
        person.spellings.add(name)
        self.kept.add(person)

    def forget(self, person: Identity) -> None:
        person.spellings, person.is_me = set(), False

    def store(self) -> None:
        self._replace([each for each in self.kept if each.spellings])
        # ALI, who has met ALİ, must not pass for a renamed Ali where the matches are not at hand.
        stored = People(self.notebook_id)
        others = (each for each in self.people.everyone() if each not in self.kept)
        store_people(self.notebook_id, [p for p in others if any(map(stored.find, p.spellings))])

    def _replace(self, people: list[Identity]) -> None:
        Person.objects.filter(notebook=self.notebook_id).delete()
        store_people(self.notebook_id, people)


@contextmanager
def _editing(notebook_id: int) -> Iterator[_Edit]:
    with transaction.atomic():
        lock_people(notebook_id)
        yield (edit := _Edit(notebook_id))
        edit.store()


def rename(notebook_id: int, old: str, name: str) -> str:
    """`name` must be clean."""
    with _editing(notebook_id) as edit:
        bearer = edit.people.find(name)
        if bearer and bearer.name == name and not edit.people.find(old):
            return name
        person = edit.person(old)
        if bearer and bearer is not person:
            if bearer in edit.everyone():
                raise RefusedError(_taken(edit, person, bearer, name))
            edit.forget(bearer)
        _follow_with_own_name(notebook_id, person, name)
        edit.set_name(person, name)
        return name


def _taken(edit: _Edit, person: Identity, bearer: Identity, name: str) -> str:
    taken = _("Another player has the name %(name)s already.")
    if bearer.name != name:
        taken = _("The name %(name)s already stands for another player: %(other)s.")
    advice = _("If the two are one person, merge them below.")
    if edit.have_met(person, bearer):
        advice = _("Add an initial to tell the two apart.")
    return f"{taken % {'name': name, 'other': bearer.name}} {advice}"


def merge(notebook_id: int, name: str, other_name: str) -> str:
    """The first keeps their name, unless it is none."""
    with _editing(notebook_id) as edit:
        person, other = edit.person(name), edit.person(other_name)
        if person.name in nameless():
            person, other = other, person
        if person is other:
            return person.name
        if edit.have_met(person, other):
            refusal = _("%(one)s and %(other)s have played in one match, so they are two people.")
            raise RefusedError(refusal % {"one": person.name, "other": other.name})
        _follow_with_own_name(notebook_id, other, person.name)
        person.spellings |= other.spellings
        person.is_me |= other.is_me
        edit.kept.add(person)
        edit.forget(other)
        return person.name


def separate(notebook_id: int, name: str, spellings: Collection[str]) -> str:
    """The spellings become one other person, who is called by the usual one."""
    with _editing(notebook_id) as edit:
        person = edit.person(name)
        leaving = [each for each in edit.in_use(person) if each in spellings]
        if person.name in leaving or (leaving and leaving == edit.in_use(person)):
            raise RefusedError(_("Leave at least one of the names with this player."))
        if leaving:
            person.spellings -= set(leaving)
            edit.kept |= {person, Identity(leaving[0], set(leaving))}
        return person.name


def mark_as_me(notebook_id: int, name: str, *, is_me: bool) -> str:
    """Matches played without a name go to whoever is "me", and leave with the mark."""
    with _editing(notebook_id) as edit:
        person = edit.person(name)
        if person.is_me == is_me:
            return person.name
        unnamed = [edit.people.find(each) for each in nameless()]
        free = [each for each in unnamed if each and each.name in nameless()]
        for former in (each for each in edit.people.everyone() if each.is_me):
            former.is_me = False
            if former.name not in nameless() and len(edit.in_use(former)) > 1:
                given_up = former.spellings & set(nameless())
                free += [Identity(each, {each}) for each in given_up]
                former.spellings -= given_up
        if is_me:
            person.is_me = True
            edit.kept.add(person)
            for each in free:
                if each is not person and not edit.have_met(person, each):
                    person.spellings |= each.spellings
                    edit.forget(each)
            if person.name not in nameless():
                Notebook.objects.filter(pk=notebook_id).update(own_name=person.name)
        return person.name


def _follow_with_own_name(notebook_id: int, person: Identity, name: str) -> None:
    """The next card table offers the new name."""
    Notebook.objects.filter(pk=notebook_id, own_name__in=person.spellings).update(own_name=name)
