from concurrent.futures import ThreadPoolExecutor

import pytest

from batak_site.secret_key import stored_secret_key


def test_the_defaults_suit_plain_http_without_debugging(settings_from):
    settings = settings_from()
    assert settings["DEBUG"] is False
    assert settings["ALLOWED_HOSTS"] == ["localhost", "127.0.0.1", "[::1]"]
    assert not settings.get("CSRF_COOKIE_SECURE")
    assert (
        "journal_mode=WAL; PRAGMA synchronous=FULL"
        in settings["DATABASES"]["default"]["OPTIONS"]["init_command"]
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BATAK_DEBUG", "maybe"),
        ("BATAK_SECRET_KEY", "short"),
        ("BATAK_PUBLIC_URL", "batak.example"),
        ("BATAK_PUBLIC_URL", "ftp://batak.example"),
        ("BATAK_PUBLIC_URL", "https://batak.example/cards"),
        ("BATAK_PUBLIC_URL", "https://"),
        ("BATAK_ALLOWED_HOSTS", "batak.example:8000"),
        ("BATAK_ALLOWED_HOSTS", "http://batak.example"),
        ("BATAK_PROXIES", "-1"),
        ("BATAK_RATE_LIMITS", "hints=many"),
        ("BATAK_RATE_LIMITS", "tea=3"),
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "mysql://ada:hunter2@localhost/batak"),
        ("DATABASE_URL", "postgresql://ada:hunter2@localhost:port/batak"),
        ("DATABASE_URL", "postgresql://ada:hunter2@localhost"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(settings_from, name, value):
    with pytest.raises(SystemExit, match=rf"^{name} [^\n]+\.$") as refusal:
        settings_from(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_the_public_url_is_allowed_and_trusted_as_a_browser_writes_it(settings_from):
    settings = settings_from(BATAK_PUBLIC_URL="HTTPS://Batak.Example:443/")
    assert "batak.example" in settings["ALLOWED_HOSTS"]
    assert settings["CSRF_TRUSTED_ORIGINS"] == ["https://batak.example"]
    assert settings["PROXIES"] == 1


def test_one_rate_limit_can_be_changed_alone(settings_from):
    usual = settings_from()["RATE_LIMITS"]
    assert settings_from(BATAK_RATE_LIMITS="hints=7")["RATE_LIMITS"] == {**usual, "hints": 7}


def test_processes_that_start_together_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(stored_secret_key, [tmp_path / "data"] * 8))
    assert len(key) >= 50
    assert key == stored_secret_key(tmp_path / "data") != stored_secret_key(tmp_path / "other")
    assert (tmp_path / "data" / "secret-key").stat().st_mode & 0o077 == 0


def test_the_deployment_check_is_clean_behind_an_https_proxy(batak):
    result = batak("check", "--deploy", BATAK_PUBLIC_URL="https://batak.example")
    assert result.stdout == "System check identified no issues (2 silenced).\n", result.stderr
