"""The manual's pages on files tell the truth."""

import json
import re
from pathlib import Path

from matches import records
from matches.rules import Fault
from tests.records.samples import read

DOCS = Path(__file__).parents[2] / "docs"


def first_example(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


def test_its_examples_give_the_verdict_that_it_shows():
    record, sheet = first_example("formats.md", "json"), first_example("formats.md", "csv")
    verdict = first_example("programs.md", "json")
    assert records.verdict(read(record)) == records.verdict(read(sheet)) == json.loads(verdict)


def test_it_names_every_error_code_and_all_that_is_public():
    page = (DOCS / "programs.md").read_text(encoding="utf-8")
    assert {*records.Flaw, *Fault, *records.__all__} <= set(re.findall(r"`([\w-]+)", page))
