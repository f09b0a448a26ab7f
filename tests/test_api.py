import asyncio
import tempfile
import threading

import pytest

import explainer
from explainer import (
    Ask,
    Decisions,
    ExplainerError,
    Settings,
    explain,
    explain_async,
    load_settings,
)
from tests.harness import FIXTURES, ROOT, write_files
from tests.scripted import Model, Silence, answer, claim

SAID = claim("Over the limit, a manager.", "shop/orders/refunds.py", "needs a manager's approval")


def use(model, monkeypatch, tmp_path):
    for name, value in model.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def test_every_public_name_exists_and_is_documented():
    guide = (ROOT / "docs/api.md").read_text()
    assert [
        name for name in explainer.__all__ if not getattr(explainer, name) or name not in guide
    ] == []


def test_sync_and_async_agree_report_progress_and_print_nothing(monkeypatch, tmp_path, capfd):
    steps = []

    async def both():
        arguments = (FIXTURES / "shop", Ask("Who approves?"))
        return explain(*arguments), await explain_async(*arguments, progress=steps.append)

    with Model([[answer(SAID)]]) as model:
        use(model, monkeypatch, tmp_path)
        first, second = asyncio.run(both())
    assert first.claims == second.claims
    assert first.claims[0].text == SAID["text"]
    assert "Writing the answer" in [step.text for step in steps]
    assert capfd.readouterr() == ("", "")


def test_cancelling_leaves_nothing_and_spares_the_callers_event(monkeypatch, tmp_path):
    stop = threading.Event()

    async def cancel(model):
        task = asyncio.create_task(explain_async(FIXTURES / "shop", Ask("Who?"), stop=stop))
        await asyncio.to_thread(model.wait_for, 1)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return list(tmp_path.iterdir())

    with Model([Silence]) as model:
        use(model, monkeypatch, tmp_path)
        assert asyncio.run(cancel(model)) == []
    assert not stop.is_set()


def test_bad_input_raises():
    with pytest.raises(ExplainerError, match="does not exist"):
        explain("no/such/folder", Decisions(), Settings(engine="offline"))


def test_flags_then_variables_then_the_users_file(monkeypatch, tmp_path):
    text = 'model = "haiku"\nmax-turns = 3\ntimeout = 9\nprice = [1, 2]\nexclude = ["*.csv"]'
    monkeypatch.setenv(
        "XDG_CONFIG_HOME", str(write_files(tmp_path, {"explainer/config.toml": text}))
    )
    monkeypatch.setenv("EXPLAINER_MAX_TURNS", "4")
    monkeypatch.setenv("EXPLAINER_TIMEOUT", "8")
    expected = Settings(model="haiku", max_turns=4, timeout=7, price=(1, 2), exclude=("*.csv",))
    assert load_settings(timeout=7) == expected


@pytest.mark.parametrize("value", ["0", "many"])
def test_a_bad_setting_says_where_it_came_from(monkeypatch, value):
    monkeypatch.setenv("EXPLAINER_MAX_TURNS", value)
    with pytest.raises(ExplainerError, match="EXPLAINER_MAX_TURNS"):
        load_settings()


def test_no_file_in_the_folder_is_a_setting(machine):
    names = [
        "explainer/config.toml",
        ".config/explainer/config.toml",
        "explainer.toml",
        ".explainer.toml",
    ]
    folder = machine.folder(
        dict.fromkeys(names, "max_budget_usd = 99") | {".env": "EXPLAINER_MAX_BUDGET_USD=99"}
    )
    result = machine.json("ask", ".", "Why?", "--dry-run", cwd=folder, env={"XDG_CONFIG_HOME": "."})
    assert result.report["limits"]["max_budget_usd"] == 0.5
