"""Who is who in a notebook or a group: reading its players, and storing changes to them.

A seat keeps its name as it was spelt. Each reader resolves that spelling through its own
players, so a rename changes no match and no other notebook.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import TypedDict

from django.db import transaction
from django.db.models import Count, F, Max, Min, Q, QuerySet
from django.utils.translation import gettext as _

from matches.core.access.locks import lock_groups, lock_notebooks
from matches.models import Access, Evening, Group, Match, Member, Notebook, Player, Role, Seat
from matches.rules.names import name_key, same_name
from matches.wording.alphabet import alphabetical
from matches.wording.names import default_names

# Whose players: a group's, or those of the notebook with this id.
Owner = Group | int
# The number of matches for each set of seats' spellings. A bot or a free seat is a blank.
Lineups = Mapping[tuple[str, ...], int]

MAX_KNOWN_NAMES = 50


class PersonJson(TypedDict):
    name: str
    # The other names under which they sit in matches.
    spellings: list[str]
    me: bool


class People:
    """Resolves spellings to players, who are identified by their present names. One query.

    A notebook also follows the renames and merges of its groups, where its own do not differ.

    Without `lineups` it knows only the players who were edited. With them it knows everyone:
    names that differ only in case or spaces are one player, unless they have shared a match.
    """

    def __init__(self, owner: Owner | None, lineups: Lineups | None = None) -> None:
        self._owner = owner
        self.me: str | None = None
        # How many matches have each spelling. A group's regular may have none yet.
        self.uses: Counter[str] = Counter()
        self._names: dict[str, str] = {}
        self._spellings: defaultdict[str, set[str]] = defaultdict(set)
        # The inner dictionaries are ordered sets of names.
        self._by_key: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._opponents: defaultdict[str, set[str]] = defaultdict(set)

        own, of_groups = _load_players(owner)
        self._load(_as_json(own))
        for players in of_groups:
            self._follow_group(players)
        regulars = [player.name for player in own if player.is_regular]
        if lineups is not None:
            self._count({(name,): 0 for name in regulars} | dict(lineups))
        # A group's people, in the order in which they were entered.
        self.regulars = list(dict.fromkeys(map(self.name_of, regulars)))

    def find(self, spelling: str) -> str | None:
        """The player's present name, or `None` if the spelling is unknown."""
        return self._names.get(spelling) or next(self._similar(spelling), None)

    def name_of(self, spelling: str) -> str:
        """The player's present name, or the spelling if it is unknown."""
        return self.find(spelling) or spelling

    def at_table(self, spellings: Iterable[str]) -> tuple[str, ...]:
        """The names for one match. If two seats resolve to one player, the closer one is them."""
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
        return tuple(self.label(name) or seat.name for name, seat in zip(names, taken, strict=True))

    def label(self, name: str) -> str:
        """A present name as it is shown: a notebook's owner is "You" until they give one."""
        return _("You") if name in default_names() and name in self._own_default_names else name

    @cached_property
    def _own_default_names(self) -> list[str]:
        return used_default_names(self._owner) if isinstance(self._owner, int) else []

    def spellings_of(self, name: str) -> set[str]:
        """All of a player's spellings, the name included."""
        return set(self._spellings.get(name, ()))

    # The methods from here to `merge_candidates` need `lineups`.

    def listed(self) -> list[str]:
        """Me, and then those who played most. Players whose matches are all gone are left out."""
        names = (name for name in self._spellings if name == self.me or self.in_use(name))
        return sorted(names, key=lambda n: (n != self.me, -self.match_count(n), alphabetical(n)))

    def in_use(self, name: str) -> list[str]:
        """The player's spellings that a seat or a regular has, the most usual first."""
        used = (each for each in self.spellings_of(name) if each in self.uses)
        return sorted(used, key=lambda each: (each.isupper(), -self.uses[each], alphabetical(each)))

    def match_count(self, name: str) -> int:
        return sum(self.uses[spelling] for spelling in self.spellings_of(name))

    def have_met(self, spellings: Iterable[str], others: set[str]) -> bool:
        """Whether one of the spellings has shared a match with one of the others."""
        return any(not self._opponents[each].isdisjoint(others) for each in spellings)

    def merge_candidates(self, name: str) -> list[str]:
        """The other players who never shared a match with this one, in alphabetical order."""
        own = self.spellings_of(name)
        others = (each for each in self.listed() if not self.have_met(self._spellings[each], own))
        return sorted((each for each in others if each != name), key=alphabetical)

    def _load(self, people: Iterable[PersonJson]) -> None:
        for person in people:
            for spelling in _all_spellings(person):
                self._add_spelling(spelling, person["name"])
            if person["me"]:
                self.me = person["name"]

    def _extend(self, people: Sequence[PersonJson]) -> set[str]:
        """Add another list's players, and return the names of those who changed.

        A spelling that is known keeps its player, a player keeps their name, and "me" stays.
        """
        theirs = {spelling for person in people for spelling in _all_spellings(person)}
        # Players whom the other list can only have in other capitals.
        unmatched = {name for name, own in self._spellings.items() if own.isdisjoint(theirs)}
        similar = {spelling: self.find(spelling) for spelling in theirs}
        changed = set()
        for person in people:
            spellings = _all_spellings(person)
            found = [self._names[each] for each in spellings if each in self._names]
            found += [name for each in spellings if (name := similar[each]) and name in unmatched]
            name = found[0] if found else person["name"]
            unmatched.discard(name)
            for spelling in spellings:
                if spelling not in self._names:
                    self._add_spelling(spelling, name)
                    changed.add(name)
            if person["me"] and self.me is None:
                self.me = name
                changed.add(name)
        return changed

    def _follow_group(self, players: Sequence[Player]) -> set[str]:
        """As `_extend`, with a group's players, less the aliases that mean someone else here."""
        group_names = {player.name for player in players if player.alias_of_id is None}

        def applies(alias: str, name: str) -> bool:
            # "Dad" may be Ali in the group, and here Mehmet, who is in the group too.
            own = self._names.get(alias)
            return alias not in default_names() and (own == name or own not in group_names)

        people = _as_json(players)
        for person in people:
            person["spellings"] = [s for s in person["spellings"] if applies(s, person["name"])]
        return self._extend(people)

    def _count(self, lineups: Lineups) -> None:
        """Count the matches, and give each spelling that is not stored to a player."""
        for lineup, count in lineups.items():
            for spelling in filter(None, lineup):
                self.uses[spelling] += count
                self._opponents[spelling].update(each for each in lineup if each != spelling)
        uses = self.uses
        weights: Counter[str] = Counter()
        # Capitals come last: ALI may be Ali or Alı, and must not make one person of the two.
        for spelling in sorted(uses, key=lambda s: (s.isupper(), "I" in s[1:], -uses[s], s)):
            if spelling not in self._names:
                met = self._opponents[spelling]
                unmet = (n for n in self._similar(spelling) if self._spellings[n].isdisjoint(met))
                self._add_spelling(spelling, max(unmet, key=weights.__getitem__, default=spelling))
            weights[self._names[spelling]] += uses[spelling]

    def _add_spelling(self, spelling: str, name: str) -> None:
        keys = _keys(spelling)
        # Capitals are ambiguous, so they are indexed only if no other form of the name is.
        if not (spelling.isupper() and any(name in self._by_key[key] for key in keys)):
            for key in keys:
                self._by_key[key][name] = None
        self._spellings[name].add(spelling)
        self._names[spelling] = name

    def _similar(self, spelling: str) -> Iterator[str]:
        """The players who have this spelling in another case or spacing."""
        return (name for key in _keys(spelling) for name in self._by_key.get(key, ()))


