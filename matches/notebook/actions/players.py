"""A notebook's players, for a job that asks for many."""

from matches.models import Player
from matches.notebook.roster import Roster
from matches.rules.names import name_key


class Players:
    """`player_named`, without reading every player for every name."""

    def __init__(self, notebook_id: int) -> None:
        self._notebook_id = notebook_id
        known = Player.objects.filter(notebook=notebook_id).order_by("pk")
        self._roster = Roster(known.values_list("name", flat=True))

    def named(self, name: str) -> Player:
        spelling = self._roster.spelling_of(name)
        return Player.objects.get_or_create(
            notebook_id=self._notebook_id, key=name_key(spelling), defaults={"name": spelling}
        )[0]
