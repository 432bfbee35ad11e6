from django.urls import path

from matches.groups.views import groups, phones

app_name = "groups"
urlpatterns = [
    path("groups/", groups.group_list, name="list"),
    path("groups/new/", groups.new, name="new"),
    path("group/<uuid:group_id>/", groups.page, name="page"),
    path("group/<uuid:group_id>/edit/", groups.edit, name="edit"),
    path("group/<uuid:group_id>/delete/", groups.delete, name="delete"),
    path("group/<uuid:group_id>/matches/", groups.match_list, name="matches"),
    path("group/<uuid:group_id>/matches/add/", groups.earlier, name="earlier"),
    path("match/<uuid:match_id>/take-out/", groups.take_out, name="take-out"),
    path("group/<uuid:group_id>/phones/", phones.phones, name="phones"),
    path("group/<uuid:group_id>/phones/replace/", phones.replace, name="replace-link"),
    path("group/<uuid:group_id>/phones/remove/", phones.remove, name="remove"),
    path("group/<uuid:group_id>/phones/host/", phones.make_host, name="make-host"),
    path("group/<uuid:group_id>/step-down/", phones.step_down, name="step-down"),
    path("group/<uuid:group_id>/leave/", phones.leave, name="leave"),
    path("l/group/<slug:token>/", phones.join, name="join"),
]
