import pytest

from tests.whole_box import write_whole_box


@pytest.fixture
def box(tmp_path):
    return write_whole_box(tmp_path)
