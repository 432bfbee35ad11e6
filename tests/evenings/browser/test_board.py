"""The board on a television, which nobody touches."""

from base64 import b64decode
from struct import unpack

import pytest
from django.test import Client
from playwright.sync_api import expect

from tests.browser.relay import Line
from tests.evenings.helpers import evening_without_group, finish, post, start_round, write_lines

pytestmark = pytest.mark.slow

TELEVISION = {"width": 1920, "height": 1080}
ALIKE = ["Abdurrahman Yıldırım", "Abdurrahman Yılmazer", "Muhammed Karaoğlan", "Mustafa Karaoğlan"]
NAMES = [*ALIKE, *(f"Oyuncu {number}" for number in range(56))]
# Text that is cut, that lies outside its card or the screen, or that is too small for a room.
FAULTS = """() => [...document.querySelectorAll(".tv :is(.name, b, h2, h3, li p)")]
  .filter((each) => each.offsetWidth && !each.closest(".tv__controls")).filter((each) => {
    const box = each.getBoundingClientRect();
    const room = (each.closest("li") ?? document.body).getBoundingClientRect();
    const size = parseFloat(getComputedStyle(each).fontSize);
    return each.scrollWidth > each.clientWidth + 1 || size < innerHeight / 56
      || box.bottom > Math.min(room.bottom, innerHeight) + 1 || box.right > room.right + 1;
  }).map((each) => each.textContent)"""


def evening_of(organiser, size):
    first = {f"name_{seat}": name for seat, name in enumerate(NAMES[:3])}
    return evening_without_group(organiser, NAMES[3:size], **first)


def test_a_large_field_is_paged_through_whatever_updates_arrive(new_relayed_phone):
    organiser, television = Client(), new_relayed_phone(viewport=TELEVISION, locale="tr-TR")
    evening = evening_of(organiser, 60)
    matches = start_round(organiser, evening, NAMES)
    television.goto(f"{evening.link_for('keep')}board/")
    television.clock.pause_at(television.evaluate("Date.now() / 1000 + 1"))
    tables, people = set(), set()
    for match in matches[:4]:
        shown = television.locator(".tv-card:visible h3").all_text_contents()
        write_lines(match, "clubs 10 4 2", "hearts")
        expect(television.locator(f"#table-{match.table_number}")).to_have_attribute(
            "data-deals", "1"
        )
        assert television.locator(".tv-card:visible h3").all_text_contents() == shown
        assert television.evaluate(FAULTS) == []
        tables.update(shown)
        people.update(television.locator(".tv-rows:visible .name").all_text_contents())
        television.clock.run_for(8000)
    assert (len(tables), len(people)) == (20, 60)


@pytest.mark.parametrize("size", [4, 13])
def test_it_fills_any_television_in_play_and_at_the_end(new_phone, size):
    organiser, television = Client(), new_phone(viewport=TELEVISION, locale="tr-TR")
    evening = evening_of(organiser, size)
    for match in start_round(organiser, evening, NAMES[: size - 1]):
        finish(match, 2, -1)
    television.goto(f"{evening.link_for('keep')}board/")
    for stage in ("playing", "over"):
        expect(television.locator("#board")).to_have_attribute("data-stage", stage)
        for width, height in ((1280, 720), (3840, 2160), (1920, 1080)):
            television.set_viewport_size({"width": width, "height": height})
            television.wait_for_function(f"() => ({FAULTS})().length === 0")
            assert television.evaluate("document.documentElement.scrollHeight") == height
        post(organiser, "end", evening)


def test_it_keeps_the_screen_on_and_recovers_from_a_line_that_hangs(new_relayed_phone):
    organiser, television = Client(), new_relayed_phone(viewport=TELEVISION)
    evening = evening_of(organiser, 4)
    [match] = start_round(organiser, evening)
    television.add_init_script(
        "navigator.wakeLock.request = async (kind) => (window.held = kind, new EventTarget())"
    )
    television.goto(f"{evening.link_for('watch')}board/")
    write_lines(match, "clubs 10 4 2")
    expect(television.locator("#table-1")).to_have_attribute("data-deals", "1")
    assert television.evaluate("window.held") == "screen"

    television.relay.line = Line.HANGS
    write_lines(match, "clubs 10 4 2", "clubs 3 8 5")
    television.clock.run_for(25_000)
    expect(television.locator("#connection")).to_contain_text("No connection")
    television.relay.line = Line.GOOD
    expect(television.locator("#table-1")).to_have_attribute("data-deals", "2")
    expect(television.locator("#connection")).to_be_empty()


def test_the_picture_of_sixty_people_names_them_all_and_is_not_too_tall_to_send(phone):
    phone.goto("/")
    written, address = phone.evaluate(
        """async (names) => {
          const { drawPicture } = await import("/static/core/picture.js");
          const written = [], { fillText } = CanvasRenderingContext2D.prototype;
          CanvasRenderingContext2D.prototype.fillText = function (text, ...at) {
            written.push(text);
            fillText.call(this, text, ...at);
          };
          const rows = names.map((name, index) => ({ place: index + 1, name, score: "−12" }));
          return [written, drawPicture({ title: "Moda", when: 0, rows }).toDataURL()];
        }""",
        NAMES[::-1],
    )
    width, height = unpack(">II", b64decode(address.partition(",")[2])[16:24])
    assert set(NAMES) <= set(written)
    assert height < 3 * width
