import subprocess

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def small_disk(tmp_path):
    """Resizes the file system that holds the data folder."""
    folder = tmp_path / "data"
    folder.mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "mode=700", "tmpfs", folder], capture_output=True
    ).returncode:
        pytest.skip("Needs the right to mount a small file system.")
    yield lambda size: subprocess.run(["mount", "-o", f"remount,size={size}", folder], check=True)
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk_gives_a_clear_error_and_damages_nothing(small_disk, no_server, clean_result, tmp_path):
    hibon = no_server.site
    (tmp_path / "terms.csv").write_text("term\n月面基地\n")
    hibon.run("import_terms", tmp_path / "terms.csv")
    arguments = ["ingest", no_server.file, "--corpus", "big", "--skip-senses"]
    small_disk("3m")
    refused = hibon.run(*arguments, check=False)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1), refused.stderr
    assert "disk is full" in refused.stderr

    small_disk("200m")
    assert no_server.query("PRAGMA integrity_check") == [("ok",)]
    assert "月面基地" in hibon.run("export", "--format", "csv").stdout
    hibon.run(*arguments)
    assert no_server.result() == clean_result
