"""Every phase on the smallest screens: nothing to scroll to, and nothing in the way."""

from django.conf import settings
from playwright.sync_api import expect

from tests.browser.clock import pass_time, stop_clock
from tests.table.party import ALL_BUT_THE_LAST, MIXED, Party, rig
from tests.table.positions import POSITIONS, party_at

from .taps import SMALL_PHONE, TAPS, settled, sit_at, sit_with_bots, tap

# With a browser's bars, upright and on its side.
SMALLEST = [(320, 454), (568, 320)]
# The least height of each roomier layout.
OTHERS = [
    (360, 560),
    (360, 600),
    (360, 640),
    (360, 700),
    (360, 760),
    (390, 900),
    (667, 331),
    (900, 500),
]
LONG_HINT = "Kupondan maça ikilisini al, sinek altılısını göm. " * 3

# Names each pair of an overlay and something that must be read, whose boxes intersect.
COVERED = """{
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) =>
        element.offsetWidth > 1 &&
        element.checkVisibility({ visibilityProperty: true, opacityProperty: true }));
    const meet = (one, other) => {
        const [a, b] = [one, other].map((element) => element.getBoundingClientRect());
        return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
            Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    };
    const NEWS = ".toast .notice, .connection, .callout, .call";
    const READ = `.chair__name, .chair__total, .tally, .trump, .prompt, .goal, .result__scores,
        .result__headline, .final__head, .podium bdi, .podium__block, .stage button, .slot,
        ${NEWS}`;
    window.covered = (over = NEWS, under = READ) => shown(over).flatMap((top) =>
        shown(under).filter((other) => other !== top && meet(top, other))
            .map((other) => `${top.className} covers ${other.className}`));
}"""

FAULTS = """(note) => {
    const faults = [];
    const isFinal = table.dataset.stage === "final";
    if (!isFinal && document.documentElement.scrollHeight > innerHeight) faults.push("it scrolls");
    toast.innerHTML = table.matches("[data-traits~=on-turn]") ? `<p class=notice>${note}</p>` : "";
    connection.textContent = connection.dataset.text;
    connection.style.pointerEvents = "auto";

    faults.push(...covered());

    const needed = `.trump, .slot, .trick .card, .podium, .stage :is(button, input):not(.final *),
        #rematch, .prompt`;
    for (const element of table.querySelectorAll(needed)) {
        const { x, y, width, height, right, bottom } = element.getBoundingClientRect();
        const name = element.id || element.className;
        const hit = document.elementFromPoint(x + width / 2, y + height / 3);
        if (x < 0 || right > innerWidth || bottom > innerHeight) faults.push(`${name} is cut off`);
        else if (!element.contains(hit) && !element.matches(".prompt")) {
            faults.push(`${name} is under ${hit.id || hit.className}`);
        }
        if (element.matches(".slot") && width < 24) faults.push(`${name} is narrow`);
    }
    for (const word of table.querySelectorAll(".announcement b")) {
        const lines = word.offsetHeight / parseFloat(getComputedStyle(word).lineHeight);
        const isBroken = lines > 1.5 && !word.textContent.includes(" ");
        const isWide = word.offsetWidth > word.parentElement.offsetWidth;
        if (isBroken || isWide) faults.push(`${word.innerText} does not fit`);
    }
    for (const element of table.querySelectorAll(":not(svg, svg *, .unseen)")) {
        const hasText = [...element.childNodes].some((node) => node.data?.trim());
        const isSmall = parseFloat(getComputedStyle(element).fontSize) < 12;
        if (hasText && isSmall && element.offsetWidth > 1) faults.push(`${element.innerText} tiny`);
    }
    return faults;
}"""


def test_every_phase_fits_with_a_hint_and_the_connection_banner(new_phone):
    page, faults = new_phone(locale="tr-TR", reduced_motion="reduce"), {}
    page.add_init_script("localStorage['batak.guidance'] = 'on'")
    page.add_init_script(COVERED)
    for name in POSITIONS:
        sit_at(page, party_at(name), 0)
        for width, height in SMALLEST + OTHERS:
            page.set_viewport_size({"width": width, "height": height})
            if found := page.evaluate(FAULTS, LONG_HINT):
                faults[name, width, height] = found
    assert faults == {}


BAR_FITS = """() => {
    const title = document.querySelector(".bar__title");
    const isOneRow = document.getElementById("open-menu").offsetLeft > title.offsetLeft;
    return isOneRow && title.scrollWidth <= title.clientWidth;
}"""


