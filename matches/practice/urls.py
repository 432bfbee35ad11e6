from django.urls import path

from matches.practice import views

app_name = "practice"
urlpatterns = [
    path("practice/", views.overview, name="overview"),
    path("practice/puzzle/", views.puzzle, name="puzzle"),
    path("match/<uuid:match_id>/deal/<int:number>/again/", views.try_again, name="retry"),
]
