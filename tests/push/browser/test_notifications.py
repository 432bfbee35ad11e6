"""From the tap that asks for notifications to the one that opens a table."""

import json

import pytest
from playwright.sync_api import expect

from matches.core.access.cookie import COOKIE_NAME
from matches.models import Match, PushState, PushSubscription, VapidKey
from tests.browser.checks import assert_accessible
from tests.browser.clock import stop_clock
from tests.push.helpers import A_MOMENT, YOUR_TURN, play, subscribe, table_before_a_turn, wait

# In seconds.
PATIENCE = 60
# The real `subscribe` would ask Google's service.
PUSH_MANAGER = """(({ endpoint, ...keys }) => {
  if (!window.PushManager) return;
  const subscription = {
    toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => delete localStorage.serverKey,
  };
  PushManager.prototype.getSubscription = async () => localStorage.serverKey ? subscription : null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    if (window.isServiceDown) throw new DOMException("", "AbortError");
    localStorage.serverKey = applicationServerKey;
    return subscription;
  };
})(%s)"""
SAFARI_ON_AN_IPHONE = "delete window.PushManager; navigator.standalone = false"
# Only a real tap may open a window, and the test's machine has no icon.
WATCH_WORKER = """() => {
  self.calls = [];
  navigator.setAppBadge = async (count) => calls.push(["badge", count]);
  clients.openWindow = async (url) => calls.push(["open", url]);
  WindowClient.prototype.focus = async function () {
    calls.push(["focus", new URL(this.url).pathname]);
  };
}"""
TAP_NOTIFICATION = """async () => {
  const [notification] = await registration.getNotifications();
  const event = new NotificationEvent("notificationclick", { notification });
  await new Promise((resolve) => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
  return calls.pop();
}"""
COUNT_REPORTS = """{
  window.reports = window.answers = 0;
  const real = fetch;
  fetch = async (url, ...rest) => {
    if (!url.includes("/looking/")) return real(url, ...rest);
    reports += 1;
    const text = await (await real(url, ...rest)).text();
    answers += 1;
    return { ok: true, text: () => text };
  };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body }) => [title, body])"""


@pytest.fixture
def new_device(new_phone, live_site, service):
    def make(client=None, permissions=("notifications",)):
        page = new_phone(service_workers="allow", permissions=list(permissions))
        page.inbox = service.new_inbox()
        page.context.add_init_script(PUSH_MANAGER % json.dumps(page.inbox.fields))
        if client:
            cookie = {"name": COOKIE_NAME, "value": client.cookies[COOKIE_NAME].value}
            page.context.add_cookies([cookie | {"url": live_site.url}])
        return page

    return make


@pytest.fixture
def party(live_site):
    party = table_before_a_turn()
    Match.objects.update(pace="correspondence")
    return party


def until(page, condition):
    for _ in range(PATIENCE * 10):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("Gave up waiting.")


def expect_state(page, state):
    expect(page.locator("html")).to_have_attribute("data-push", state)


