"""The database backs the rules up, whatever code writes to it."""

import pytest
from django.apps import apps
from django.db import IntegrityError, transaction

from matches import models
from tests.core.helpers import make_sheet

pytestmark = pytest.mark.django_db


def change(model, which=None, **values):
    """Change the first row that fits `which`."""

    def write():
        row = model.objects.filter(**which or {}).order_by("pk").first()
        assert model.objects.filter(pk=row.pk).update(**values)

    return write


def copy(model, **values):
    def write():
        row = model.objects.order_by("pk").values().first()
        model.objects.create(**{**row, "id": None, **values})

    return write


def note_rulings(*changes):
    def write():
        revoke = {"position": 0, "foul": "revoke", "by": 2, "moved_0": 1, "moved_1": 1}
        for each in changes:
            models.Deal.objects.first().ruling_rows.create(**revoke | each, moved_2=-2)

    return write


def seat_two_notebooks():
    for notebook in (models.Notebook.objects.create(), models.Notebook.objects.create()):
        notebook.accesses.create(match=models.Match.objects.get(), role="play", seat=1)


def link_a_notebook_twice():
    for _ in range(2):
        models.Notebook.objects.get().links.create()


def play_a_day_twice():
    daily = models.Daily.objects.create(day="2027-01-01")
    for _ in range(2):
        daily.attempts.create(notebook=models.Notebook.objects.get())


def answer_twice():
    access, deal = models.Access.objects.get(), models.Deal.objects.first()
    for _ in range(2):
        access.answers.create(deal=deal, index=0, choice="stop", is_solved=True)


def ask_for_a_fourth_seat():
    match, device = models.Match.objects.get(), models.Device.objects.get()
    match.seat_requests.create(seat=3, name="Can", device=device, code=10, until=match.changed_at)


def in_an_evening(write):
    return lambda: write(models.Group.objects.create(name="Salı").evenings.create())


def number_two_rounds_alike(evening):
    for _ in range(2):
        evening.rounds.create(number=1)


def put_two_matches_at_a_table(evening):
    its_round = evening.rounds.create(number=1)
    for _ in range(2):
        its_round.matches.create(kind="sheet", first_announcer=0, table_number=1)


def arrive_twice(evening):
    for name in ("Ayşe", "Can"):
        evening.guests.create(notebook=models.Notebook.objects.get(), name=name)


def note_a_topic_twice():
    subscription = models.PushSubscription.objects.create(device=models.Device.objects.get())
    for _ in range(2):
        subscription.states.create(topic=models.Match.objects.get().pk)


def call_out_twice():
    match = models.Match.objects.get()
    for _ in range(2):
        match.table_events.create(
            number=1, kind="hello", seat=0, name="Can", made_at=match.changed_at
        )


def in_a_group(rows, *values):
    def write():
        group = models.Group.objects.create(name="Salı")
        for each in values:
            getattr(group, rows).create(**each)

    return write


def join_a_group(*roles):
    def write():
        own = models.Notebook.objects.get()
        in_a_group("members", *({"notebook": own, "role": role} for role in roles))()

    return write


def know_people(*names, is_me=False):
    def write():
        for name in names:
            models.Notebook.objects.get().players.create(name=name, is_me=is_me)

    return write


def make_an_alias_of_itself():
    player = models.Notebook.objects.get().players.create(name="Can", is_edited=True)
    models.Player.objects.update(alias_of=player)


def repeat_a_write():
    match = models.Match.objects.get()
    for _ in range(2):
        match.idempotency_keys.create(key=match.pk, version=1)


def review_a_slice_twice():
    for _ in range(2):
        models.Deal.objects.first().review_slices.create(engine="any", index=0, result=[])


def hold_two_matches(*indexes_and_digests):
    def write():
        job = models.Import.objects.create()
        for index, digest in indexes_and_digests:
            job.items.create(index=index, digest=digest)

    return write


def upload_two_files():
    for _ in range(2):
        models.Import.objects.create(notebook=models.Notebook.objects.get())


