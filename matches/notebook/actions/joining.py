"""The link that opens a notebook on another device, and the merge of the two notebooks."""

from uuid import UUID

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.access.links import check_still_valid
from matches.core.access.locks import lock_groups, lock_matches, locked_notebook
from matches.core.access.notebooks import add_device
from matches.core.live.notifications import notebook_topic, publish
from matches.core.people import merge_players
from matches.core.storage.writing import RefusedError
from matches.imports.pipeline import check_for_duplicates, close_import
from matches.models import (
    Access,
    DailyAttempt,
    Group,
    Link,
    Match,
    Member,
    Notebook,
    Role,
    SeatRequest,
)

_REVOKED_LINKS_KEPT = 50


def get_or_create_link(notebook: Notebook) -> Link:
    return Link.objects.get_or_create(notebook=notebook)[0]


def revoke_link(notebook: Notebook, reason: Link.Reason) -> None:
    """The link opens nothing from now on, but its page can say why."""
    if notebook.links.update(revoked_at=timezone.now(), reason=reason):
        # The saved copy is useless, so the new link is offered.
        saved = Notebook.objects.filter(pk=notebook.pk, link_offer=Notebook.LinkOffer.SAVED)
        saved.update(link_offer=Notebook.LinkOffer.OPEN)
        revoked = Link.with_revoked.filter(notebook=notebook)
        oldest = revoked.order_by("-revoked_at", "-pk")[_REVOKED_LINKS_KEPT:]
        revoked.filter(pk__in=oldest.values("pk"), devices=None).delete()


def join_notebook(link: Link, target: Notebook, digest: str) -> None:
    """Moves the device to the link's notebook. If it has a notebook, that is merged in."""
    with locked_notebook(digest, target) as source:
        check_still_valid(link)
        if source is None:
            add_device(digest, target, link)
        if source is None or source == target:
            return
        check_for_duplicates([target.pk], _merge(source, target, link))


def _merge(source: Notebook, target: Notebook, link: Link) -> set[UUID]:
    """Moves everything to `target`, and deletes `source`. Returns the matches new to `target`."""
    joined = Member.objects.filter(notebook__in=[source, target]).values("group")
    lock_groups(Group.objects.filter(pk__in=joined.union(source.guests.values("evening__group"))))
    # Another player's answer to a request would seat `source`.
    asked = SeatRequest.objects.filter(device__notebook=source).values("match")
    lock_matches(Match.objects.filter(pk__in=source.accesses.values("match").union(asked)))
    _refuse_two_seats(source, target)
    # Neither's preview knows of the other's matches.
    close_import(source)
    close_import(target)
    arriving, known = (
        set(Match.objects.held_by(each).values_list("pk", flat=True)) for each in (source, target)
    )

    source.devices.update(notebook=target, link=link, joined_at=timezone.now())
    revoke_link(source, Link.Reason.MERGED)
    Link.with_revoked.filter(notebook=source).update(notebook=target)
    if source.bot_choice and not target.bot_choice:
        Notebook.objects.filter(pk=target.pk).update(bot_choice=source.bot_choice)
    _move_daily_attempts(source, target)
    _move_memberships(source, target)
    _move_guests(source, target)
    _move_accesses(source, target)
    merge_players(source.pk, target.pk)
    source.imports.update(notebook=target)
    source.delete()
    publish(notebook_topic(target.pk))
    return arriving - known


def _refuse_two_seats(source: Notebook, target: Notebook) -> None:
    unfinished = Match.objects.filter(status__in=[Match.Status.SEATING, Match.Status.RUNNING])
    for each in (source, target):
        unfinished = unfinished.filter(accesses__notebook=each, accesses__role=Role.PLAY)
    if match := unfinished.first():
        raise RefusedError(
            _(
                "The two notebooks hold different seats in a match that is not over "
                "(%(players)s). Finish or leave it, then open this link again."
            )
            % {"players": ", ".join(filter(None, match.names))}
        )


def _move_daily_attempts(source: Notebook, target: Notebook) -> None:
    """On a day that both have played, the earlier attempt counts for the streak."""
    both = DailyAttempt.objects.filter(notebook__in=[source, target])
    later = both.filter(Exists(both.filter(daily=OuterRef("daily"), pk__lt=OuterRef("pk"))))
    later.update(notebook=None)
    source.daily_attempts.update(notebook=target)


def _move_memberships(source: Notebook, target: Notebook) -> None:
    """In a group that both belong to, the stronger role stays."""
    theirs, ours = source.memberships.all(), target.memberships.all()
    ours.filter(group__in=theirs.filter(role=Role.KEEP).values("group")).update(role=Role.KEEP)
    ours.filter(group__in=theirs.filter(is_host=True).values("group")).update(is_host=True)
    theirs.exclude(group__in=ours.values("group")).update(notebook=target)


def _move_guests(source: Notebook, target: Notebook) -> None:
    """A notebook is one person at an evening, so where both are guests the target's name stays."""
    source.guests.filter(evening__in=target.guests.values("evening")).delete()
    source.guests.update(notebook=target)


def _move_accesses(source: Notebook, target: Notebook) -> None:
    """In a match that both have, the stronger role stays."""
    shared = target.accesses.filter(match__in=source.accesses.values("match"))
    ours = {access.match_id: access for access in shared}
    dropped, hosts = [], []
    for theirs in source.accesses.filter(match__in=shared.values("match")):
        weaker, stronger = sorted((theirs, ours[theirs.match_id]), key=_strength)
        dropped.append(weaker.pk)
        if weaker.is_host:
            hosts.append(stronger.pk)
    Access.objects.filter(pk__in=dropped).delete()
    Access.objects.filter(pk__in=hosts).update(is_host=True)
    source.accesses.update(notebook=target)


def _strength(access: Access) -> tuple[bool, ...]:
    return access.role != Role.WATCH, access.is_host, access.guest_id is None
