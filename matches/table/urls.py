from django.urls import path

from matches.table.views import ending, friends, hint, lobby, moves, new, page

app_name = "table"
urlpatterns = [
    path("<uuid:match_id>/", page.page, name="page"),
    path("<uuid:match_id>/move/", moves.move, name="move"),
    path("<uuid:match_id>/so-far/", page.so_far, name="so-far"),
    path("<uuid:match_id>/sheet/", page.sheet, name="sheet"),
    path("<uuid:match_id>/claim/", moves.claim, name="claim"),
    path("<uuid:match_id>/take-back/", moves.take_back, name="take-back"),
    path("<uuid:match_id>/hand-to-bot/", moves.hand_to_bot, name="hand-to-bot"),
    path("<uuid:match_id>/ask-for-bot/", moves.ask_for_bot, name="ask-for-bot"),
    path("<uuid:match_id>/pace/", moves.pace, name="pace"),
    path("<uuid:match_id>/simpler-bot/", moves.simpler_bot, name="simpler-bot"),
    path("<uuid:match_id>/come-back/", moves.come_back, name="come-back"),
    path("<uuid:match_id>/here/", friends.here, name="here"),
    path("<uuid:match_id>/react/", friends.react, name="react"),
    path("<uuid:match_id>/answer/", moves.answer_request, name="answer"),
    path("<uuid:match_id>/reclaim/", moves.reclaim, name="reclaim"),
    path("<uuid:match_id>/hint/", hint.hint, name="hint"),
    path("<uuid:match_id>/tap-on/", moves.tap_on, name="tap-on"),
    path("<uuid:match_id>/bot/", lobby.bot, name="bot"),
    path("<uuid:match_id>/game/", lobby.game, name="game"),
    path("<uuid:match_id>/lobby-pace/", lobby.pace, name="lobby-pace"),
    path("<uuid:match_id>/name/", lobby.name, name="name"),
    path("<uuid:match_id>/rematch/", new.play_again, name="rematch"),
    path("<uuid:match_id>/end/", ending.end, name="end"),
    path("<uuid:match_id>/reopen/", ending.reopen, name="reopen"),
    path("new/", lobby.new, name="new"),
    path("quick/", new.quick, name="quick"),
]
