import logging
import os
import stat

import pytest

from curation import data_folder, environment
from curation.accounts.tokens import new_secret
from curation.common.logs import RedactingFormatter
from curation.errors import InputError
from tests.support.servers import free_port


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://hibon:s3cret@127.0.0.1/hibon"),
        ("DATABASE_URL", "postgres://hibon:s3cret@127.0.0.1:port/hibon"),
        ("DATABASE_URL", "postgres://hibon:1/s3cret@127.0.0.1/hibon"),
        ("DATABASE_URL", "postgres://hibon:1#s3cret@127.0.0.1/hibon"),
        ("DATABASE_URL", "postgres://hibon:s3cret@127.0.0.1"),
        ("DATABASE_URL", "s3cret"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:s3cret@127.0.0.1/first"),
        ("HIBON_URL", "hibon.example.com"),
        ("HIBON_URL", "https://example.com/hibon/"),
        ("HIBON_PROXY", "nginx"),
        ("HIBON_SECRET_KEY", "s3cret"),
        ("HIBON_TIME_ZONE", "Tokyo"),
        ("HIBON_MAX_UPLOAD_BYTES", "4GB"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(hibon, name, value):
    done = hibon.run("serve", check=False, **{name: value})
    assert done.returncode == 1
    assert done.stderr.startswith(f"{name} must ")
    assert done.stderr.count("\n") == 1
    assert "s3cret" not in done.stderr


@pytest.mark.parametrize(
    ("name", "url", "command"),
    [
        ("DATABASE_URL", "postgres://hibon:s3cret@127.0.0.1:{}/hibon", "serve"),
        ("DATABASE_URL", "postgres://hibon:s3cret@127.0.0.1:{}/hibon", "migrate"),
        ("REDIS_URL", "redis://:s3cret@127.0.0.1:{}/0", "serve"),
    ],
)
def test_a_server_that_is_down_is_named_in_one_line(hibon, name, url, command):
    done = hibon.run(command, check=False, **{name: url.format(free_port())})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert f"correct {name}" in done.stderr
    assert "s3cret" not in done.stderr


def test_a_damaged_database_is_named(hibon):
    (hibon.folder / "data").mkdir()
    (hibon.folder / "data" / "hibon.sqlite3").write_text("not a database" * 100)
    assert "restore a backup" in hibon.run("create_token", "admin", check=False).stderr


@pytest.mark.parametrize("given", ["https://Hibon.Example.com:443/", " https://hibon.example.com"])
def test_the_public_address_is_what_browsers_send_as_the_origin(monkeypatch, given):
    monkeypatch.setenv("HIBON_URL", given)
    assert environment.public_url() == "https://hibon.example.com"


def test_a_folder_that_existed_becomes_private(tmp_path):
    (tmp_path / "hibon.sqlite3").touch()
    (tmp_path / "hibon.sqlite3").chmod(0o666)
    tmp_path.chmod(0o755)
    data_folder.prepare(tmp_path, tmp_path / "broker.sqlite3")
    assert {mode(path) for path in [tmp_path, *tmp_path.iterdir()]} == {0o700, 0o600}


@pytest.mark.parametrize(("shared_mode", "neighbours"), [(0o1777, []), (0o755, ["notes.txt"])])
def test_a_shared_folder_stays_open_and_our_files_in_it_do_not(tmp_path, shared_mode, neighbours):
    for name in neighbours:
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    tmp_path.chmod(shared_mode)
    data_folder.prepare(tmp_path, tmp_path / "hibon.sqlite3")
    data_folder.secret_key(tmp_path)
    assert mode(tmp_path) == shared_mode
    assert [path.name for path in tmp_path.iterdir() if mode(path) & 0o077] == neighbours


def test_an_unusable_folder_is_refused_with_the_remedy(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="set HIBON_DATA"):
        data_folder.prepare(tmp_path / "file" / "data")
    # Root can write anywhere.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(InputError, match="not writable"):
        data_folder.prepare(tmp_path)


def test_secrets_are_cut_out_of_the_log():
    secret = new_secret()
    message = f"/links/{secret}/ /setup/{'a' * 40}/ redis://:p@ss@cache:6379/0 http://localhost:8000/a@b"
    logged = RedactingFormatter().format(logging.makeLogRecord({"msg": message}))
    assert logged == "/links/hibon_…/ /setup/…/ redis://…@cache:6379/0 http://localhost:8000/a@b"


def test_the_command_speaks_of_hibon(hibon):
    assert hibon.run("--version").stdout.startswith("Hibon 0.")
    shown = hibon.run("help").stdout
    assert "ingest" in shown
    assert "runserver" not in shown
