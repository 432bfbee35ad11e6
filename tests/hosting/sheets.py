"""Keeping score from a browser without a screen."""

from tests.games import NAMES


def start_sheet(browser):
    names = {f"name_{seat}": name for seat, name in enumerate(NAMES)}
    return browser.submit("/sheet/new/", **names, lot="drawn", first_announcer="0")


def announcing(page, announcement):
    return next(each for each in page.presses if each.id == f"announce-{announcement}")


def saving(page, *tricks):
    press = next(each for each in page.presses if each.id == "save")
    names = [name for name in press.fields if name.startswith("tricks-")]
    return press._replace(fields=press.fields | dict(zip(names, map(str, tricks), strict=True)))


def score_deal(browser, page, announcement, *tricks):
    press = announcing(page, announcement)
    press = saving(browser.open(press.url, press.fields), *tricks)
    return browser.open(press.url, press.fields)
