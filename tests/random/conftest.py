import pytest

from pylm import set_seed


@pytest.fixture(autouse=True)
def default_sampler():
    """The sampler outlives a seed, so a test that changes it must not pass it on."""
    yield
    set_seed(1, sample_kind="default")
