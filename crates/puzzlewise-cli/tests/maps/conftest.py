import pytest


def pytest_configure(config):
    for warning in ("rasterio.errors.NotGeoreferencedWarning", "PendingDeprecationWarning"):
        config.addinivalue_line("filterwarnings", f"ignore::{warning}")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
