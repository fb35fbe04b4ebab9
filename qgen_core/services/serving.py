"""Starting the app, or a worker on its own."""

import runpy
import sys

from qgen_core import jobs
from qgen_core.paths import APP_ROOT
from qgen_core.services import school
from qgen_core.store import connect


def serve(host: str, port: int | None) -> None:
    """Become `streamlit run app.py`. The app runs its job worker as threads, so that none can outlive it."""
    hosts = school.hosts_to_serve(host)
    connect()  # A database that cannot be used should stop the start, not the first page.
    # Streamlit finds .streamlit/config.toml beside app.py. These flags win over any other setting.
    sys.argv = [
        *("streamlit", "run", str(APP_ROOT / "app.py")),
        f"--server.address={host}",
        *([f"--server.port={port}"] if port else []),
        "--browser.gatherUsageStats=false",
        *(f"--server.allowedHosts={name}" for name in hosts),
    ]
    runpy.run_module("streamlit", run_name="__main__")


def work() -> None:
    database = connect()
    print(f"Waiting for jobs in {database.url.database}. Stop with Ctrl+C.", flush=True)
    jobs.work()
