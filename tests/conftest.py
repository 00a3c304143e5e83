import pytest

from tests.harness import Server, build, serving


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "ridge"
    done = build(folder)
    assert not done.returncode, done.stderr
    return folder


@pytest.fixture(scope="session")
def static(built):
    with serving(built) as site:
        yield site


@pytest.fixture
def host(request):
    """The app, unless the test is marked to run on both hosts."""
    return request.getfixturevalue(getattr(request, "param", "server"))
