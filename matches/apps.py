from django.apps import AppConfig
from django.db.models.signals import post_delete


class MatchesConfig(AppConfig):
    name = "matches"
    verbose_name = "Batak 3-5-8"

    def ready(self) -> None:
        from matches.core.live.notifications import publish_lost_access
        from matches.groups.actions.groups import matches_shared
        from matches.imports.pipeline import check_for_duplicates

        for model in ("matches.Access", "matches.Device", "matches.Member", "matches.Notebook"):
            post_delete.connect(publish_lost_access, sender=model)
        matches_shared.connect(check_for_duplicates)
