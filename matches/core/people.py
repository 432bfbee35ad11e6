"""Who is who in one notebook, worked out from the seats' spellings whenever it is read.

A notebook also holds matches that others made, so no rename or merge is written into a seat.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from django.db import transaction
from django.db.models import Max

from matches.models import Notebook, Person, Seat, Spelling
from matches.rules.names import name_key

# How often each company sat together, by the spellings of its seats.
Tables = Mapping[tuple[str, ...], int]


class PersonJson(TypedDict):
    name: str
    # The other names under which they sit in matches.
    spellings: list[str]
    me: bool


@dataclass(eq=False)
class Identity:
    name: str
    # The name itself is one of them.
    spellings: set[str] = field(default_factory=set)
    is_me: bool = False


class People:
    """One query. Names that differ only in case or spaces are one person, unless they have met.

    Without `tables` it knows only those who were renamed, merged or marked as "me". With them it
    also gives everyone else their usual spelling.
    """

    def __init__(self, notebook_id: int | None, tables: Tables | None = None) -> None:
        self._by_spelling: dict[str, Identity] = {}
        self._by_key: defaultdict[tuple[str, str], list[Identity]] = defaultdict(list)
        self.me: str | None = None
        for stored in people_as_json(notebook_id):
            identity = Identity(stored["name"], is_me=stored["me"])
            for spelling in (stored["name"], *stored["spellings"]):
                self._learn(spelling, identity)
            if identity.is_me:
                self.me = identity.name
        self._meet(tables or {})

    def everyone(self) -> list[Identity]:
        return list(dict.fromkeys(self._by_spelling.values()))

    def find(self, spelling: str) -> Identity | None:
        return self._by_spelling.get(spelling) or next(iter(self._alike(spelling)), None)

    def name_of(self, spelling: str) -> str:
        """The person's present name, or the spelling if it is unknown."""
        identity = self.find(spelling)
        return identity.name if identity else spelling

    def at_table(self, spellings: Iterable[str]) -> tuple[str, ...]:
        """Never one person twice: the closest spelling is theirs, and the other stays as it is."""
        seats = tuple(spellings)
        names = tuple(map(self.name_of, seats))
        if len(set(names)) == len(names):
            return names
        claims = sorted(zip(names, seats, strict=True), key=lambda claim: _distance(*claim))
        holders = dict(reversed(claims))
        return tuple(
            name if holders[name] == seat else seat for name, seat in zip(names, seats, strict=True)
        )

    def in_seats(self, seats: Iterable[Seat]) -> tuple[str, ...]:
        """As `at_table`, but a bot keeps its name even if a person goes by it."""
        taken = list(seats)
        names = self.at_table("" if seat.is_bot else seat.name for seat in taken)
        return tuple(name or seat.name for name, seat in zip(names, taken, strict=True))

    def _meet(self, tables: Tables) -> None:
        uses: Counter[str] = Counter()
        met: defaultdict[str, set[str]] = defaultdict(set)
        for table, count in tables.items():
            for spelling in filter(None, table):
                uses[spelling] += count
                met[spelling].update(table)
        weights: Counter[Identity] = Counter()
        # Capitals come last: ALI may be Ali or Alı, and must not make one person of the two.
        for spelling in sorted(uses, key=lambda s: (s.isupper(), "I" in s[1:], -uses[s], s)):
            if spelling not in self._by_spelling:
                unmet = (p for p in self._alike(spelling) if p.spellings.isdisjoint(met[spelling]))
                usual = max(unmet, key=weights.__getitem__, default=None)
                self._learn(spelling, usual or Identity(spelling))
            weights[self._by_spelling[spelling]] += uses[spelling]

    def _learn(self, spelling: str, identity: Identity) -> None:
        # A spelling in capitals is a poor guide to further ones, unless it is all there is.
        if not (spelling.isupper() and identity in self._alike(spelling)):
            for key in keys_of(spelling):
                if identity not in self._by_key[key]:
                    self._by_key[key].append(identity)
        identity.spellings.add(spelling)
        self._by_spelling[spelling] = identity

    def _alike(self, spelling: str) -> list[Identity]:
        return [identity for key in keys_of(spelling) for identity in self._by_key.get(key, ())]


