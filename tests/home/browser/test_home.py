from matches.models import Match
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling


def test_the_level_and_length_are_chosen_without_scripts(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/")
    page.get_by_label("Beginner").check()
    page.get_by_label("3 deals").check()
    page.click("#play-bots")
    page.wait_for_url("**/table/*/")
    match = Match.objects.get()
    assert (match.rules.deals, match.seats.last().bot_level) == (3, "beginner")


def test_the_home_page_is_accessible_in_both_themes(phone):
    for scheme in ("light", "dark"):
        phone.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        phone.goto("/")
        assert_accessible(phone)
        assert_no_sideways_scrolling(phone)
