"""run.py, the launchers, the lock and the wheel."""

import os
import shutil
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run

ROOT = run.ROOT


def requirements_in(name):
    lines = (ROOT / name).read_text().splitlines()
    return [Requirement(line) for line in lines if line and not line.startswith("#")]


def test_the_lock_has_a_fitting_version_of_every_requirement():
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]["test"]
    locked = [(pin.name, next(iter(pin.specifier)).version) for pin in requirements_in("requirements.lock")]

    for wanted in (*requirements_in("requirements.txt"), *map(Requirement, tools)):
        versions = [version for name, version in locked if name == canonicalize_name(wanted.name)]
        assert versions and all(map(wanted.specifier.contains, versions)), (
            f"{wanted}: run `python3 run.py lock`"
        )


def test_the_wheel_carries_every_file_of_the_app():
    carried = {Path(file.path) for file in WheelBuilder(str(ROOT)).recurse_included_files()}
    needed = {path for folder in ("qgen_core", "pages", "assets") for path in (ROOT / folder).rglob("*.*")}

    assert {path for path in needed - carried if "__pycache__" not in path.parts} == set()
    assert {ROOT / "app.py", ROOT / ".streamlit" / "config.toml"} <= carried


def test_a_failed_step_names_its_true_cause(tmp_path):
    def cause_of(*command):
        with pytest.raises(SystemExit) as end:
            run.stop_for(run.complaints_of(*command, quiet=True))
        return str(end.value).rpartition("did not finish.")[2]

    pip = (
        sys.executable,
        "-m",
        "pip",
        "--isolated",
        "download",
        "--retries=1",
        "-d",
        tmp_path,
        "torch==0.0.1",
    )
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        assert "internet connection" in cause_of(*pip, "--index-url", index)
    assert "not available for this computer" in cause_of(*pip, "--no-index")
    assert "disk is full" in cause_of(sys.executable, "-c", "open('/dev/full', 'wb', 0).write(b'x')")


def test_an_environment_with_an_unsuitable_python_is_made_again_and_a_sound_one_is_kept(
    tmp_path, monkeypatch
):
    for name, path in {
        "VENV": tmp_path,
        "SCRIPTS": tmp_path / "bin",
        "PYTHON": tmp_path / "bin/python",
    }.items():
        monkeypatch.setattr(run, name, path)
    run.SCRIPTS.mkdir()
    run.PYTHON.symlink_to(shutil.which("false"))
    (run.SCRIPTS / "pip").touch()
    stamp = tmp_path / "install.done"
    stamp.touch()

    run.make_venv()
    assert not stamp.exists()
    assert run.output_of(run.PYTHON, "-m", "pip", "--version").startswith("pip")

    stamp.touch()
    run.make_venv()
    assert stamp.exists()


@pytest.mark.parametrize("launcher", ["start-linux.sh", "start-mac.command"])
def test_a_launcher_passes_over_an_unsuitable_python_from_any_folder(launcher, tmp_path):
    (tmp_path / "python3.12").symlink_to(shutil.which("false"))
    (tmp_path / "python3.13").symlink_to(sys.executable)
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.defpath}"}

    said = subprocess.check_output([ROOT / launcher, "--help"], cwd=tmp_path, env=environment, text=True)

    assert said.startswith("Set QGen up and start it.")