def test_the_bar_holds_the_longest_deal_number_and_trump_in_every_language(phone):
    # Diamonds has the longest name, so it changes places with spades, the last call.
    names = {"diamonds": "spades", "spades": "diamonds"}
    after = [" ".join(names.get(word, word) for word in line.split()) for line in ALL_BUT_THE_LAST]
    sit_with_bots(phone, MIXED, "announce diamonds", after=after, first=1)
    too_tight = []
    for language, _name in settings.LANGUAGES:
        cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language}
        phone.context.add_cookies([cookie | {"domain": "localhost", "path": "/"}])
        phone.reload()
        settled(phone)
        for width in (320, 360, 375, 390, 412, 430, 460):
            phone.set_viewport_size({"width": width, "height": 780})
            if not phone.evaluate(BAR_FITS):
                too_tight.append((language, width))
    assert too_tight == []


CALL_OUT = """(messages) => {
    const stream = document.querySelector("#room > live-stream");
    stream.tableEvents.push(...messages);
    stream.dispatchEvent(new Event("live:table-events"));
}"""
MESSAGES = [
    {"seat": 0, "name": "Ayşe", "text": "Tebrikler!", "is_reaction": True, "is_own": True},
    {"seat": 1, "name": "Mehmet", "text": "Bir dakika…", "is_reaction": True},
    {"seat": 2, "text": "Işıl artık başka bir cihazda oynuyor. Mehmet izin verdi."},
]


def test_reactions_and_news_of_people_cover_nothing(new_phone):
    page, faults = stop_clock(new_phone(locale="tr-TR", reduced_motion="reduce")), {}
    page.add_init_script(COVERED)
    for name in ("announce", "kupon", "draw", "follow", "result", "final"):
        sit_at(page, party_at(name, other="friend"), 0)
        page.evaluate(CALL_OUT, MESSAGES)
        for width, height in [*SMALLEST, (390, 780), (1280, 800)]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("dispatchEvent(new Event('resize'))")
            assert page.locator(".callout:visible").count() > 0
            if found := page.evaluate("covered()"):
                faults[name, width, height] = found
    assert faults == {}


def test_news_that_finds_no_room_waits_for_it(new_phone):
    page = stop_clock(new_phone(viewport={"width": 320, "height": 454}))
    sit_at(page, party_at("announce", other="friend"), 0)
    page.evaluate(CALL_OUT, [MESSAGES[2] | {"seat": seat} for seat in (1, 2)])
    last = page.locator('.callout[data-about="2"]')
    expect(last).to_be_hidden()
    pass_time(page, 6_000)
    expect(last).to_be_visible()


# Looks at every frame, and notes which notices there were.
WATCH_FRAMES = """{
    window.faults = new Set();
    window.notices = new Set();
    const look = () => {
        const cards = ".crossing > *, .hand .card, .trick .card, .kupon .card, .backs";
        for (const fault of [...covered(), ...covered(cards, ".prompt")]) faults.add(fault);
        const notice = document.querySelector(".stage > .call");
        if (notice) notices.add(notice.innerText);
        const isFlying = document.getAnimations().some((each) => each.constructor === Animation);
        if (notice && isFlying) faults.add(`a card flies during ${notice.innerText}`);
        requestAnimationFrame(look);
    };
    look();
}"""


def test_no_notice_covers_a_name_and_no_flying_card_a_sentence(new_phone):
    page = new_phone(locale="tr-TR", pace=0.6, viewport={"width": 320, "height": 454})
    page.add_init_script(COVERED)
    party = Party("club", "club", kupon="blind")
    # Seat 1 will draw from seat 0, whose four new cards must pass the prompt.
    rig(party.match, MIXED, "announce spades", after=["clubs 4 4 8"], first=2)
    sit_at(page, party, 0)
    page.evaluate(WATCH_FRAMES)
    for control in (*TAPS["bury"], *TAPS["play"]):
        tap(page, control)
    assert page.evaluate("notices.size") > 0
    assert page.evaluate("[...faults]") == []


def test_names_that_begin_alike_stay_apart_and_clear_of_each_other(new_phone):
    page = new_phone(viewport=SMALL_PHONE)
    page.add_init_script(COVERED)
    sit_at(page, Party(names=["Ayşe", "Abdurrahman Yıldırım", "Abdurrahman Yılmazer"]), 0)
    names = page.locator(".opponents .chair__name").all_inner_texts()
    assert len({name[:8] for name in names}) == 2
    assert page.evaluate("covered('.chair--left .chair__text > *', '.chair--right *')") == []
