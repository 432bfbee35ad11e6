from django.urls import path

from matches.groups.views import devices, groups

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
    path("group/<uuid:group_id>/phones/", devices.devices, name="devices"),
    path("group/<uuid:group_id>/devices/replace/", devices.replace, name="replace-link"),
    path("group/<uuid:group_id>/devices/remove/", devices.remove, name="remove"),
    path("group/<uuid:group_id>/devices/host/", devices.make_host, name="make-host"),
    path("group/<uuid:group_id>/step-down/", devices.step_down, name="step-down"),
    path("group/<uuid:group_id>/leave/", devices.leave, name="leave"),
    path("l/group/<slug:token>/", devices.join, name="join"),
]
