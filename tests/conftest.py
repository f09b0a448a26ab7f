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


@pytest.fixture
def agent(monkeypatch, tmp_path):
    """Calls the Python API against a scripted model, in this process, where a test can patch."""
    import explainer
    from tests.harness import Result
    from tests.scripted import Model

    def run(script, path, request, judge=None, **settings):
        steps = []
        with Model(script, judge) as model:
            for name, value in model.environment.items():
                monkeypatch.setenv(name, value)
            settings = explainer.Settings(support=judge is not None, **settings)
            report = explainer.explain(path, request, settings, progress=steps.append)
        notes = "\n".join(step.text for step in steps if step.kind == "note")
        return Result(None, explainer.format_report(report, "json"), notes, model)

    return run
