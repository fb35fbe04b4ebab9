#!/usr/bin/env python3
"""Set QGen up and start it.

python3 run.py          open the app (further arguments go to `qgen serve`)
python3 run.py setup    only install and fetch the models
python3 run.py test     run the linter, the type checker and the tests (further arguments go to pytest)
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check")
OFFLINE = "Check the internet connection and that the disk has 4 GB free, then run this again."


def run(*command: object, failure: str = "") -> None:
    if status := subprocess.call([str(part) for part in command], cwd=ROOT):
        sys.exit(failure or status)


def once(step: str, announcement: str, *command: object) -> None:
    """Run a step of the set-up, unless it has already succeeded here for these requirements."""
    needs = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    fingerprint = hashlib.sha256(needs + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"{step}.done"
    if not stamp.is_file() or stamp.read_text() != fingerprint:
        print(announcement, flush=True)
        run(*command, failure=f"The set-up did not finish. {OFFLINE}")
        stamp.write_text(fingerprint)


def set_up() -> None:
    if not any(SCRIPTS.glob("pip*")):
        no_venv = "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
        run(sys.executable, "-m", "venv", VENV, failure=no_venv)
    once("install", "Installing QGen. This takes a few minutes, once.", *PIP_INSTALL, "--editable", ".")
    once("models", "Fetching the language models (700 MB), once.", PYTHON, "-m", "qgen_core.hub")


def test(pytest_arguments: "list[str]") -> None:
    once("test-tools", "Installing the test tools.", *PIP_INSTALL, "--editable", ".[test]")
    run(PYTHON, "-m", "ruff", "check", ".")
    run(PYTHON, "-m", "ruff", "format", "--check", ".")
    run(SCRIPTS / "lint-imports")
    run(PYTHON, "-m", "mypy")
    run(PYTHON, "-m", "pytest", *pytest_arguments)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python runs
        sys.exit("QGen needs Python 3.11 or newer. Get it from https://www.python.org/downloads/")
    command = arguments[0] if arguments else "--"
    if command in ("-h", "--help") or not (command in ("setup", "test") or command.startswith("--")):
        print(__doc__)
        sys.exit(0 if command.startswith("-") else 2)
    set_up()
    if command == "test":
        test(arguments[1:])
    elif command != "setup":
        serve = [str(SCRIPTS / "qgen"), "serve", *arguments]
        if os.name != "nt":
            os.execv(serve[0], serve)  # so that stopping this process stops the app
        run(*serve)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