def _keys(spelling: str) -> list[tuple[str, str]]:
    """The two ways in which `same_name` finds names equal, the likelier first."""
    return [("turkish", name_key(spelling)), ("other", name_key(spelling.casefold()))]


def _distance(name: str, spelling: str) -> tuple[bool, ...]:
    keys = zip(_keys(name), _keys(spelling), strict=True)
    return name != spelling, *(one != other for one, other in keys)


def _all_spellings(person: PersonJson) -> list[str]:
    return [person["name"], *person["spellings"]]


def known_names(notebook: Notebook | None) -> list[str]:
    """The names that forms offer: me, and then those who played most recently."""
    if notebook is None:
        return []
    held = Match.listed().held_by(notebook).with_role(notebook)
    own = held.filter(~Q(role=Role.WATCH) | Q(own__is_host=True)).values("pk")
    seats = Seat.objects.filter(Q(bot_level="") | Q(away=True), match__in=own)
    named = seats.exclude(name="").values_list("name")
    recent = named.annotate(uses=Count("pk"), last=Max("match__started_at"), first=Min("pk"))
    uses = {name: count for name, count, *_ in recent.order_by("-last", "first")[:MAX_KNOWN_NAMES]}
    people = People(notebook.pk, {(name,): count for name, count in uses.items()})
    names = dict.fromkeys(filter(None, [people.me, *map(people.name_of, uses)]))
    return [name for name in names if name not in default_names()]


# The reader's own name, which is that of the notebook's player who is marked as "me"


