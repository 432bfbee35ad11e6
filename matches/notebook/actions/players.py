"""A notebook's players, for a job that asks for many."""

from matches.core.people import people_as_json, restore_people
from matches.models import Player, Seat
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


def merge_players(source_id: int, target_id: int) -> None:
    """For a merge of notebooks, inside its transaction."""
    successors = Players(target_id)
    for player in Player.objects.filter(notebook=source_id).order_by("pk"):
        Seat.objects.filter(player=player).update(player=successors.named(player.name))
    restore_people(target_id, people_as_json(source_id))