def deliver(page, origin, text):
    """As the browser does once it has decrypted a message."""
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registrations.extend(update["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    until(page, lambda: registrations)
    where = {"origin": origin, "registrationId": registrations[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", where | {"data": text})
    devtools.detach()


def test_a_turn_reaches_the_service_worker_and_a_tap_opens_the_table(new_device, party, live_site):
    page = new_device(party.clients[1])
    page.goto(party.url())
    expect_state(page, "offered")
    assert_accessible(page)
    assert not PushSubscription.objects.exists()
    page.click("#notify-me")
    expect(page.locator("#push-offer")).to_be_hidden()
    assert page.evaluate("localStorage.serverKey") == VapidKey.objects.get().public_key
    until(page, PushState.objects.exists)

    page.goto("/notebook/")
    play(party)
    wait(A_MOMENT)
    assert page.inbox.has_received.wait(PATIENCE)
    (message,), (worker,) = page.inbox.received, page.context.service_workers
    worker.evaluate(WATCH_WORKER)

    def show(**changes):
        worker.evaluate("calls.length = 0")
        deliver(page, live_site.url, json.dumps(message.payload | changes))
        until(page, lambda: worker.evaluate("calls.length"))
        return page.evaluate(SHOWN), worker.evaluate("calls.pop()")

    assert show() == ([list(YOUR_TURN)], ["badge", 1])
    assert show(body="Later", count=2) == ([["Your turn", "Later"]], ["badge", 2])
    assert worker.evaluate(TAP_NOTIFICATION) == ["open", party.url()]
    until(page, lambda: page.evaluate(SHOWN) == [])

    show(data="/notebook/")
    assert worker.evaluate(TAP_NOTIFICATION) == ["focus", "/notebook/"]
    show()
    page.goto(party.url())
    until(page, lambda: page.evaluate(SHOWN) == [])

    page.goto("/")
    assert show()[0] == [list(YOUR_TURN)]
    play(party)
    until(page, lambda: page.evaluate(SHOWN) == [])


def open_with_stopped_clock(page, party):
    """Returns a function that lets seconds pass, and counts the page's reports so far."""
    stop_clock(page).add_init_script(COUNT_REPORTS)
    page.goto(party.url())
    expect_state(page, "offered")

    def reports_after(seconds):
        until(page, lambda: page.evaluate("answers === reports"))
        page.clock.fast_forward(seconds * 1000)
        return page.evaluate("reports")

    return reports_after


def test_a_page_stops_reporting_until_a_tap_finds_a_device_subscribed(new_device, party, service):
    page = new_device(party.clients[1])
    reports_after = open_with_stopped_clock(page, party)
    assert reports_after(30) == 1
    page.keyboard.press("Shift")
    assert reports_after(31) == 1
    subscribe(party.clients[1], service)
    page.keyboard.press("Shift")
    assert [reports_after(0), reports_after(10)] == [2, 3]


def test_a_page_says_that_it_is_in_view_unless_hidden_or_unattended(new_device, party, service):
    subscribe(party.clients[1], service)
    page = new_device(party.clients[1])
    reports_after = open_with_stopped_clock(page, party)

    def hide(hidden):
        page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    assert [reports_after(0), reports_after(10)] == [1, 2]
    hide(True)
    assert reports_after(10) == 2
    hide(False)
    assert [reports_after(0), reports_after(601)] == [3, 3]
    page.keyboard.press("Shift")
    assert reports_after(10) == 4


def test_the_switch_says_what_is_wrong_and_follows_the_language(new_device, party):
    page = new_device(party.clients[1])
    on, off = (page.locator(f"#push-switch [value={each}]") for each in ("on", "off"))
    page.goto("/settings/")
    page.evaluate("window.isServiceDown = true")
    on.click()
    expect(page.locator(".push-problem")).to_contain_text("could not reach its notification")
    expect(off).to_be_checked()
    assert_accessible(page)

    page.evaluate("window.isServiceDown = false")
    on.click()
    expect_state(page, "on")
    page.click("#languages [value=tr]")
    until(page, PushSubscription.objects.filter(language="tr").exists)
    expect(on).to_be_checked()

    off.click()
    expect_state(page, "off")
    assert not PushSubscription.objects.exists()
    until(page, lambda: page.evaluate("!localStorage.serverKey"))
    page.goto(party.url())
    expect_state(page, "off")


def test_a_refusal_is_explained_and_not_asked_again(new_device, party):
    page = new_device(party.clients[1], permissions=())
    page.add_init_script("""
      Object.defineProperty(Notification, "permission", { get: () => localStorage.answer });
      Notification.requestPermission = async () => (localStorage.answer = "denied");
    """)
    page.goto(party.url())
    page.click("#notify-me")
    expect(page.locator(".push-problem")).to_contain_text("Notifications are blocked")
    page.reload()
    expect_state(page, "off")

    page.evaluate("localStorage.answer = 'default'")
    page.reload()
    page.click("#decline-push")
    expect(page.locator("#push-offer")).to_be_hidden()
    page.reload()
    expect_state(page, "off")
    assert not PushSubscription.objects.exists()


def test_an_iphone_carries_its_notebook_into_the_app_and_is_notified_there(new_device, party):
    safari, app = new_device(party.clients[1]), new_device()
    safari.add_init_script(SAFARI_ON_AN_IPHONE)
    safari.goto(party.url())
    safari.click("#notify-me")
    link = safari.locator("#copy-link").get_attribute("data-copy")
    expect(safari.locator("#back")).to_have_attribute("href", party.url())
    assert_accessible(safari)

    app.goto("/")
    app.click("#open-link")
    app.fill("[name=text]", link)
    app.click("main form .button--main")
    app.wait_for_url("**/l/notebook/**")
    app.click("main form .button--main")
    app.wait_for_url("**/notebook/")
    app.goto("/settings/")
    app.click("#push-switch [value=on]")
    expect_state(app, "on")
    play(party)
    assert app.inbox.has_received.wait(PATIENCE)
    assert app.inbox.take() == [YOUR_TURN]