def used_default_names(notebook_id: int) -> list[str]:
    """The default names under which the notebook's owner has sat at a card table."""
    own = Q(index=F("match__accesses__seat")) | Q(index=F("match__accesses__restored_seat"))
    seats = Seat.objects.filter(own, match__accesses__notebook=notebook_id)
    names = seats.filter(name__in=default_names()).order_by("name").values_list("name", flat=True)
    return list(names.distinct())


def names_seen_by(access: Access, spellings: Sequence[str]) -> tuple[str, ...]:
    """A table's names, with the reader's present name in their own seat.

    While friends are playing, a name that they can see stays, which also spares each card a query.
    """
    names, seat = list(spellings), access.own_seat
    if seat is not None and (access.match.is_over or names[seat] in default_names()):
        present = People(access.notebook_id).name_of(names[seat])
        if not any(same_name(present, name) for index, name in enumerate(names) if index != seat):
            names[seat] = present
    return tuple(names)


def adopt_name(notebook_id: int, name: str = "") -> None:
    """Make `name` the owner's unless they have one, and count their nameless matches as theirs.

    Call it in a transaction that holds the notebook's lock.
    """
    people, defaults = People(notebook_id), default_names()
    me = people.me if people.me and people.me not in defaults else people.name_of(name)
    if not me or me in defaults:
        return
    spellings = people.spellings_of(me)
    for each in used_default_names(notebook_id):
        # The owner may have given those matches to another player.
        if (bearer := people.name_of(each)) in defaults:
            spellings |= {each, *people.spellings_of(bearer)}
    store_players(notebook_id, {me: spellings})
    set_me(notebook_id, me)


# Reading rows


def _owner_fields(owner: Owner) -> dict[str, object]:
    return {"group": owner} if isinstance(owner, Group) else {"notebook_id": owner}


def _players_of(owner: Owner) -> QuerySet[Player]:
    return Player.objects.filter(**_owner_fields(owner))


def _load_players(owner: Owner | None) -> tuple[list[Player], list[list[Player]]]:
    """The owner's rows, and for a notebook those of each of its groups."""
    if owner is None:
        return [], []
    if isinstance(owner, Group):
        return list(_players_of(owner)), []
    groups = Member.objects.filter(notebook=owner).values("group")
    by_group = defaultdict(list)
    for player in Player.objects.filter(Q(notebook=owner) | Q(group__in=groups)):
        by_group[player.group_id].append(player)
    return by_group.pop(None, []), list(by_group.values())


def _as_json(players: Iterable[Player]) -> list[PersonJson]:
    # By code point, so that a file is the same in every language and on either database.
    edited = sorted((each for each in players if each.is_edited), key=lambda each: each.name)
    people = {
        each.pk: PersonJson(name=each.name, spellings=[], me=each.is_me)
        for each in edited
        if each.alias_of_id is None
    }
    for each in edited:
        if each.alias_of_id is not None:
            people[each.alias_of_id]["spellings"].append(each.name)
    return list(people.values())


# Adding one owner's players to another's


def people_as_json(owner: Owner | None) -> list[PersonJson]:
    """The owner's own players who were renamed, merged or marked as "me". One query."""
    return [] if owner is None else _as_json(_players_of(owner))


def adds_to_people(owner: Owner | None, people: Sequence[PersonJson]) -> bool:
    """Whether `restore_people` would change anything."""
    return bool(_extended(owner, people)[1])


@transaction.atomic
def restore_people(owner: Owner, people: Sequence[PersonJson]) -> None:
    """Add to the owner's players, whose own names and "me" stand. Names must be clean."""
    lock_people(owner)
    result, changed = _extended(owner, people)
    store_players(owner, {name: result.spellings_of(name) for name in sorted(changed)})
    if result.me in changed:
        set_me(owner, result.me)


def merge_players(source_id: int, target_id: int) -> None:
    """Give one notebook the players of another, which is being merged into it."""
    restore_people(target_id, people_as_json(source_id))
    adopt_name(target_id)


def share_spellings(notebook_id: int, group: Group) -> None:
    """Give a group the spellings under which a member's matches have its regulars.

    A spelling that already means someone in the group stays theirs.
    """
    own, known = People(notebook_id), People(group)

    def regulars_called(spelling: str) -> list[str]:
        name = known.name_of(spelling)
        return [each for each in known.regulars if same_name(name, each)]

    people = []
    for name, spellings in own._spellings.items():
        if regulars := regulars_called(name):
            regular = min(regulars, key=partial(_distance, known.name_of(name)))
            if new := sorted(s for s in spellings if not (known.find(s) or regulars_called(s))):
                people.append(PersonJson(name=regular, spellings=new, me=False))
    restore_people(group, people)


