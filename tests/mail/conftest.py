import pytest

from elvis import Elvis
from tests.conftest import need
from tests.rigs.dovecot import PASSWORD, PROGRAM, running_dovecot


@pytest.fixture(scope="session")
def dovecot():
    need(PROGRAM, "Dovecot")
    with running_dovecot() as server:
        yield server


@pytest.fixture(autouse=True)
def _password(monkeypatch):
    monkeypatch.setenv("ELVIS_PASSWORD_TEST", PASSWORD)


@pytest.fixture(scope="session")
def system(tmp_path_factory):
    with Elvis(db=tmp_path_factory.mktemp("log") / "elvis.db") as elvis:
        yield elvis
