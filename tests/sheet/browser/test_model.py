"""Two phones tap at random on lines that drop, lose replies and deliver late.

The model knows only what each screen showed when it was tapped. Its invariant: a saved deal changes
only by a write that named it as it stood. At the end, every deal that was entered has been on the
sheet, or was taken back, or was shown beside the sheet's version.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random
from urllib.parse import parse_qsl

import pytest

from matches.models import Role
from matches.rules import Announcement
from matches.rules.corrections import contract_in, passes_in
from tests.marks import exhaustive
from tests.sheet.pages import Page
from tests.sheet.posts import fresh, saved_lines

from .taps import ask_for_news, client_of, expect_saved, join, open_sheet

TURNS = 100
LINES = ["good", "good", "down", "loses replies", "late"]
# Few, so that the two often enter the very same.
TRICKS = [(8, 5), (9, 4)]
# Misère is the last button, which is often tapped.
ANOTHER_GAME = {"passes": "none", "contracts": "six", "repeat": True, "rotation": "previous"}

# Timers of a second or so never fire, and each stream ends after its first answer. So a page sends
# again and hears news only when it is told to.
INSTRUMENTS = """{
  const { EventSource, setTimeout } = window;
  window.setTimeout = (work, delay) => (delay > 500 ? 0 : setTimeout(work, delay));
  let busy = 0;
  const begin = () => {
    let done = (busy += 1, false);
    return () => (done ||= Boolean(setTimeout(() => (busy -= 1))));
  };
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    xhr.addEventListener("loadend", begin());
  });
  window.EventSource = class extends EventSource {
    end = begin();
    constructor(url) {
      super(url);
      this.addEventListener("error", () => this.close());
    }
    close() {
      super.close();
      this.end();
    }
    get readyState() {
      return EventSource.CONNECTING;
    }
  };
  window.settled = async () => {
    do await new Promise((resolve) => setTimeout(resolve)); while (busy);
  };
}"""

READ_SCREEN = """() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const numbers = (element) => (element?.textContent.match(/\\d+/g) ?? []).map(Number);
  const suit = (element) => element.querySelector("use").getAttribute("href").slice(3);
  const line = (each, tricks) => [numbers(each.querySelector("b"))[0], suit(each), tricks];
  const field = (name) => document.querySelector(`#question input[name=${name}]`)?.value;
  const versions = (id) => all(`#${id} p:has(b)`)
    .map((each) => line(each, numbers(each.querySelector("span"))));
  return {
    saved: all("#lines tbody").reverse()
      .map((each) => line(each, all("small", each).flatMap(numbers))),
    unsaved: all(".unsaved li")
      .map((each) => line(each, all(".unsaved__cell", each).map((cell) => numbers(cell).at(-1)))),
    mine: versions("version-mine"),
    theirs: versions("version-saved"),
    asked: [Number(field("number")), field("announcement") ?? null],
    buttons: all("#sheet :is(button:enabled, a)[id]").map(({ id }) => id),
    queued: Object.keys(localStorage).filter((key) => key.includes("outbox"))
      .flatMap((key) => JSON.parse(localStorage[key]).map(({ id }) => id)),
  };
}"""


def fact(number, announcement, tricks=None):
    return number, announcement, tuple(tricks or ())


@dataclass
class Correction:
    page: Page
    number: int
    seen: tuple


class Table:
    """The sheet, and the judge of every write that reaches it."""

    def __init__(self, match):
        self.match, self.faults, self.events = match, [], Counter()
        self.entered, self.accounted_for = set(), set()

    def deals(self):
        standings = fresh(self.match).load_standings()
        lines = {n: contract_in(standings, n) for n in range(1, 16)}
        return {n: (line and fact(n, *line), passes_in(standings, n)) for n, line in lines.items()}

    def judge(self, named, send):
        """`named` holds the deal that the tap was about, and the lines that it may replace."""
        (number, lines), before = named, self.deals()
        reply = send()
        for each, (line, passes) in self.deals().items():
            old, old_passes = before[each]
            self.accounted_for.add(line)
            replaced = old not in (None, line) and old not in lines
            struck = passes < old_passes and fact(each, "pas") not in lines
            if (line, passes) != before[each] and (each != number or replaced or struck):
                self.faults.append(f"{named} turned {before[each]} into {(line, passes)}")
            self.events["replaced"] += old not in (None, line)
        return reply


class Phone:
    def __init__(self, page, table, rng):
        self.page, self.table, self.rng = page, table, rng
        self.line, self.late, self.correction = "good", [], None
        # What the latest tap named, and by request id what each write did.
        self.naming, self.named = None, {}
        page.route("**/sheet/**", self.carry)

    def carry(self, route):
        request = route.request
        if request.method == "GET":
            return route.continue_() if self.line == "good" else route.abort()
        fields = dict(parse_qsl(request.post_data, keep_blank_values=True))
        named = self.named.setdefault(fields["request_id"], self.naming)
        if self.line == "late":
            self.late.append((named, request.url, fields))
        elif self.line != "down":
            response = self.table.judge(named, route.fetch)
            if self.line == "good":
                return route.fulfill(response=response)
        self.table.events[self.line] += 1
        return route.abort()

    def look(self):
        self.page.evaluate("settled()")
        screen = self.page.evaluate(READ_SCREEN)
        for part in ("saved", "unsaved", "mine", "theirs"):
            screen[part] = [fact(*each) for each in screen[part]]
        for request_id in screen["queued"]:
            self.named.setdefault(request_id, self.naming)
        self.table.accounted_for.update(screen["mine"])
        return screen

    def tap(self, button, number=None, lines=()):
        self.naming = (number, set(lines))
        self.page.locator(f"#{button}").first.dispatch_event("click")
        self.table.events[button] += 1
        return self.look()

    def ask_for_news(self):
        ask_for_news(self.page)
        return self.look()

    def change_line(self):
        self.line = self.rng.choice(LINES)
        self.ask_for_news()

    def deliver_late(self):
        if self.late:
            named, url, fields = self.late.pop(self.rng.randrange(len(self.late)))
            self.table.judge(named, lambda: client_of(self.page).post(url, fields))

    def decide(self, screen):
        number = screen["mine"][0][0]
        announcing = [each for each in screen["buttons"] if each.startswith("announce-")]
        ways = [*announcing[:1], *{"keep-mine"} & {*screen["buttons"]}]
        # As at its first try, it may also fill in its own announcement's missing tricks.
        named = [*screen["theirs"], fact(number, screen["mine"][0][1])]
        self.tap(self.rng.choice([*ways, "discard-mine"]), number, named)

    def enter(self):
        screen = self.look()
        number, announcement = screen["asked"]
        if screen["mine"]:
            self.decide(screen)
        elif announcement:
            for key in ("clear", *self.rng.choice(TRICKS)):
                self.tap(f"key-{key}")
            # Now and then the entry is left half made.
            if self.rng.random() < 0.8:
                self.table.entered.add(fact(number, announcement, self.keyed_in()))
                self.tap("save", number, [fact(number, announcement)])
        elif options := [each for each in screen["buttons"] if each.startswith("announce-")]:
            self.tap(self.rng.choice([*options[:2], options[-1]]), number)

    def keyed_in(self):
        return self.page.locator("#question .pad input").evaluate_all(
            "fields => fields.map((field) => Number(field.value || field.placeholder))"
        )

    def take_back(self):
        screen = self.look()
        number, announcement = screen["asked"]
        buttons = sorted({"undo", "misdeal"} & {*screen["buttons"]})
        if screen["mine"] or not buttons:
            return
        lines = sorted(screen["saved"] + screen["unsaved"], key=lambda line: line[0])
        earlier = [line for line in lines if line[0] <= number] or lines
        last = fact(number, announcement) if announcement else earlier and earlier[-1]
        if last:
            self.table.accounted_for.add(last)
            self.tap(self.rng.choice(buttons), last[0], [last])

    def correct(self):
        """Opens a deal's form in one turn, and sends it in a later one."""
        opened, self.correction = self.correction, None
        if opened is None:
            if scored := [line for line, _ in self.table.deals().values() if line and line[2]]:
                line = self.rng.choice(scored)
                page = Page.open(client_of(self.page), "correct", self.table.match, line[0])
                self.correction = Correction(page, line[0], line)
            return
        # A note names no numbers. New tricks name the old ones, under whatever announcement.
        typed, lines = {"note": f"Note {self.rng.random()}"}, set()
        if self.rng.random() < 0.5:
            fields = sorted(name for name in opened.page.fields_of("save") if "tricks" in name)
            typed = dict(zip(fields, self.rng.sample([2, 4, 10], 3), strict=True))
            lines = {fact(opened.number, each, opened.seen[2]) for each in Announcement}
        page = self.table.judge((opened.number, lines), lambda: opened.page.press(**typed))
        if "confirm" in page.buttons:
            self.table.judge((opened.number, lines), lambda: page.press("confirm"))
        self.table.events["corrected"] += 1


