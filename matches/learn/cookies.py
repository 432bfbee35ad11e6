"""What a browser remembers of the lessons. None of it is stored on the server."""

import re
from typing import NamedTuple, Self

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from matches.core.access.cookie import COOKIE_AGE
from matches.learn.lessons import BY_SLUG, LESSONS, Lesson, lesson_after
from matches.learn.state import LessonState
from matches.models import Link

PROGRESS_COOKIE = "batak_lessons"
INVITATION_COOKIE = "batak_invitation"
_INVITATION_AGE = 7 * 24 * 60 * 60
# Among the finished lessons, it stands for the page that follows the last.
_END = "end"


class Bookmark(NamedTuple):
    """The slugs of the finished lessons, and where to go on: a lesson and a path in it."""

    finished: frozenset[str]
    lesson: Lesson
    path: str

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        finished, _, rest = request.COOKIES.get(PROGRESS_COOKIE, "").partition("|")
        slug, _, path = rest.partition("|")
        known = frozenset(finished.split(".")) & {*BY_SLUG, _END}
        return cls(known, BY_SLUG.get(slug, LESSONS[0]), path)

    @property
    def has_seen_end(self) -> bool:
        return _END in self.finished

    @property
    def is_at_start(self) -> bool:
        return self.lesson is LESSONS[0] and not self.path

    def at(self, state: LessonState) -> Self:
        if not state.is_finished:
            return self._replace(lesson=state.lesson, path=state.path)
        finished = self.finished | {state.lesson.slug}
        if following := lesson_after(state.lesson):
            return self._replace(finished=finished, lesson=following, path="")
        return self._replace(finished=finished).at_end()

    def at_end(self) -> Self:
        return self._replace(finished=self.finished | {_END}, lesson=LESSONS[0], path="")

    def save(self, request: HttpRequest, response: HttpResponse) -> None:
        value = "|".join((".".join(sorted(self.finished)), self.lesson.slug, self.path))
        _set_cookie(request, response, PROGRESS_COOKIE, value, COOKIE_AGE, path="/")


def is_new_here(request: HttpRequest) -> bool:
    """Whether this browser has yet to reach the end of the lessons. It makes no query."""
    return not Bookmark.of(request).has_seen_end


def remember_invitation(request: HttpRequest, response: HttpResponse, token: str) -> None:
    """In a cookie, because an address would put the secret into logs."""
    value, path = token if _is_token(token) else "", reverse("learn:index")
    _set_cookie(request, response, INVITATION_COOKIE, value, _INVITATION_AGE, path)


def remembered_invitation(request: HttpRequest) -> Link | None:
    """`None` also if it has been replaced since. A notebook's link is no invitation."""
    token = request.COOKIES.get(INVITATION_COOKIE, "")
    return Link.objects.filter(token=token, notebook=None).first() if _is_token(token) else None


def _is_token(text: str) -> bool:
    return bool(re.fullmatch(r"[\w-]{1,32}", text, re.ASCII))


def _set_cookie(
    request: HttpRequest, response: HttpResponse, name: str, value: str, age: int, path: str
) -> None:
    response.set_cookie(
        name, value, age, path=path, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
