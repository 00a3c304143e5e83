import pytest

from tests.harness import Server, fresh_site


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def static():
    with fresh_site() as site:
        yield site


@pytest.fixture
def built(static):
    return static.folder


@pytest.fixture
def host(request):
    """The app, unless the test is marked to run on both hosts."""
    return request.getfixturevalue(getattr(request, "param", "server"))
