import matplotlib
import pytest

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def fresh_device():
    import matplotlib.pyplot as plt

    from pylm import dev_off

    plt.close("all")
    yield
    dev_off()
    plt.close("all")
