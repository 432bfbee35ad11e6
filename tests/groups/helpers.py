"""A group, made through its pages."""

from django.test import Client
from django.urls import reverse

from matches.models import Group
from tests.core.helpers import write_conditions

FOUR = ("Ayşe", "Mehmet", "Işıl", "Deniz")


def url(route, *args):
    return reverse(f"groups:{route}", args=[getattr(each, "pk", each) for each in args])


def post(client, route, *args, **fields):
    return client.post(url(route, *args), {**write_conditions(), **fields}, follow=True)


def make_group(client, people=FOUR, name="Salı", **fields):
    reply = client.post(
        url("new"), {**write_conditions(), "name": name, "typed": ", ".join(people), **fields}
    )
    return Group.objects.get(pk=reply.url.split("/")[2])


def phone_in(group, role, **fields):
    client = Client()
    client.post(Group.objects.get(pk=group.pk).link_for(role), {**write_conditions(), **fields})
    return client
