"""Starting the app, or a worker on its own."""

import os
import runpy
import sys
import threading
from typing import NoReturn

from qgen_core import jobs
from qgen_core.paths import APP_ROOT
from qgen_core.services import launches, school
from qgen_core.store import connect


def serve(host: str, port: int | None) -> None:
    """Become `streamlit run app.py`. The app runs its job worker as threads, so that none can outlive it."""
    hosts = school.hosts_to_serve(host)
    connect()  # A database that cannot be used should stop the start, not the first page.
    open_browser = not school.enabled() and os.environ.get("STREAMLIT_SERVER_HEADLESS") not in ("true", "1")
    launch = launches.start(host, port, reuse=not school.enabled())
    url = school.public_address() if school.enabled() else launch.url
    if launch.was_running:
        print(f"QGen is running already, at {url}", flush=True)
        if open_browser:
            launches.open_when_ready(url)
        return
    print(f"QGen is at {url}\nKeep this window open while you use it. To stop, press Ctrl+C.", flush=True)
    if open_browser:
        threading.Thread(target=launches.open_when_ready, args=[url], daemon=True).start()
    # Streamlit finds .streamlit/config.toml beside app.py. These flags win over any other setting.
    sys.argv = [
        *("streamlit", "run", str(APP_ROOT / "app.py")),
        f"--server.address={host}",
        f"--server.port={launch.port}",
        "--server.headless=true",
        "--logger.hideWelcomeMessage=true",
        "--browser.gatherUsageStats=false",
        *(f"--server.allowedHosts={name}" for name in hosts),
    ]
    try:
        runpy.run_module("streamlit", run_name="__main__")
    except SystemExit as end:
        _exit_at_once(end.code if isinstance(end.code, int) else 0)


def work() -> None:
    database = connect()
    print(f"Waiting for jobs in {database.url.database}. Stop with Ctrl+C.", flush=True)
    try:
        jobs.work()
    except KeyboardInterrupt:
        _exit_at_once(0)


def _exit_at_once(code: int) -> NoReturn:
    """Python's own shutdown crashes if a thread is inside torch. All is saved, and jobs are resumed."""
    sys.stdout.flush()
    os._exit(code)
