"""Updates leave out unchanged parts, and the page's scripts change some parts ahead of them."""

from random import Random

from tests.browser.clock import run_until, stop_clock
from tests.table.party import MIXED, Party, rig

from .taps import PLAYING, READY, settled, sit_at, tap

# The ids of the parts that differ from a fresh load. The page's scripts fill in the countdown,
# show guidance and move the focus among the cards.
DIFFERING_PARTS = """async () => {
  const html = await (await fetch(location.pathname)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const shown = (part) => {
    const copy = part.cloneNode(true);
    const ignored = "#minute, .guide, [name=csrfmiddlewaretoken], [name=request_id]";
    for (const each of copy.querySelectorAll(ignored)) each.remove();
    for (const each of copy.querySelectorAll("[tabindex]")) each.removeAttribute("tabindex");
    return copy.innerHTML.replace(/\\s+/g, "");
  };
  return [...fresh.querySelectorAll("#table [data-part]")]
    .filter((part) => shown(part) !== shown(document.getElementById(part.id)))
    .map(({ id }) => id);
}"""


def test_through_reconnects_and_late_replies_a_page_stays_as_a_fresh_load(new_phone):
    party, rng = Party(), Random(0)
    rig(party.match, MIXED, *PLAYING)
    page = sit_at(stop_clock(new_phone()), party, 1)

    def play_for_a_friend():
        deal = party.deal
        party.move(deal.turn, rng.choice(deal.legal_moves))

    def tap_and_get_the_reply_late():
        held = []
        page.route("**/move/", lambda route: held.append((route, route.fetch())), times=1)
        page.locator(".slot--playable").first.click()
        while not held:
            page.evaluate("0")
        if party.deal.turn != 1:
            play_for_a_friend()
            seen = f"{party.match.version}."
            while not page.locator("#room > live-stream").evaluate("e => e.seen").startswith(seen):
                pass
        held[0][0].fulfill(response=held[0][1])
        settled(page)

    # The last card brings a result, which fills itself in.
    while len((deal := party.deal).tricks) < 15:
        if deal.turn != 1:
            play_for_a_friend()
        elif len(deal.tricks) % 3 == 1:
            tap_and_get_the_reply_late()
        else:
            tap(page, ".slot--playable")
        if rng.random() < 0.15:
            page.evaluate("dispatchEvent(new Event('online'))")
        run_until(page, f'{READY}[data-version="{party.match.version}"]')
        assert page.evaluate(DIFFERING_PARTS) == []
