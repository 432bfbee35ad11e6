from django.urls import path

from matches.sheet.views import correcting, keeping, lifecycle

app_name = "sheet"
urlpatterns = [
    path("new/paper/", lifecycle.new_from_paper, name="from-paper"),
    path("<uuid:match_id>/", keeping.page, name="page"),
    path("<uuid:match_id>/large/", keeping.large, name="large"),
    path("<uuid:match_id>/referee/", keeping.referee, name="referee"),
    path("<uuid:match_id>/enter/", keeping.enter, name="enter"),
    path("<uuid:match_id>/undo/", keeping.undo, name="undo"),
    path("<uuid:match_id>/deal/<int:number>/", correcting.correct, name="correct"),
    path("<uuid:match_id>/setup/", correcting.setup, name="setup"),
    path("<uuid:match_id>/paper/", correcting.paper, name="paper"),
    path("<uuid:match_id>/end/", lifecycle.end, name="end"),
    path("<uuid:match_id>/reopen/", lifecycle.reopen, name="reopen"),
    path("<uuid:match_id>/rematch/", lifecycle.rematch, name="rematch"),
    path("<uuid:match_id>/follow/", lifecycle.follow, name="follow"),
]
