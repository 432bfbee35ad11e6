"""A result as plain data, which `core/share_picture.html` has the browser draw and share."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple


class PictureRow(NamedTuple):
    # Rows may share one, and every first is drawn in gold. `None` while there are no places.
    place: int | None
    name: str
    # As it is to be read, such as "+12". Its sign gives it its colour.
    score: str
    # A few small words under the name.
    detail: str = ""


@dataclass(frozen=True)
class Picture:
    title: str
    # Its day is written under the title and in the file's name, in the reader's time zone.
    when: datetime
    rows: Sequence[PictureRow]
    # Follows the day: the game, for example.
    subtitle: str = ""

    def as_json(self) -> str:
        plain = {
            "title": str(self.title),
            "when": self.when.isoformat(),
            "subtitle": str(self.subtitle),
            "rows": [{**row._asdict(), "detail": str(row.detail)} for row in self.rows],
        }
        return json.dumps(plain, ensure_ascii=False)
