"""Every route of the site, read from the URL configuration, so that a new one is tested too."""

from uuid import uuid4

from django.urls import URLResolver, get_resolver, reverse
from django.urls.converters import IntConverter, UUIDConverter


def _walk(patterns, namespace="", converters=None):
    for pattern in patterns:
        own = {**(converters or {}), **pattern.pattern.converters}
        if not isinstance(pattern, URLResolver):
            yield namespace + pattern.name, own
        elif pattern.namespace != "admin":
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from _walk(pattern.url_patterns, inner, own)


# Each route's name, with the converters of its parameters. The admin's others need a login.
ROUTES = dict(_walk(get_resolver().url_patterns), **{"admin:login": {}})


def address_of(name, **known):
    """Parameters that are not given get a value of the right type."""
    stand_ins = {IntConverter: 1, UUIDConverter: uuid4()}
    values = {
        parameter: known.get(parameter, stand_ins.get(type(converter), "x"))
        for parameter, converter in ROUTES[name].items()
    }
    return reverse(name, kwargs=values)
