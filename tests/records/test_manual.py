"""docs/records.md tells the truth."""

import json
import re
from pathlib import Path

from matches import records
from matches.rules import Fault
from tests.records.samples import read

MANUAL = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")


def test_its_examples_give_the_verdict_that_it_shows():
    record, sheet, verdict, *_ = re.findall(r"```\w+\n(.*?)```", MANUAL, re.DOTALL)
    assert records.verdict(read(record)) == records.verdict(read(sheet)) == json.loads(verdict)


def test_it_names_every_error_code_and_all_that_is_public():
    assert {*records.Flaw, *Fault, *records.__all__} <= set(re.findall(r"`([\w-]+)", MANUAL))
