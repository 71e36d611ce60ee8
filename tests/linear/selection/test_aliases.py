import numpy as np
import pytest

from pylm import PylmError, alias, lm, model_matrix
from pylm.datasets import cars
from tests.linear.designs import unbalanced


@pytest.mark.parametrize("seed", range(5))
def test_the_combinations_rebuild_the_aliased_columns(seed):
    fit = lm("y ~ x + z + twin + a:b + I(u * 1e-9) + u", unbalanced(seed))
    columns, complete = model_matrix(fit), fit.alias().Complete
    rebuilt = np.asarray(columns[:, list(complete.colnames)]) @ np.asarray(complete).T
    np.testing.assert_allclose(rebuilt, columns[:, list(complete.rownames)], atol=1e-12)


def test_a_small_multiple_is_not_written_as_zero():
    assert str(alias("dist ~ speed + I(speed / 1e5)", data=cars)["Complete"]).split()[-2:] == ["0", "1e-05"]


def test_nothing_to_show():
    found = alias(lm("dist ~ speed", cars))
    assert (list(found), found.Complete, found["Partial"]) == (["Model"], None, None)


def test_refusals():
    with pytest.raises(PylmError, match="pass a linear model"):
        alias(cars)
    with pytest.raises(TypeError, match="partail"):
        alias(lm("dist ~ speed", cars), partail=True)