def keys_of(spelling: str) -> list[tuple[str, str]]:
    """The two ways in which `same_name` finds names equal, the likelier first."""
    return [("turkish", name_key(spelling)), ("other", name_key(spelling.casefold()))]


def _distance(name: str, spelling: str) -> tuple[bool, ...]:
    keys = zip(keys_of(name), keys_of(spelling), strict=True)
    return name != spelling, *(one != other for one, other in keys)


def people_as_json(notebook_id: int | None) -> list[PersonJson]:
    """Those who were renamed, merged or marked as "me". One query."""
    if notebook_id is None:
        return []
    rows = Person.objects.filter(notebook=notebook_id).order_by("name", "spellings__text")
    people: dict[str, PersonJson] = {}
    for name, is_me, spelling in rows.values_list("name", "is_me", "spellings__text"):
        person = people.setdefault(name, {"name": name, "spellings": [], "me": is_me})
        if spelling:
            person["spellings"].append(spelling)
    return list(people.values())


def adds_to_people(notebook_id: int | None, people: Sequence[PersonJson]) -> bool:
    """Whether `restore_people` would change anything."""
    own = People(notebook_id)
    known = {spelling for identity in own.everyone() for spelling in identity.spellings}
    return any(
        not known.issuperset([person["name"], *person["spellings"]])
        or (person["me"] and not own.me)
        for person in people
    )


@transaction.atomic
def restore_people(notebook_id: int, people: Sequence[PersonJson]) -> None:
    """Add to what the notebook knows, whose own names and "me" stand. Names must be clean."""
    lock_people(notebook_id)
    own = People(notebook_id)
    known = own.everyone()
    owners = {spelling: identity for identity in known for spelling in identity.spellings}
    in_file = {spelling for person in people for spelling in (person["name"], *person["spellings"])}
    # Whom the file has under other capitals, if it does not tell the two apart itself.
    unnamed = {identity for identity in known if identity.spellings.isdisjoint(in_file)}
    has_me = own.me is not None
    for person in people:
        spellings = [person["name"], *person["spellings"]]
        exact = [owners[each] for each in spellings if each in owners]
        alike = [found for found in map(own.find, spellings) if found and found in unnamed]
        identity = next(iter(exact + alike), None)
        if identity is None:
            known.append(identity := Identity(person["name"]))
        unnamed.discard(identity)
        for spelling in spellings:
            owners.setdefault(spelling, identity).spellings.add(spelling)
        if person["me"] and not has_me:
            identity.is_me = has_me = True
    Person.objects.filter(notebook=notebook_id).delete()
    store_people(notebook_id, known)


def lock_people(notebook_id: int) -> None:
    """Call inside a transaction, before reading what a change of people rests on."""
    list(Notebook.objects.select_for_update(no_key=True).filter(pk=notebook_id).values("pk"))


def store_people(notebook_id: int, identities: Sequence[Identity]) -> None:
    rows = Person.objects.bulk_create(
        Person(notebook_id=notebook_id, name=each.name, is_me=each.is_me) for each in identities
    )
    Spelling.objects.bulk_create(
        Spelling(person=row, text=spelling)
        for row, identity in zip(rows, identities, strict=True)
        for spelling in sorted(identity.spellings - {identity.name})
    )


MOST_OFFERED = 50


def known_names(notebook: Notebook | None) -> list[str]:
    """By their present names: me, and then those who played most recently."""
    if notebook is None:
        return []
    players = notebook.players.annotate(last=Max("seats__match__started_at"))
    recent = players.filter(last__isnull=False).order_by("-last", "pk")
    people = People(notebook.pk)
    names = map(people.name_of, recent.values_list("name", flat=True)[:MOST_OFFERED])
    return list(dict.fromkeys(filter(None, [people.me, *names])))
