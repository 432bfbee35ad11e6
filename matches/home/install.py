"""What a device needs to put the site on its home screen, and to open it offline."""

from django.contrib.staticfiles.storage import ManifestFilesMixin
from django.core.files.storage import storages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

_ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in _ICONS
    ]
    content = {
        "name": "Batak 3-5-8",
        "short_name": "Batak 3-5-8",
        "description": _("Keep score for Batak 3-5-8, or play it against bots and friends."),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#0e3b2a",
        "theme_color": "#14503a",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
@conditional_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: a worker controls only the addresses below its own."""
    context = {"has_hashed_files": isinstance(storages["staticfiles"], ManifestFilesMixin)}
    return render(request, "sheet/service-worker.js", context, content_type="text/javascript")
