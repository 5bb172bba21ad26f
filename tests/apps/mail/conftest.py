import pytest

from elvis.mail.search.models import RANKER, READER


@pytest.fixture(scope="session", autouse=True)
def _search_models():
    """Without them a doubtful question is searched by its words alone, and order would count."""
    RANKER.prepared()
    READER.prepared()
