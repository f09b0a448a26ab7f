import os
import shutil

import pytest

# Read now: the tests run with the environment emptied.
REQUIRED = bool(os.environ.get("CI"))
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="session")
def require():
    def check(found, name):
        if not found:
            (pytest.fail if REQUIRED else pytest.skip)(f"{name} is not installed; see .ci/run")

    return check


@pytest.fixture
def page(require):
    """Playwright runs an event loop while it lives, so it ends with each test."""
    require(CHROMIUM, "Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_context(offline=True).new_page()
        browser.close()
