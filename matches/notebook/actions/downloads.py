"""Asking for a large notebook's file."""

from matches.models import Export, Notebook, Stage
from matches.notebook.exports import current_export

from .running import set_going


def ask_for_export(notebook: Notebook) -> Export:
    """All who ask for the notebook as it stands get the same one."""
    if export := current_export(notebook):
        return export
    export, _is_new = Export.objects.get_or_create(notebook=notebook, stage=Stage.WAITING)
    set_going(export)
    return export
