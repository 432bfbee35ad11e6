"""Moves groups' rights to `Match.group`, all tokens to `Link`, and the rest of open merges."""

from typing import Any

from django.db import migrations


def record_arrivals(apps: Any, schema_editor: object) -> None:
    """What open merges have yet to move, groups' matches included, for the duplicates' check."""
    for merge in apps.get_model("matches", "Merge").objects.all():
        arriving = merge.source.accesses.exclude(match__in=merge.target.accesses.values("match"))
        merge.arrivals.add(*arriving.values_list("match", flat=True))


def convert_rights(apps: Any, schema_editor: object) -> None:
    accesses, matches = (apps.get_model("matches", name).objects for name in ("Access", "Match"))
    for group in apps.get_model("matches", "Group").objects.all():
        its_own = accesses.filter(notebook=group.notebook_id)
        matches.filter(pk__in=its_own.values("match")).update(group=group)
        its_own.delete()
    copied = accesses.exclude(member=None)
    # A row stays if it has more than the group's right: a link that was opened, or a file's seat.
    copied.filter(link=None, restored_seat=None, seat=None).delete()
    copied.filter(link=None, seat=None).update(role="watch")
    copied.update(is_host=False)


def convert_links(apps: Any, schema_editor: object) -> None:
    link = apps.get_model("matches", "Link")
    link.objects.bulk_create(
        link(group=group, role=role, token=token)
        for group in apps.get_model("matches", "Group").objects.all()
        for role, token in (("keep", group.keeper_token), ("watch", group.watcher_token))
    )
    link.objects.bulk_create(
        link(evening=evening, role="watch", token=evening.token)
        for evening in apps.get_model("matches", "Evening").objects.all()
    )
    link.objects.bulk_create(
        link(notebook_id=old.notebook_id, token=old.token, revoked_at=old.ended_at, reason=old.fate)
        for old in apps.get_model("matches", "FormerLink").objects.order_by("pk")
    )


def finish_merges(apps: Any, schema_editor: object) -> None:
    """Devices, groups and daily attempts moved before the job began. 0033 deletes the source."""
    for merge in list(apps.get_model("matches", "Merge").objects.all()):
        source, target = merge.source, merge.target
        _move_accesses(source, target)
        _move_people(source, target)
        source.spare_copies.update(notebook=target)


def _move_accesses(source: Any, target: Any) -> None:
    ours = {access.match_id: access for access in target.accesses.all()}
    for theirs in source.accesses.filter(match__in=target.accesses.values("match")):
        pair = theirs, ours[theirs.match_id]
        weaker, stronger = sorted(pair, key=lambda each: (each.role != "watch", each.is_host))
        stronger.is_host |= weaker.is_host
        weaker.delete()
        stronger.save()
    source.accesses.update(notebook=target)


def _move_people(source: Any, target: Any) -> None:
    """The target's names and its "me" stand."""
    owners = {
        text: person
        for person in target.people.prefetch_related("spellings")
        for text in (person.name, *(spelling.text for spelling in person.spellings.all()))
    }
    for person in source.people.prefetch_related("spellings"):
        texts = [person.name, *(spelling.text for spelling in person.spellings.all())]
        successor = next((owners[text] for text in texts if text in owners), None)
        if successor is None:
            successor = owners[person.name] = target.people.create(name=person.name)
        for text in texts:
            if text not in owners:
                owners[text] = successor
                successor.spellings.create(text=text)
        if person.is_me and not target.people.filter(is_me=True).exists():
            successor.is_me = True
            successor.save()


class Migration(migrations.Migration):
    dependencies = [("matches", "0026_match_group_and_one_link")]

    operations = [
        migrations.RunPython(record_arrivals),
        migrations.RunPython(convert_rights),
        migrations.RunPython(convert_links),
        migrations.RunPython(finish_merges),
    ]
