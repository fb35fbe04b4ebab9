import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests run in order in one process, so that they share its servers."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture(autouse=True, scope="session")
def _spare_the_teachers_data(tmp_path_factory):
    os.environ["QGEN_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs other people's files from ../shared, which is absent")
    return SHARED


@pytest.fixture(scope="session")
def models():
    from qgen_core import pipeline

    return pipeline.load_models()
