"""Telling who is who among many spellings."""

from collections import defaultdict
from collections.abc import Iterable

from matches.models import Notebook, Player
from matches.rules.names import name_key, same_name

_WITHOUT_DOTS = str.maketrans({"ı": "i", "\N{COMBINING DOT ABOVE}": None})


def rough_key(name: str) -> str:
    """Equal for any two names that the rules call the same, and for few others."""
    return name_key(name).translate(_WITHOUT_DOTS)


class Roster:
    """Gives each name the first spelling under which that person was seen."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._alike: defaultdict[str, list[str]] = defaultdict(list)
        for name in names:
            self.spelling_of(name)

    def spelling_of(self, name: str) -> str:
        alike = self._alike[rough_key(name)]
        for known in alike:
            if same_name(known, name):
                return known
        alike.append(name)
        return name


def players_named(notebook: Notebook, names: Iterable[str]) -> dict[str, Player]:
    """`player_named` for many names at once."""
    players = {player.name: player for player in notebook.players.order_by("pk")}
    roster = Roster(players)
    spellings = {name: roster.spelling_of(name) for name in dict.fromkeys(names)}
    new = [
        Player(notebook=notebook, name=name, key=name_key(name))
        for name in dict.fromkeys(spellings.values())
        if name not in players
    ]
    players |= {player.name: player for player in Player.objects.bulk_create(new)}
    return {name: players[spelling] for name, spelling in spellings.items()}
