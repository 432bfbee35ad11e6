"""The one settings file, driven by the environment. docs/operations.md lists the variables."""

from pathlib import Path
from typing import Any

from django.http.request import split_domain_port
from platformdirs import user_data_path

from batak_site import environment
from batak_site.secret_key import stored_secret_key

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.folder("BATAK_DATA_DIR", user_data_path("batak", appauthor=False))

DEBUG = environment.flag("BATAK_DEBUG")
SECRET_KEY = environment.secret_key("BATAK_SECRET_KEY") or stored_secret_key(DATA_DIR)

# The address in shared links, where it differs from the one in the browser's address bar.
PUBLIC_URL = environment.site_address("BATAK_PUBLIC_URL")
PUBLIC_HOST = split_domain_port(PUBLIC_URL.partition("://")[2])[0]
OTHER_HOSTS = environment.host_names("BATAK_ALLOWED_HOSTS")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *OTHER_HOSTS]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(PUBLIC_HOST)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

_HTTPS = PUBLIC_URL.startswith("https://")
# How many proxies stand in front, each adding its peer to X-Forwarded-For.
PROXIES = environment.number("BATAK_PROXIES", default=1 if _HTTPS else 0)
if _HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SILENCED_SYSTEM_CHECKS = [
        # batak_site/proxy.py redirects to HTTPS. Django's own redirect can loop.
        "security.W008",
        # Preloading binds a domain for years, which is for its owner to choose, at the proxy.
        "security.W021",
    ]
else:
    # Over plain HTTP browsers ignore it, and complain.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
# Never the path, which may be a secret link. "no-referrer" would fail the CSRF check.
SECURE_REFERRER_POLICY = "strict-origin"
CSRF_FAILURE_VIEW = "batak_site.views.csrf_failure"

# In an hour, from one client address. batak_site/limits.py says what counts.
RATE_LIMITS = environment.numbers(
    "BATAK_RATE_LIMITS",
    {
        "matches": 600,
        "uploads": 300,
        "hints": 6_000,
        "reviews": 3_000,
        "logins": 30,
        "codes": 30,
    },
)

# How many processes answer requests under `batak`, and how many think for the bots.
PROCESSES = environment.number("BATAK_PROCESSES", default=0) or min(environment.cores(), 8)
# Tests turn this off, to think in the calling thread.
WORKERS = True

INSTALLED_APPS = [
    # First, because it extends `migrate` and `runserver`.
    "matches",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "batak_site.proxy.check_proxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "batak_site.middleware.content_security_policy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "batak_site.middleware.AdminSessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "batak_site.middleware.OutageMiddleware",
    "batak_site.capacity.CapacityMiddleware",
    "batak_site.limits.RateLimitMiddleware",
    "batak_site.middleware.AdminAuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "matches.core.access.cookie.NotebookCookieMiddleware",
    "batak_site.body_size.refuse_oversized_body",
]

ROOT_URLCONF = "batak_site.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SESSION_COOKIE_PATH = "/admin/"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# The size past which the write-ahead log is copied into the database file.
SQLITE_LOG_BYTES = 4_000_000
_SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "batak.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # Writers queue up at BEGIN rather than fail halfway through.
        "transaction_mode": "IMMEDIATE",
        # Shorter than a page's own timeout, so that the page can show the cause.
        "timeout": 8,
        "init_command": (
            # A saved move outlasts a power cut. On macOS only `fullfsync` reaches the disk.
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
            # matches/core/background/checkpoints.py makes the checkpoints, and says why.
            f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={SQLITE_LOG_BYTES}"
        ),
    },
}
DATABASES = {"default": environment.postgresql("DATABASE_URL") or _SQLITE}

LANGUAGE_CODE = "en"
LANGUAGES = [("tr", "Türkçe"), ("en", "English"), ("bg", "Български"), ("pl", "Polski")]
# Tells `makemessages` where the words of templates/ and of this package go.
LOCALE_PATHS = [PACKAGE_DIR.parent / "matches" / "locale"]
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
# wsgi.py collects the files and sets this. `runserver` and the tests serve them where they lie.
if environment.flag("_BATAK_COLLECTED_STATIC"):
    STORAGES = {
        "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
        "staticfiles": {"BACKEND": "batak_site.static_files.HashedStorage"},
    }
else:
    WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

LOGGING_CONFIG = "batak_site.logs.configure"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "dated"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        # Refused moves and stray connections are part of an ordinary day.
        "django.request": {"level": "ERROR"},
        "uvicorn.error": {"level": "ERROR"},
    },
}