@pytest.mark.parametrize(
    ("seed", "rules"),
    [(0, {}), exhaustive(1, {}), exhaustive(2, {}), exhaustive(6, ANOTHER_GAME)],
)
def test_a_saved_deal_changes_only_by_a_write_that_named_it_as_it_stood(
    new_phone, live_site, monkeypatch, seed, rules
):
    monkeypatch.setattr(type(live_site.streams), "have_room", False)
    rng, pages = Random(seed), [new_phone(), new_phone()]
    for page in pages:
        page.add_init_script(INSTRUMENTS)
    match = open_sheet(
        pages[0], "spades 8 5 3", **{"passes": ["unlimited", "once"][seed % 2], **rules}
    )
    join(pages[1], match, Role.KEEP)
    table = Table(match)
    phones = [Phone(page, table, rng) for page in pages]
    habits = {
        Phone.enter: 10,
        Phone.take_back: 4,
        Phone.change_line: 3,
        Phone.ask_for_news: 2,
        Phone.correct: 3,
        Phone.deliver_late: 1,
    }
    for habit in rng.choices(list(habits), list(habits.values()), k=TURNS):
        habit(rng.choice(phones))
        assert table.faults == []

    for phone in phones:
        phone.line = "good"
        while (screen := phone.ask_for_news())["mine"]:
            phone.decide(screen)
        expect_saved(phone.page, match, *saved_lines(match))
        assert screen["queued"] == []
    assert table.faults == []
    assert table.entered - table.accounted_for == set()
    assert phones[0].ask_for_news()["saved"] == phones[1].ask_for_news()["saved"]
    assert table.events["replaced"], table.events
