import pytest

from storyline import connect
from tests.report.topics import seaside


@pytest.fixture(scope="session")
def browser():
    pytest.importorskip("selenium")
    from tests.report.browser import CHROMIUM, DRIVER, Browser

    if not (CHROMIUM and DRIVER):
        pytest.skip("chromium and chromedriver are not on PATH")
    with Browser() as started:
        yield started


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    with connect(seaside(tmp_path_factory.getbasetemp())) as database:
        yield database


@pytest.fixture(scope="session")
def report(built):
    return built.report(built.path.with_name("report.html"))


@pytest.fixture
def page(report, browser):
    browser.open(report)
    yield browser
    assert browser.complaints() == []
    assert {url.partition("#")[0] for url in browser.requests()} <= {report.as_uri()}
