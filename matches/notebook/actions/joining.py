"""The link that opens a notebook on another device, and the merge that follows."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.access.links import check_still_valid
from matches.core.access.notebooks import add_device, find_notebook
from matches.core.background.dispatcher import work_topic
from matches.core.live.notifications import publish
from matches.core.storage.writing import RefusedError
from matches.groups.actions.members import carry_memberships
from matches.models import DailyAttempt, FormerLink, Link, Match, Merge, Notebook, Role, Stage

from .merging import MATCHES_AT_ONCE, move_accesses
from .running import WORK_NAME, set_going
from .uploads import close_upload

_FORMER_LINKS_KEPT = 50


def offer_link(notebook: Notebook) -> Link:
    return Link.objects.get_or_create(notebook=notebook)[0]


def retire_link(notebook: Notebook, fate: FormerLink.Fate) -> None:
    if link := Link.objects.filter(notebook=notebook).first():
        notebook.former_links.create(token=link.token, fate=fate)
        link.delete()
        # The saved copy is useless, so the new link is offered.
        saved = Notebook.objects.filter(pk=notebook.pk, link_offer=Notebook.LinkOffer.SAVED)
        saved.update(link_offer=Notebook.LinkOffer.OPEN)
        forgotten = notebook.former_links.order_by("-pk")[_FORMER_LINKS_KEPT:]
        FormerLink.objects.filter(pk__in=forgotten.values("pk")).delete()


def join_notebook(link: Link, notebook: Notebook, digest: str) -> None:
    """Move the device to the link's notebook, along with its own and all who share that."""
    with transaction.atomic():
        lock_notebooks(notebook, find_notebook(digest))
        check_still_valid(link)
        old = find_notebook(digest)
        if old is None:
            add_device(digest, notebook, link)
        if old is None or old == notebook:
            return
        _refuse_two_seats(old, notebook)
        # Neither's preview knows of the other's matches.
        close_upload(old)
        close_upload(notebook)
        old.devices.update(notebook=notebook, link=link, joined_at=timezone.now())
        retire_link(old, FormerLink.Fate.MERGED)
        old.former_links.update(notebook=notebook)
        Notebook.objects.filter(pk=notebook.pk, own_name="").update(own_name=old.own_name)
        _move_daily_attempts(old, notebook)
        carry_memberships(old, notebook)
        merge = _begin_merges(old, notebook)
        # Whatever is being played comes along at once.
        latest = old.accesses.order_by("-match__changed_at").values_list("match", flat=True)
        move_accesses(merge, list(latest[:MATCHES_AT_ONCE]))
    set_going(merge)


def lock_notebooks(*notebooks: Notebook | None) -> None:
    ids = [notebook.pk for notebook in notebooks if notebook]
    list(Notebook.objects.select_for_update().filter(pk__in=ids).order_by("pk"))


def _refuse_two_seats(old: Notebook, notebook: Notebook) -> None:
    unfinished = Match.objects.filter(status__in=[Match.Status.SEATING, Match.Status.RUNNING])
    for each in (old, notebook):
        unfinished = unfinished.filter(accesses__notebook=each, accesses__role=Role.PLAY)
    if match := unfinished.first():
        raise RefusedError(
            _(
                "The two notebooks hold different seats in a match that is not over "
                "(%(players)s). Finish or leave it, then open this link again."
            )
            % {"players": ", ".join(filter(None, match.names))}
        )


def _move_daily_attempts(old: Notebook, notebook: Notebook) -> None:
    """On a day that both have played, the earlier attempt counts for the streak."""
    both = DailyAttempt.objects.filter(notebook__in=[old, notebook])
    later = both.filter(Exists(both.filter(daily=OuterRef("daily"), pk__lt=OuterRef("pk"))))
    later.update(notebook=None)
    old.daily_attempts.update(notebook=notebook)


def _begin_merges(old: Notebook, notebook: Notebook) -> Merge:
    """What was still on its way into the old notebook goes to the new one instead."""
    for earlier in old.merges.select_for_update():
        earlier.delete()
        Merge.objects.create(source_id=earlier.source_id, target=notebook, stage=Stage.MOVING)
        publish(work_topic(WORK_NAME))
    return Merge.objects.create(source=old, target=notebook, stage=Stage.MOVING)