BREACHES = [
    ("one_ruling_per_position", note_rulings({}, {"by": 1})),
    ("ruling_is_known", note_rulings({"foul": "cheating"})),
    ("a_foul_has_an_offender", note_rulings({"by": None})),
    ("a_foul_has_an_offender", note_rulings({"by": 3})),
    ("drawer_is_an_opponent", note_rulings({"drawer": 0})),
    ("drawer_is_an_opponent", note_rulings({"foul": "kept-back", "drawer": 2})),
    ("moved_tricks_add_up", note_rulings({"moved_0": 2})),
    ("one_file_at_a_time", upload_two_files),
    ("first_announcer_is_a_seat", change(models.Match, first_announcer=3)),
    ("at_most_99_deals", change(models.Match, deals_played=100)),
    ("house_rules_are_known", change(models.Match, passes="twice")),
    ("house_rules_are_known", change(models.Match, must_beat="often")),
    ("house_rules_are_known", change(models.Match, contracts="seven")),
    ("one_seat_per_index", change(models.Seat, index=1)),
    ("three_seats", copy(models.Seat, index=3)),
    ("a_bot_covers_an_away_seat", change(models.Seat, away=True)),
    ("a_write_takes_effect_once", repeat_a_write),
    ("player_of_a_notebook_or_a_group", lambda: models.Player.objects.create(name="Can")),
    ("player_of_a_notebook_or_a_group", in_a_group("players", {"name": "Can", "is_me": True})),
    ("alias_is_only_a_spelling", make_an_alias_of_itself),
    ("one_name_per_notebook", know_people("Can", "Can")),
    ("one_name_per_group", in_a_group("players", {"name": "Can"}, {"name": "Can"})),
    ("one_me_per_notebook", know_people("Can", "Naz", is_me=True)),
    ("one_deal_per_position", change(models.Deal, position=1)),
    ("no_contract_twice", copy(models.Deal, position=9, number=4)),
    ("one_contract_per_deal", copy(models.Deal, position=9, announcement="clubs")),
    ("deal_is_in_the_match", change(models.Deal, number=100)),
    ("deal_is_in_the_match", change(models.Deal, announcer=3)),
    ("announcement_is_known", change(models.Deal, announcement="stars")),
    ("one_result_per_seat", change(models.DealSeat, seat=1)),
    ("one_seat_per_target", change(models.DealSeat, {"target": 8}, target=5)),
    ("seat_and_target_exist", change(models.DealSeat, target=4)),
    ("at_most_16_tricks", change(models.DealSeat, tricks=17)),
    ("one_draw_per_pair", copy(models.DrawEntitlement)),
    ("draw_is_possible", change(models.DrawEntitlement, cards=0)),
    ("draw_is_possible", change(models.DrawEntitlement, by=1, source=1)),
    ("each_slice_once", review_a_slice_twice),
    ("link_opens_one_thing", change(models.Link, match=None)),
    ("link_opens_one_thing", change(models.Link, notebook=1)),
    ("one_link_per_notebook", link_a_notebook_twice),
    ("one_access_per_match", copy(models.Access, role="watch")),
    ("one_notebook_per_seat", seat_two_notebooks),
    ("only_players_have_seats", change(models.Access, seat=0)),
    ("only_players_have_seats", change(models.Access, role="play")),
    ("a_request_is_for_a_seat", ask_for_a_fourth_seat),
    ("one_table_event_per_number", call_out_twice),
    ("one_state_per_topic", note_a_topic_twice),
    ("one_attempt_a_day", play_a_day_twice),
    ("one_answer_each", answer_twice),
    ("one_item_per_index", hold_two_matches((0, "a"), (0, "b"))),
    ("one_item_per_digest", hold_two_matches((0, "a"), (1, "a"))),
    ("one_place_per_group", join_a_group("keep", "watch")),
    ("members_keep_or_watch", join_a_group("play")),
    ("one_evening_at_a_time", in_a_group("evenings", {}, {})),
    ("one_round_per_number", in_an_evening(number_two_rounds_alike)),
    ("one_match_per_table", in_an_evening(put_two_matches_at_a_table)),
    ("one_guest_per_notebook", in_an_evening(arrive_twice)),
]
CONSTRAINTS = {
    constraint.name: constraint
    for model in apps.get_app_config("matches").get_models()
    for constraint in model._meta.constraints
}


@pytest.mark.parametrize(("name", "write"), BREACHES, ids=[name for name, _ in BREACHES])
def test_the_database_refuses(client, name, write):
    make_sheet(client, "spades 9 4 3", "hearts 3 8 5")
    with pytest.raises(IntegrityError) as refusal, transaction.atomic():
        write()
    # For a unique constraint SQLite names the columns instead.
    columns = getattr(CONSTRAINTS[name], "fields", [name])
    assert name in str(refusal.value) or all(each in str(refusal.value) for each in columns)


@pytest.mark.parametrize("contract", ["spades", "misere"])
def test_a_contract_can_be_stored_twice_only_in_a_match_with_repeat(client, contract):
    announce_again = copy(models.Deal, position=9, number=4)
    match = make_sheet(client, f"{contract} 9 4 3", contracts="six")
    with pytest.raises(IntegrityError), transaction.atomic():
        announce_again()
    match.delete()
    match = make_sheet(client, f"{contract} 9 4 3", contracts="six", repeat=True)
    announce_again()
    assert match.deals.filter(announcer=0, announcement=contract).count() == 2


def test_every_constraint_is_tried():
    assert {name for name, _write in BREACHES} == set(CONSTRAINTS)
