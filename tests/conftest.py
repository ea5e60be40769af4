import os
import tempfile
from pathlib import Path

import pytest

# Set before any worker process starts. One cache serves every test, as it would a user.
os.environ["PNP_CACHE_DIR"] = str(Path(__file__).parents[1] / ".pytest_cache" / "pnp")
os.environ["PNP_DEBUG"] = "1"


@pytest.fixture(autouse=True)
def _isolate_config(monkeypatch):
    """Give each test its own settings folder, so that none touches the user's printers."""
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("PNP_CONFIG_DIR", folder)
        yield


@pytest.fixture
def web(monkeypatch):
    """Stand in for every site that a link may lead to."""
    from tests.web import serve_web

    with serve_web(monkeypatch) as served:
        yield served
