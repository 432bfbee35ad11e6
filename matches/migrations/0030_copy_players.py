"""Copy persons, spellings, regulars and attendees into players, and delete groups' notebooks."""

from typing import Any

from django.db import migrations


def fill_players(apps: Any, _schema_editor: Any) -> None:
    def rows(model: str, *columns: str) -> Any:
        return apps.get_model("matches", model).objects.order_by("pk").values_list(*columns)

    player_model = apps.get_model("matches", "Player")
    attendance_model = apps.get_model("matches", "Evening").players.through
    groups = dict(rows("Group", "notebook", "pk"))
    players: dict[tuple[int, str], Any] = {}

    def player(notebook: int, name: str) -> Any:
        if (notebook, name) not in players:
            group = groups.get(notebook)
            owner = {"group_id": group} if group else {"notebook_id": notebook}
            players[notebook, name] = player_model(name=name, **owner)
        return players[notebook, name]

    # Regulars come first, because the order of the rows is the order of a group's list.
    for notebook, name in rows("Regular", "group__notebook", "name"):
        player(notebook, name).is_regular = True
    attendees = [
        (evening, player(notebook, name))
        for evening, notebook, name in rows(
            "Attendee", "evening", "evening__group__notebook", "name"
        )
    ]
    for notebook, name, is_me in rows("Person", "notebook", "name", "is_me"):
        person = player(notebook, name)
        person.is_edited, person.is_me = True, is_me and notebook not in groups
    aliases = []
    for notebook, name, text in rows("Spelling", "person__notebook", "person__name", "text"):
        alias = player(notebook, text)
        if not alias.is_edited:
            alias.is_edited = True
            aliases.append((alias, player(notebook, name)))

    player_model.objects.bulk_create(players.values(), batch_size=500)
    for alias, person in aliases:
        alias.alias_of_id = person.pk
    player_model.objects.bulk_update([alias for alias, _ in aliases], ["alias_of"], batch_size=100)
    attendance_model.objects.bulk_create(
        (attendance_model(evening_id=evening, player_id=each.pk) for evening, each in attendees),
        batch_size=500,
        ignore_conflicts=True,
    )


def delete_groups_notebooks(apps: Any, _schema_editor: Any) -> None:
    apps.get_model("matches", "Notebook").objects.filter(group__isnull=False).delete()


class Migration(migrations.Migration):
    dependencies = [("matches", "0029_one_kind_of_players")]

    operations = [migrations.RunPython(fill_players), migrations.RunPython(delete_groups_notebooks)]
