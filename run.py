#!/usr/bin/env python3
"""Set QGen up and start it.

python3 run.py          open the app (further arguments go to `qgen serve`)
python3 run.py setup    only install and fetch the models
python3 run.py test     run the linter, the type checker and the tests (further arguments go to pytest)
python3 run.py lock     update requirements.lock, and check its wheels (further arguments go to uv)
"""

# This file is also run by Pythons too old for QGen, to hand over to a newer one.
from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent
LOCK = ROOT / "requirements.lock"
ON_WINDOWS = os.name == "nt"
# PyTorch has builds for these and no others.
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = ("x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "windows", "aarch64-apple-darwin")
OLDEST_MACOS = 14
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"
# These have no wheel, but are plain Python and need no compiler.
SOURCE_ONLY = ("breame", "docopt")
# Windows allows a path 259 characters, and PyTorch's own files take 190 of them.
LONGEST_WINDOWS_VENV = 69

# What a failed step printed, and what that means. The first match counts.
CAUSES = {
    r"No space left|not enough space|Disk quota": "The disk is full. QGen needs 4 GB: free some space.",
    r"CERTIFICATE_VERIFY_FAILED": (
        "The network's security certificate was refused. Check the computer's date, or try another network."
    ),
    r"NewConnectionError|NameResolutionError|ProxyError|timed out|IncompleteRead|ConnectionReset": (
        "A download failed. Check the internet connection. A school's network may block pypi.org."
    ),
    r"Long Path|name too long": "A path is too long. Move QGen's folder nearer the top of the disk.",
    r"Permission denied|Access is denied|Read-only file": (
        "QGen may not write to its folder. Close QGen if it is running, or move it to your home folder."
    ),
    r"DLL load failed|WinError 126|Redistributable": (
        "Microsoft's Visual C++ library is missing. Install https://aka.ms/vs/17/release/vc_redist.x64.exe"
    ),
    r"ensurepip|python3[.\d]*-venv": "Python lacks a part. Install the python3-venv package.",
    r"No matching distribution|ResolutionImpossible": (
        "A library, named above, is not available for this computer. The README lists the supported ones."
    ),
}


def venv_folder() -> Path:
    if ON_WINDOWS and len(str(ROOT / ".venv")) > LONGEST_WINDOWS_VENV:
        return Path(os.environ["LOCALAPPDATA"], "qgen", hashlib.sha256(os.fsencode(ROOT)).hexdigest()[:8])
    return ROOT / ".venv"


VENV = venv_folder()
SCRIPTS = VENV / ("Scripts" if ON_WINDOWS else "bin")
PYTHON = SCRIPTS / ("python.exe" if ON_WINDOWS else "python")
PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check")
LOCKED = ("--constraint", LOCK.name)


def is_suitable_python() -> bool:
    """Windows on ARM runs an Intel Python. An Intel Python on a newer Mac would find no PyTorch."""
    return (
        ".".join(platform.python_version_tuple()[:2]) in PYTHONS
        and platform.python_implementation() == "CPython"
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and (not ON_WINDOWS or sysconfig.get_platform() == "win-amd64")
        and (sys.platform != "darwin" or platform.machine() == "arm64")
    )


def refuse_an_old_mac() -> None:
    if sys.platform == "darwin":
        if output_of("sysctl", "-n", "hw.optional.arm64") != "1":
            sys.exit("QGen cannot run on a Mac with an Intel processor: PyTorch is no longer made for them.")
        if int(output_of("sw_vers", "-productVersion").split(".")[0]) < OLDEST_MACOS:
            sys.exit(f"QGen needs macOS {OLDEST_MACOS} or newer. Update it in System Settings.")


def hand_over_to_the_launcher(arguments: list[str]) -> None:
    """It finds or fetches a suitable Python, and runs this file again."""
    if os.environ.get("QGEN_LAUNCHED"):
        sys.exit(f"QGen needs a 64-bit Python from {PYTHONS[0]} to {PYTHONS[-1]}, and found none.")
    print(f"QGen cannot use this Python ({platform.python_version()}), and will find another.", flush=True)
    become(*([ROOT / "start-windows.bat"] if ON_WINDOWS else ["sh", ROOT / "start-linux.sh"]), *arguments)


def output_of(*command: object) -> str:
    return subprocess.run([str(part) for part in command], capture_output=True, text=True).stdout.strip()


def run(*command: object) -> None:
    if status := subprocess.call([str(part) for part in command], cwd=ROOT):
        sys.exit(status)


def become(*command: object) -> None:
    """So that stopping this process stops the app."""
    if not ON_WINDOWS:
        os.execvp(str(command[0]), [str(part) for part in command])
    run(*command)
    sys.exit(0)


def complaints_of(*command: object, quiet: bool = False) -> str:
    """What a command said on failing, and nothing if it succeeded. Unless `quiet`, its progress is shown."""
    done = subprocess.run(
        [str(part) for part in command],
        cwd=ROOT,
        stdout=subprocess.PIPE if quiet else None,
        stderr=subprocess.PIPE,
        errors="replace",
    )
    return f"{done.stdout or ''}{done.stderr}\n" if done.returncode else ""


def stop_for(complaints: str) -> None:
    if complaints:
        causes = (cause for signs, cause in CAUSES.items() if re.search(signs, complaints))
        last_lines = "\n".join(complaints.strip().splitlines()[-12:])
        cause = next(causes, "The lines above say why.")
        sys.exit(f"{last_lines}\n\nThe set-up did not finish. {cause}\nThen start QGen again.")


@contextmanager
def one_set_up_at_a_time() -> Iterator[None]:
    """SQLite's is the standard library's only lock that works everywhere and ends with its process."""
    VENV.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(VENV / "set-up.lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            print("QGen is being set up in another window. Waiting for it.", flush=True)
            lock.execute("PRAGMA busy_timeout = 86400000")
            lock.execute("BEGIN EXCLUSIVE")
        yield


def once(name: str, announcement: str, step: Callable[[], None]) -> None:
    """Run a step of the set-up, unless it has already succeeded here for these requirements."""
    needs = b"".join((ROOT / file).read_bytes() for file in ("requirements.txt", "pyproject.toml", LOCK.name))
    fingerprint = hashlib.sha256(needs + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"{name}.done"
    if not stamp.is_file() or stamp.read_text() != fingerprint:
        print(f"\n{announcement}", flush=True)
        step()
        stamp.write_text(fingerprint)


def make_venv() -> None:
    """One whose Python is unsuitable or gone is made again."""
    if not PYTHON.exists() or complaints_of(PYTHON, ROOT / "run.py", "suitable", quiet=True):
        for path in VENV.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif not path.name.startswith("set-up.lock"):
                path.unlink()
    if not any(SCRIPTS.glob("pip*")):
        stop_for(complaints_of(sys.executable, "-m", "venv", VENV, quiet=True))


def install_torch() -> None:
    """On Linux, PyPI's build brings several gigabytes of GPU libraries, so it is the last choice."""
    torch = next(line.split()[0] for line in LOCK.read_text().splitlines() if line.startswith("torch=="))
    if sys.platform == "linux":
        at_hand = not complaints_of(*PIP_INSTALL, "--no-deps", "--no-index", torch, quiet=True)
        if at_hand or not complaints_of(*PIP_INSTALL, "--no-deps", "--index-url", CPU_TORCH_INDEX, torch):
            return
        print("The CPU build could not be fetched. Trying PyPI's, which is much larger.", flush=True)
    stop_for(complaints_of(*PIP_INSTALL, *LOCKED, torch))


def install_the_rest() -> None:
    stop_for(complaints_of(*PIP_INSTALL, *LOCKED, "--editable", "."))
    stop_for(complaints_of(PYTHON, "-c", "import torch"))


def set_up() -> None:
    with one_set_up_at_a_time():
        make_venv()
        once("torch", "Step 1 of 3: installing PyTorch. The set-up takes a few minutes, once.", install_torch)
        once("install", "Step 2 of 3: installing the other libraries.", install_the_rest)
        once("models", "Step 3 of 3: fetching the language models (700 MB).", fetch_models)


def fetch_models() -> None:
    run(PYTHON, "-m", "qgen_core.hub")


def install_test_tools() -> None:
    stop_for(complaints_of(*PIP_INSTALL, *LOCKED, "--editable", ".[test]"))


def test(pytest_arguments: list[str]) -> None:
    once("test-tools", "Installing the test tools.", install_test_tools)
    run(PYTHON, "-m", "ruff", "check", ".")
    run(PYTHON, "-m", "ruff", "format", "--check", ".")
    run(SCRIPTS / "lint-imports")
    run(PYTHON, "-m", "mypy")
    os.environ["OMP_NUM_THREADS"] = "1"  # each of the two test processes keeps to one core
    run(PYTHON, "-m", "pytest", "--numprocesses=2", *pytest_arguments)


def lock(uv_arguments: list[str]) -> None:
    """Versions that are locked already stay, unless the arguments say `--upgrade`."""
    uv = shutil.which("uv") or sys.exit("Locking needs uv: https://docs.astral.sh/uv/")
    resolve = (uv, "pip", "compile", "--quiet", "--system-certs")
    everywhere = (
        "pyproject.toml",
        "--universal",
        "--all-extras",
        "--python-version",
        PYTHONS[0],
        "--no-annotate",
    )
    run(*resolve, *everywhere, "--custom-compile-command", "python3 run.py lock", "-o", LOCK, *uv_arguments)
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = f"{OLDEST_MACOS}.0"
    wheels = ("requirements.txt", "--only-binary", ":all:", *(f"--no-binary={name}" for name in SOURCE_ONLY))
    for system in PLATFORMS:
        for python in PYTHONS:
            target = ("--python-platform", system, "--python-version", python)
            if complaints := complaints_of(*resolve, *LOCKED, *wheels, *target, quiet=True):
                sys.exit(f"{complaints}The lock does not serve Python {python} on {system}.")
    print(f"The lock has wheels for Python {', '.join(PYTHONS)} on {', '.join(PLATFORMS)}.")


def main(arguments: list[str]) -> None:
    command = arguments[0] if arguments else "--"
    if command == "suitable":  # asked by the launchers, of each Python that they find
        sys.exit(not is_suitable_python())
    if command == "lock":
        lock(arguments[1:])
        return
    if command in ("-h", "--help") or not (command in ("setup", "test") or command.startswith("--")):
        print(__doc__)
        sys.exit(0 if command.startswith("-") else 2)
    refuse_an_old_mac()
    if not is_suitable_python():
        hand_over_to_the_launcher(arguments)
    set_up()
    if command == "test":
        test(arguments[1:])
    elif command != "setup":
        become(SCRIPTS / "qgen", "serve", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        stop_for(str(error))
