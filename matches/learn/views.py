"""The Learn page, the lessons, and the page that follows them."""

from dataclasses import replace
from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.bots import Level
from matches.core.access.permissions import (
    locks_notebook,
    notebook_for_writing,
    notebook_if_any,
    wants_fragment,
)
from matches.core.forms.house_rules import local_game
from matches.core.web.posts import attempt, write_conditions_from
from matches.core.web.return_url import return_url
from matches.core.web.time_zone import in_reader_zone
from matches.guide.family import members
from matches.learn.cookies import Bookmark, remember_invitation, remembered_invitation
from matches.learn.lessons import BY_SLUG, LESSONS, lesson_after
from matches.learn.screen import screen_for
from matches.learn.state import LessonState, WrongAnswerError
from matches.practice.history import deals_with_stand_in, load_history, outdated_deals
from matches.practice.progress import DEALS_IN_TREND, progress_of
from matches.practice.puzzles import queue_of
from matches.rules import Game, HouseRules
from matches.rules.cards import parse_cards
from matches.table.actions.opening import open_table
from matches.table.cursor import Cursor
from matches.table.views.replies import enter_table
from matches.wording.review import where_most_go

FIRST_MATCH_DEALS = 3
FAN = parse_cards("C3 H5 S8")


@require_safe
@never_cache
@in_reader_zone
def index(request: HttpRequest) -> HttpResponse:
    notebook, bookmark = notebook_if_any(request), Bookmark.of(request)
    history = load_history(notebook)
    progress = progress_of(history)
    context = {
        "lessons": LESSONS,
        "bookmark": bookmark,
        "queue": queue_of(notebook, history),
        "is_newcomer": not history,
        "fan": FAN,
        "progress": progress,
        "deals_in_trend": DEALS_IN_TREND,
        "where": progress and where_most_go(progress.worst_phase, progress.worst_mean),
        "left_out": len({each.match_id for each in history if each.had_help}),
        "stood_in": len(deals_with_stand_in(history)),
        "outdated": len(outdated_deals([each for each in history if not each.failed])),
    }
    return render(request, "learn/index.html", context)


@require_safe
@never_cache
def resume(request: HttpRequest) -> HttpResponse:
    bookmark = Bookmark.of(request)
    return redirect(_state_url(request, LessonState.replay(bookmark.lesson, bookmark.path)))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lesson_page(request: HttpRequest, lesson: str) -> HttpResponse:
    """A POST names the step that it answers, so it does the same however often it arrives."""
    if lesson not in BY_SLUG:
        raise Http404
    sent = request.POST if request.method == "POST" else request.GET
    state, reason = LessonState.replay(BY_SLUG[lesson], sent.get("answers", "")), ""
    if request.method == "POST":
        swap = f"swap {sent['take']} {sent['give']}" if "take" in sent and "give" in sent else ""
        try:
            state = state.answer(sent.get("move", swap))
        except WrongAnswerError as error:
            reason = str(error)
        if not reason and not wants_fragment(request):
            return redirect(_state_url(request, state))

    following, bookmark = lesson_after(state.lesson), Bookmark.of(request).at(state)
    notebook, seen = notebook_if_any(request), Cursor.parse(sent.get("cursor", ""))
    own_name = notebook.own_name if notebook else ""
    context = {
        "screen": screen_for(state, _state_url(request, state), seen, own_name),
        "state": state,
        "lessons": LESSONS,
        "bookmark": bookmark,
        "following": following,
        "next_url": _url(request, "lesson", following.slug) if following else _url(request, "end"),
        # A reason takes the place of a task, but not of a sentence that is still to be read.
        "reason" if state.step.is_task else "refusal": reason,
    }
    template = "learn/table.html" if wants_fragment(request) else "learn/lesson.html"
    status = HTTPStatus.UNPROCESSABLE_ENTITY if reason else HTTPStatus.OK
    response = render(request, template, context, status=status)
    bookmark.save(request, response)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def end(request: HttpRequest) -> HttpResponse:
    """What differs in the learner's game. A POST starts a short match of it against beginners."""
    link = remembered_invitation(request) if return_url(request, "learn:invitation") else None
    invited_to = link and (link.match or link.evening)
    chosen = next((each for each in Game if each == request.GET.get("game")), local_game())
    rules = invited_to.rules if invited_to else chosen.rules
    if request.method == "POST":
        return _start_match(request, rules)
    context = {
        "rules": rules,
        "differs": Game.of(rules) is not Game.BATAK,
        "link": link,
        "games": () if invited_to else members(),
        "fan": FAN,
    }
    response = render(request, "learn/end.html", context)
    Bookmark.of(request).at_end().save(request, response)
    return response


def _start_match(request: HttpRequest, rules: HouseRules) -> HttpResponse:
    notebook = notebook_for_writing(request)
    match_id = write_conditions_from(request).idempotency_key
    rules = replace(rules, deals=FIRST_MATCH_DEALS)
    with attempt():
        open_table(notebook, match_id, notebook.own_name, [Level.BEGINNER] * 2, rules)
    return enter_table(match_id)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest) -> HttpResponse:
    """A POST leaves an invitation for the lessons, and a GET returns to it."""
    if request.method == "POST":
        response = redirect(reverse("learn:resume", query={"back": request.path}))
        remember_invitation(request, response, request.POST.get("token", ""))
        return response
    if link := remembered_invitation(request):
        return redirect(link)
    messages.error(request, _("This link no longer works. Ask for a new one."))
    return redirect("home")


def _state_url(request: HttpRequest, state: LessonState) -> str:
    return _url(request, "lesson", state.lesson.slug, answers=state.path)


def _url(request: HttpRequest, name: str, *args: str, **query: str) -> str:
    """Every lesson leads back to where the first was opened."""
    query["back"] = return_url(request)
    return reverse(f"learn:{name}", args=args, query={k: v for k, v in query.items() if v})
