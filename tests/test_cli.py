import pytest

from fekit import jupyter, workspace
from fekit.cli import main
from fekit.cli.lab import split_options
from fekit.errors import FekitError


@pytest.mark.parametrize(
    ("words", "own", "passed_on"),
    [
        ("", "", ""),
        ("--port 9999", "", "--port 9999"),
        ("work --port 9999", "work", "--port 9999"),
        ("--port 9999 work", "work", "--port 9999"),
        ("--port=9999 work", "work", "--port=9999"),
        ("--no-browser work -y", "work", "--no-browser -y"),
        ("--ServerApp.port 9999 --no-browser", "", "--ServerApp.port 9999 --no-browser"),
    ],
)
def test_lab_tells_its_folder_from_jupyters_options(words, own, passed_on):
    assert split_options(words.split()) == (own.split(), passed_on.split())


def test_a_users_option_replaces_our_setting(tmp_path):
    arguments = jupyter.arguments(tmp_path, ["--ip", "localhost", "--allow-root"])
    assert not [word for word in arguments if "ServerApp.ip" in word or "allow_root" in word]
    assert f"--ServerApp.root_dir={tmp_path}" in arguments


@pytest.mark.parametrize(
    ("error", "code", "line"),
    [
        (FekitError("no such thing"), 1, "fekit: no such thing\n"),
        (PermissionError("read-only"), 1, "fekit: read-only\n"),
        (KeyboardInterrupt(), 130, "fekit: interrupted\n"),
    ],
)
def test_a_failure_is_one_line(error, code, line, tmp_path, monkeypatch, capsys):
    def fail(root, course):
        raise error

    monkeypatch.setattr(workspace, "update", fail)
    assert main(["lab", str(tmp_path)]) == code
    assert capsys.readouterr().err == line


def test_a_file_is_no_workspace(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["lab", str(tmp_path / "notes")]) == 1
    assert "must be a folder" in capsys.readouterr().err
