"""Finding an upload, and the form in which its matches are held."""

import hashlib
import json
import zlib
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from matches.models import Match, Notebook, Stage, Upload, UploadedMatch
from matches.records import parse_record, record_as_json

from .copies import NO_CARDS, Cards, Copy
from .glances import Glance

# Of an upload or an export, from when it last moved on.
LIFETIME = timedelta(hours=1)


def open_uploads(notebook: Notebook | None) -> QuerySet[Upload]:
    if notebook is None:
        return Upload.objects.none()
    alive = Q(touched_at__gt=timezone.now() - LIFETIME) | Q(stage__in=Upload.DUE)
    return Upload.objects.filter(alive, notebook=notebook).exclude(stage=Stage.RECEIVING)


def packed(upload: Upload, index: int, copy: Copy) -> UploadedMatch:
    parts = (record_as_json(copy.sheet), copy.cards, copy.origin, copy.cut_short)
    content = json.dumps(parts).encode()
    return UploadedMatch(
        upload=upload,
        index=index,
        digest=hashlib.sha256(content).hexdigest(),
        becomes_sheet=(copy.has_cards or copy.cut_short) and copy.kind == Match.Kind.SHEET,
        cut_short=copy.cut_short,
        glance=Glance.of_copy(copy).as_json() | {"entries": len(copy.lines)},
        content=zlib.compress(content, level=1),
    )


def unpacked(held: UploadedMatch) -> Copy:
    sheet, cards, origin, cut_short = json.loads(zlib.decompress(held.content))
    cards = tuple(Cards(dealt, moves) if dealt else NO_CARDS for dealt, moves in cards)
    return Copy(parse_record(sheet), cards, origin, cut_short)
