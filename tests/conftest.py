import os

import pytest

from benchmarks.harness import DATA


def require(present, reason):
    """Skips a test that lacks something, except in CI, where nothing may skip."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def data():
    require(DATA.is_dir(), "the public data sets are not in ../shared/data")
    return DATA
