import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from judge import Judge
from tests.support.models import RulesOnly
from tests.support.service import serving

PATIENCE_MILLISECONDS = 180_000  # Tests share a machine, and none is timed.


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("The pages are tested in the system's `chromium`, which is not installed.")
    expect.set_options(timeout=PATIENCE_MILLISECONDS / 3)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Fails the test if a script throws, or if anything breaks the content security policy."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 900}, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        opened = context.new_page()
        opened.on("pageerror", faults.append)
        opened.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        yield opened
    assert not faults


@pytest.fixture
def own(tmp_path):
    """A judge with a database of its own."""
    return Judge(model=RulesOnly(), home=tmp_path / "home")


@pytest.fixture
def site(own):
    with serving(own, worker=False) as http:
        http.headers["Accept"] = "text/html"
        yield http
