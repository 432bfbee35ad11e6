from django.urls import path

from matches.evenings.views import board, evenings, guests, rounds

app_name = "evenings"
urlpatterns = [
    path("group/<uuid:group_id>/evening/", evenings.new, name="new"),
    path("evening/<uuid:evening_id>/", evenings.page, name="page"),
    path("evening/<uuid:evening_id>/edit/", evenings.edit, name="edit"),
    path("evening/<uuid:evening_id>/end/", evenings.end, name="end"),
    path("evening/<uuid:evening_id>/reopen/", evenings.reopen, name="reopen"),
    path("evening/<uuid:evening_id>/group/", evenings.keep_group, name="keep-group"),
    path("evening/<uuid:evening_id>/link/", evenings.share, name="links"),
    path("evening/<uuid:evening_id>/link/replace/", evenings.replace, name="replace-link"),
    path("l/evening/<slug:token>/", evenings.follow, name="follow"),
    path("evening/<uuid:evening_id>/next/", rounds.next_round, name="next-round"),
    path("evening/<uuid:evening_id>/cancel/", rounds.cancel, name="cancel-round"),
    path("evening/<uuid:evening_id>/shorten/", rounds.shorten, name="shorten"),
    path("evening/<uuid:evening_id>/round/<int:number>/", rounds.past_round, name="round"),
    path("evening/<uuid:evening_id>/table/<uuid:match_id>/", rounds.trouble, name="trouble"),
    path("evening/<uuid:evening_id>/me/", guests.page, name="guest"),
    path("evening/<uuid:evening_id>/me/name/", guests.change_name, name="guest-name"),
    path("evening/<uuid:evening_id>/me/sheet/", guests.open_sheet, name="guest-sheet"),
    path("evening/<uuid:evening_id>/board/", board.television, name="television"),
    path("evening/<uuid:evening_id>/print/", board.printout, name="print"),
    path("l/evening/<slug:token>/board/", board.board, name="board"),
    path("tv/", board.pair, name="pair"),
]