def keep_group_names(group: Group, notebook_ids: Iterable[int]) -> None:
    """Store the group's renames and merges in notebooks that are about to lose the group.

    It happens after the commit, because a notebook's lock must not be taken after a group's.
    """
    players = list(_players_of(group))
    if any(each.alias_of_id for each in players):
        for notebook_id in notebook_ids:
            transaction.on_commit(partial(_store_group_names, notebook_id, players))


@transaction.atomic
def _store_group_names(notebook_id: int, players: Sequence[Player]) -> None:
    lock_people(notebook_id)
    if Notebook.objects.filter(pk=notebook_id).exists():
        own = _own_people(notebook_id)
        changed = own._follow_group(players)
        store_players(notebook_id, {name: own.spellings_of(name) for name in sorted(changed)})


def _extended(owner: Owner | None, people: Sequence[PersonJson]) -> tuple[People, set[str]]:
    """The owner's own players with `people` added, and the names of those who changed."""
    if isinstance(owner, Group):
        people = [person | {"me": False} for person in people]
    own = _own_people(owner)
    return own, own._extend(people)


def _own_people(owner: Owner | None) -> People:
    """Without what a notebook takes from its groups."""
    people = People(None)
    people._load(people_as_json(owner))
    return people


# Writing rows. Call these in a transaction that holds the owner's lock.


def lock_people(owner: Owner) -> None:
    """Lock the row of the group or the notebook, which guards its players."""
    if isinstance(owner, Group):
        lock_groups(Group.objects.filter(pk=owner.pk))
    else:
        lock_notebooks(owner)


def store_players(owner: Owner, players: Mapping[str, Collection[str]]) -> None:
    """Store each name with its spellings, which other players lose. An alias loses "me"."""
    rows = {each.name: each for each in _players_of(owner)}
    _save_edited(owner, rows, dict.fromkeys(players))
    aliases = {
        spelling: rows[name].pk
        for name, spellings in players.items()
        for spelling in sorted(spellings)
        if spelling != name
    }
    _save_edited(owner, rows, aliases)


def _save_edited(owner: Owner, rows: dict[str, Player], alias_of: Mapping[str, int | None]) -> None:
    new, changed = [], []
    for name, target in alias_of.items():
        if (row := rows.get(name)) is None:
            row = rows[name] = Player(name=name, **_owner_fields(owner))
            new.append(row)
        elif (row.is_edited, row.alias_of_id) != (True, target):
            changed.append(row)
        row.is_edited, row.alias_of_id, row.is_me = True, target, row.is_me and target is None
    Player.objects.bulk_create(new)
    Player.objects.bulk_update(changed, ["is_edited", "alias_of", "is_me"], batch_size=100)


def forget_spellings(owner: Owner, spellings: Collection[str]) -> None:
    """Detach the spellings from their player. A player's name must come with all its aliases."""
    forgotten = _players_of(owner).filter(name__in=spellings)
    forgotten.update(is_edited=False, alias_of=None, is_me=False)
    _delete_unused(owner)


def set_me(owner: Owner, name: str | None) -> None:
    """Move the mark to a stored player, or with `None` remove it."""
    _players_of(owner).filter(is_me=True).update(is_me=False)
    _players_of(owner).filter(name=name).update(is_me=True)


def set_regulars(group: Group, names: Sequence[str]) -> None:
    """Make exactly these the group's people. Those who stay keep their place in its list."""
    people, regulars = People(group), group.players.filter(is_regular=True)
    staying = {each.pk: name for each in regulars if (name := people.name_of(each.name)) in names}
    new = _get_or_create(group, [name for name in names if name not in staying.values()])
    regulars.exclude(pk__in=staying).update(is_regular=False)
    group.players.filter(pk__in=[each.pk for each in new]).update(is_regular=True)
    _delete_unused(group)


def set_attendees(evening: Evening, names: Sequence[str]) -> None:
    """Make exactly these the people at an evening. A new name becomes a guest of the group."""
    evening.players.set(_get_or_create(evening.group, names))
    _delete_unused(evening.group)


def _get_or_create(group: Group, names: Sequence[str]) -> list[Player]:
    known = {each.name: each for each in group.players.filter(name__in=names)}
    new = (Player(group=group, name=name) for name in names if name not in known)
    return [*known.values(), *Player.objects.bulk_create(new)]


def _delete_unused(owner: Owner) -> None:
    _players_of(owner).filter(is_edited=False, is_regular=False, evenings=None).delete()
