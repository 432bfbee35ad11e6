"""The manual's pages on files tell the truth."""

import json
import re
from pathlib import Path

from matches import records
from matches.rules import Fault
from tests.records.samples import read

DOCS = Path(__file__).parents[2] / "docs"


def first_example(page):
    return re.search(r"```\w+\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_its_examples_give_the_verdict_that_it_shows():
    record, sheet, verdict = map(first_example, ["records.md", "sheet-format.md", "referee.md"])
    assert records.verdict(read(record)) == records.verdict(read(sheet)) == json.loads(verdict)


def test_it_names_every_error_code_and_all_that_is_public():
    page = (DOCS / "referee.md").read_text(encoding="utf-8")
    assert {*records.Flaw, *Fault, *records.__all__} <= set(re.findall(r"`([\w-]+)", page))
