import numpy as np
import pytest
from scipy import stats

from pylm import pt, ptukey, qtukey


@pytest.mark.parametrize("df", [10, 100, 101, 801, 5001, np.inf])
def test_the_range_of_two_means_is_a_t_statistic(df):
    points = np.linspace(0.1, 8, 20)
    np.testing.assert_allclose(ptukey(points, 2, df), 2 * pt(points / np.sqrt(2), df) - 1, atol=1e-8)


@pytest.mark.parametrize(("point", "means", "df"), [(3.5, 3, 12), (5, 20, 60), (1.9, 100, 8)])
def test_areas_agree_with_an_adaptive_integral(point, means, df):
    assert ptukey(point, means, df) == pytest.approx(stats.studentized_range.cdf(point, means, df), abs=1e-7)


@pytest.mark.parametrize(("means", "df"), [(2, 2), (5, 30), (200, 1000)])
def test_many_points_give_what_each_gives_alone(means, df):
    points = np.random.default_rng(means).exponential(5, 120)
    alone = [ptukey(point, means, df, lower_tail=False) for point in points]
    np.testing.assert_allclose(ptukey(points, means, df, lower_tail=False), alone, rtol=0, atol=1e-12)


@pytest.mark.parametrize("area", [1e-4, 0.1, 0.5, 0.95, 0.9999])
@pytest.mark.parametrize(("means", "df", "ranges"), [(2, 3, 1), (100, 25, 1), (11, 11, 5), (50, 300, 1)])
def test_quantiles_invert_areas_where_secants_stray_too(area, means, df, ranges):
    point = qtukey(area, means, df, ranges)
    assert ptukey(point, means, df, ranges) == pytest.approx(area, abs=1e-7)
