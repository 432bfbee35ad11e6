import doctest
import re
from pathlib import Path
from uuid import uuid4

import pytest
from django.urls import is_valid_path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_rules_engine_examples_run():
    result = doctest.testfile(str(ROOT / "docs/programs.md"), module_relative=False)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_to_files(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_lead_to_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    lost = [
        f"{file}#{anchor}"
        for file, anchor in links
        if anchor not in anchors_of(page.parent / file if file else page)
    ]
    assert lost == []


def test_the_tables_of_addresses_name_routes():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    rows = "".join(re.findall(r"^\| Address \|.*\n((?:\|.*\n)+)", text, re.MULTILINE))
    addresses = re.findall(r"`(/[^`?#]*)", rows)
    examples = {"ID": str(uuid4()), "TOKEN": "a" * 22}

    def filled_in(address):
        return re.sub(r"[A-Z]+", lambda name: examples.get(name[0], "1"), address)

    assert addresses
    assert [address for address in addresses if not is_valid_path(filled_in(address))] == []
