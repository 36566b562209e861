import pytest


@pytest.fixture(scope="session")
def browser():
    pytest.importorskip("selenium")
    from tests.report.browser import CHROMIUM, DRIVER, Browser

    if not (CHROMIUM and DRIVER):
        pytest.skip("chromium and chromedriver are not on PATH")
    with Browser() as started:
        yield started
