import pytest

from elvis.errors import ElvisError
from elvis.extras import needing


def test_a_missing_extra_names_its_install_command():
    with pytest.raises(ElvisError, match=r'absent.*pip install ".\[cluster]"'), needing("cluster"):
        import absent  # noqa: F401
