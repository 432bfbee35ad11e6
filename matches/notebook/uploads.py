"""Finding an upload, and the form in which its matches are held."""

import hashlib
import json
import zlib
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from matches.core.storage.deals import NO_CARDS, Cards
from matches.models import Match, Notebook, SpareCopy, Stage, Upload, UploadedMatch
from matches.records import Record, record_as_json
from matches.records.extras import parse_extras, parse_remark
from matches.records.fields import parse_line
from matches.rules import HouseRules
from matches.rules.seats import by_seat

from .comparing import DEALS_THAT_PROVE
from .copies import Copy
from .glances import Glance

# Of an upload or an export, from when it last moved on.
LIFETIME = timedelta(hours=1)
UNFIT_SHOWN = 20


def open_uploads(notebook: Notebook | None) -> QuerySet[Upload]:
    if notebook is None:
        return Upload.objects.none()
    alive = Q(touched_at__gt=timezone.now() - LIFETIME) | Q(stage__in=Upload.DUE)
    return Upload.objects.filter(alive, notebook=notebook).exclude(stage=Stage.RECEIVING)


def packed(upload: Upload, index: int, copy: Copy) -> UploadedMatch:
    content = content_of(copy)
    # Equal digests are held once, but two short matches may be equal by chance.
    may_recur = not copy.has_id and copy.standings.deals_played < DEALS_THAT_PROVE
    return UploadedMatch(
        upload=upload,
        index=index,
        digest=hashlib.sha256(content + str(index).encode() if may_recur else content).hexdigest(),
        record_id=copy.sheet.id or "",
        becomes_sheet=(copy.has_cards or copy.cut_short) and copy.kind == Match.Kind.SHEET,
        cut_short=copy.cut_short,
        unfit=copy.sheet.unfit[:UNFIT_SHOWN],
        unfit_count=len(copy.sheet.unfit),
        glance=Glance.of_copy(copy).as_json() | {"entries": len(copy.lines)},
        content=content,
    )


def content_of(copy: Copy) -> bytes:
    parts = (record_as_json(copy.sheet), copy.cards, copy.origin, copy.cut_short)
    return zlib.compress(json.dumps(parts).encode(), level=1)


def unpacked(held: UploadedMatch | SpareCopy) -> Copy:
    """It was judged before it was packed, so no deal is judged again."""
    source, cards, origin, cut_short = json.loads(zlib.decompress(held.content))
    sheet = Record(
        by_seat(source["players"]),
        source["first_announcer"],
        HouseRules.parse(source["rules"]),
        tuple(map(parse_line, source["deals"])),
        tuple(map(parse_remark, source["deals"])),
        **parse_extras(source),
    )
    cards = tuple(Cards(dealt, moves) if dealt else NO_CARDS for dealt, moves in cards)
    return Copy(sheet, cards, origin, cut_short)
