"""Names in narrow columns."""

from collections.abc import Iterable

from django.utils.html import format_html

from matches.wording.names import split_name


def among(name: str, names: Iterable[str]) -> str:
    """A name for a narrow column, which then cuts what it shares with `names`, and not its end."""
    shared, rest = split_name(name, names)
    if not shared:
        return name
    return format_html(
        '<bdi class="split-name" role="img" aria-label="{}"><span>{}</span><span>{}</span></bdi>',
        name,
        shared,
        rest,
    )
