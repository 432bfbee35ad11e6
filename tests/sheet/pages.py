"""A page that stays open on a phone: its forms are sent as they were rendered, however late."""

import re
from html import unescape

from django.urls import reverse
from django.utils.html import strip_tags

from batak_site.benchmark.browser import Reply

STAND_INS = re.compile(r"<template.*?</template>", re.S)
SELECTED = re.compile(r'<select name="([^"]+)"(?:(?!</select>).)*?value="([^"]*)" selected', re.S)


class Page:
    def __init__(self, client, response, address):
        self.client, self.address = client, address
        self.status, self.html = response.status_code, STAND_INS.sub("", response.text)
        self.saved = bool(response.redirect_chain)

    @classmethod
    def open(cls, client, route, match, *arguments):
        address = reverse(f"sheet:{route}", args=[match.pk, *arguments])
        return cls(client, client.get(address, follow=True), address)

    @property
    def buttons(self):
        return {each.id: each for each in Reply(200, [], self.html.encode(), 0).presses}

    def fields_of(self, button):
        return dict(SELECTED.findall(self.html)) | self.buttons[button].fields

    def press(self, button="save", **typed):
        """`None` unticks a box."""
        address = self.buttons[button].url or self.address
        fields = self.fields_of(button) | typed
        sent = {name: value for name, value in fields.items() if value is not None}
        return Page(self.client, self.client.post(address, sent, follow=True), self.address)

    def words(self, element_id):
        """Of the element with this id, which has none of its own kind inside it."""
        found = re.search(rf'<(\w+)[^>]* id="{element_id}"[^>]*>(.*?)</\1>', self.html, re.S)
        return " ".join(unescape(strip_tags(found[2].replace("><", "> <"))).split())
