import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.harness")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

_KEPT = ("PATH", "PYTEST_CURRENT_TEST")


@pytest.fixture(autouse=True)
def empty_environment(monkeypatch, tmp_path_factory):
    """No test, in this process or a child, can find a real key or the user's own settings."""
    for name in set(os.environ).difference(_KEPT):
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def machine(tmp_path):
    from tests.harness import Machine

    return Machine(tmp_path)
