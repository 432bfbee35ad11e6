from django.urls import path

from matches.learn import views

app_name = "learn"
urlpatterns = [
    path("", views.index, name="index"),
    path("resume/", views.resume, name="resume"),
    path("invitation/", views.invitation, name="invitation"),
    path("end/", views.end, name="end"),
    path("<slug:lesson>/", views.lesson_page, name="lesson"),
]
