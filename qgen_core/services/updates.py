"""Updating yt-dlp, which has to follow the video sites between QGen's own releases."""

import subprocess
import sys
from importlib.metadata import version
from importlib.util import find_spec

from qgen_core.errors import QGenError
from qgen_core.services import school
from qgen_core.sources.links.errors import YT_DLP

_MOST_SECONDS = 600


def can_update() -> bool:
    """A school's server is its administrator's to change, and some installers leave no pip."""
    return not school.enabled() and find_spec("pip") is not None


def update_yt_dlp() -> str:
    """What to tell the teacher."""
    if not can_update():
        raise QGenError(f'Whoever installed QGen can do this with: pip install --upgrade "{YT_DLP}"')
    before = version("yt-dlp")
    command = [sys.executable, "-m", "pip", "install", "--upgrade", "--retries=1", YT_DLP]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise QGenError("The update took too long. Check the internet connection, and try again.") from error
    if (after := version("yt-dlp")) != before and not done.returncode:
        return f"Updated to version {after}. Close QGen's window, start QGen again and try the link."
    # With no connection pip still succeeds, by keeping the version that it has.
    if "Retrying" in done.stderr:
        raise QGenError("The update could not be downloaded from pypi.org. Check the internet connection.")
    if done.returncode:
        raise QGenError(f"The update failed: {' '.join(done.stderr.strip().splitlines()[-2:])}")
    return f"You have the newest version, {after}. If you have just updated it, start QGen again."
