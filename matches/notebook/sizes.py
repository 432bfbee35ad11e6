"""What is small enough for a request. Each bound keeps a stage to some tens of milliseconds."""

from django.db.models import QuerySet

from matches.models import Deal, Job, Match, Player, Stage, Upload
from matches.rules import HouseRules

from .company import uploaded_company
from .planning import to_save

# Holds any usual match, with its cards.
SMALL_FILE_BYTES = 32 * 1024
SMALL_NOTEBOOK_MATCHES = 40
# Each takes a transaction.
FEW_MATCHES = 4
_FEW_TO_COMPARE = 10
# Leaves room for passes.
_ENTRIES_PER_MATCH = HouseRules().most_deals + 5
_FEW_PLAYERS, _MANY_PLAYERS = 20, 500


def is_small_notebook(notebook_id: int | None) -> bool:
    matches = Match.objects.held_by(notebook_id)
    entries = Deal.objects.filter(match__in=matches)
    return _at_most(matches, SMALL_NOTEBOOK_MATCHES) and _at_most(
        entries, SMALL_NOTEBOOK_MATCHES * _ENTRIES_PER_MATCH
    )


def is_light(job: Job) -> bool:
    """Whether its present stage is."""
    if isinstance(job, Upload):
        return job.size <= SMALL_FILE_BYTES and _is_light_upload(job)
    return False


def _is_light_upload(upload: Upload) -> bool:
    if upload.stage == Stage.PLANNING:
        return upload.total <= _FEW_TO_COMPARE and is_small_notebook(upload.notebook_id)
    if upload.stage == Stage.SAVING:
        glances = to_save(upload).values_list("glance", flat=True)
        company = uploaded_company(upload)
        return (
            upload.total <= FEW_MATCHES
            and not company.groups
            and max(len(company.seats), len(company.dailies)) <= FEW_MATCHES
            and sum(glance["entries"] for glance in glances) <= FEW_MATCHES * _ENTRIES_PER_MATCH
            and _at_most(Player.objects.filter(notebook=upload.notebook_id), _MANY_PLAYERS)
        )
    return True


def _at_most(rows: QuerySet[Match | Deal | Player], count: int) -> bool:
    return not rows.order_by()[count:].exists()
