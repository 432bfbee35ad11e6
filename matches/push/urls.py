from django.urls import path

from matches.push import views

app_name = "push"
urlpatterns = [
    path("key/", views.key, name="key"),
    path("subscription/", views.subscription, name="subscription"),
    path("looking/<uuid:topic>/", views.looking, name="looking"),
    path("iphone/", views.iphone, name="iphone"),
]
