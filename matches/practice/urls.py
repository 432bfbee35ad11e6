from django.urls import path

from matches.practice.views import overview, puzzle, retry

app_name = "practice"
urlpatterns = [
    path("practice/", overview.overview, name="overview"),
    path("practice/puzzle/", puzzle.puzzle, name="puzzle"),
    path("match/<uuid:match_id>/deal/<int:number>/again/", retry.try_again, name="retry"),
]
