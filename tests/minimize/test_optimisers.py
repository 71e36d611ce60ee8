import math

import numpy as np
import pytest

from pylm import PylmError, PylmWarning, nlm, optim, optimHess, optimize, set_seed
from pylm.minimize import simplex

pytestmark = pytest.mark.filterwarnings("error")

METHODS = ["Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN"]
MINIMISERS = {
    **{method: lambda f, method=method: optim([1, 2], f, method=method) for method in METHODS},
    "Brent": lambda f: optim(1, f, method="Brent", lower=0, upper=2),
    "optimize": lambda f: optimize(f, [0, 2]),
    "nlm": lambda f: nlm(f, [1, 2]),
}


class Bowl:
    """A random, well-conditioned quadratic."""

    def __init__(self, seed):
        rng = np.random.default_rng(seed)
        size = rng.integers(2, 5)
        root = rng.normal(size=(size, size))
        self.curvature = root @ root.T + size * np.eye(size)
        self.lowest, self.start = rng.normal(size=(2, size))

    def __call__(self, p):
        return 1 + (p - self.lowest) @ self.gradient(p) / 2

    def gradient(self, p):
        return self.curvature @ (p - self.lowest)


def squares(p):
    return np.sum((p - 3) ** 2)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("method", ["Nelder-Mead", "BFGS", "CG", "L-BFGS-B"])
def test_optim_finds_the_bottom_of_a_bowl(method, seed):
    bowl = Bowl(seed)
    gradient = bowl.gradient if seed % 2 else None
    fit = optim(bowl.start, bowl, gradient, method=method, hessian=True, control={"maxit": 2000})
    assert fit.convergence == 0
    np.testing.assert_allclose(fit.par, bowl.lowest, atol=2e-3)
    np.testing.assert_allclose(fit.hessian, bowl.curvature, atol=1e-5)
    assert fit.value == pytest.approx(bowl(np.asarray(fit.par)))


@pytest.mark.parametrize("seed", range(8))
def test_nlm_finds_the_bottom_of_a_bowl(seed):
    bowl = Bowl(seed)
    for f in (bowl, lambda p: (bowl(p), bowl.gradient(p), bowl.curvature)):
        np.testing.assert_allclose(nlm(f, bowl.start).estimate, bowl.lowest, atol=1e-4)
    np.testing.assert_allclose(optimHess(bowl.start, bowl), bowl.curvature, atol=1e-5)


@pytest.mark.parametrize("seed", range(12))
def test_a_bounded_search_stays_in_its_box_and_ends_where_no_move_helps(seed):
    bowl, visited = Bowl(seed), []
    fit = optim(bowl.start, lambda p: visited.append(p) or bowl(p), method="L-BFGS-B", lower=-0.5, upper=0.3)
    assert np.min(visited) >= -0.5
    assert np.max(visited) <= 0.3
    best = np.asarray(fit.par)
    np.testing.assert_allclose(np.clip(best - bowl.gradient(best), -0.5, 0.3), best, atol=2e-3)


@pytest.mark.parametrize("method", METHODS)
def test_maximising_mirrors_minimising(method):
    bowl = Bowl(1)
    set_seed(1)
    down = optim(bowl.start, bowl, method=method, control={"maxit": 200})
    set_seed(1)
    up = optim(bowl.start, lambda p: -bowl(p), method=method, control={"maxit": 200, "fnscale": -1})
    assert (up.par.tolist(), up.value) == (down.par.tolist(), -down.value)


def test_small_and_large_simplexes_round_alike(monkeypatch):
    bowl = Bowl(3)
    by_lists = optim(bowl.start, bowl)
    monkeypatch.setattr(simplex, "_MOST_FOR_LISTS", 0)
    assert optim(bowl.start, bowl).par.tolist() == by_lists.par.tolist()


def test_bfgs_takes_rs_path_if_the_objective_has_rs_last_bits():
    # With numpy's exp, on a processor with AVX-512, this takes one more evaluation.
    def f(p):
        return math.exp(p[0] - 1.99) + math.exp(1.15 - p[1]) + (p[1] - p[0] / 2) ** 2 + p[0] ** 2 / 2.7

    fit = optim([-1.9, 0.4], f, method="BFGS")
    assert (repr(fit.par), fit.counts.tolist()) == ("[1] 0.5423570 0.9080451", [20, 8])


@pytest.mark.parametrize("seed", range(8))
def test_optimize_is_within_its_tolerance(seed):
    centre = np.random.default_rng(seed).uniform(-4, 4)
    assert optimize(lambda x: math.cosh(x - centre), [-5, 5]).minimum == pytest.approx(centre, abs=2e-4)
    assert optimize(lambda x: -abs(x - centre), [-5, 5], maximum=True).maximum == pytest.approx(
        centre, abs=2e-4
    )


def test_bounds_with_names_are_matched_by_name():
    fit = optim({"a": 0, "b": 0}, squares, method="L-BFGS-B", upper={"b": 1})
    assert (fit.par["a"], fit.par["b"]) == (pytest.approx(3), 1)


@pytest.mark.parametrize("method", METHODS)
def test_an_objective_may_overwrite_its_argument(method):
    def overwriting(p):
        value = squares(p)
        p[:] = np.nan
        return value

    start, fits = np.zeros(2), []
    for f in (squares, overwriting):
        set_seed(2)
        fits.append(repr(optim(start, f, method=method, control={"maxit": 100})))
    assert fits[0] == fits[1]
    assert not start.any()


@pytest.mark.parametrize("minimise", MINIMISERS.values(), ids=list(MINIMISERS))
def test_the_users_exception_comes_through(minimise):
    fault, modes = ValueError("mine"), np.geterr()

    def failing(p):
        raise fault

    with pytest.raises(ValueError, match="mine") as caught:
        minimise(failing)
    assert caught.value is fault
    assert np.geterr() == modes


@pytest.mark.parametrize("minimise", MINIMISERS.values(), ids=list(MINIMISERS))
@pytest.mark.parametrize("value", [None, "1", np.ones(4)])
def test_an_objective_must_give_one_number(minimise, value):
    with pytest.raises(PylmError):
        minimise(lambda p: value)


@pytest.mark.parametrize("name", [*METHODS, "nlm"])
@pytest.mark.parametrize("value", [math.nan, math.inf])
def test_an_objective_must_be_finite_at_the_start(name, value):
    with pytest.raises(PylmError, match="finite"):
        MINIMISERS[name](lambda p: value)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: optim([1, np.nan], squares), "non-finite value"),
        (lambda: optim(["a", "b"], squares), "must be numeric"),
        (lambda: optim([1, 2], 3), "not a function"),
        (lambda: optim([1, 2], squares, method="Newton"), "should be one of"),
        (lambda: optim([1, 2], squares, lambda p: [1], method="BFGS"), "length 1 not 2"),
        (lambda: optim([1, 2], squares, control={"parscale": [1]}), "wrong length"),
        (lambda: optim([1, 2], squares, method="L-BFGS-B", lower=2, upper=1), "no feasible"),
        (lambda: optim([1, 2], squares, method="Brent", lower=0, upper=1), "one-dimensional"),
        (lambda: optim(np.ones(10_001), squares), "too large"),
        (lambda: optimize(squares, [1, 1]), "less than"),
        (lambda: nlm(squares, []), "empty"),
        (lambda: nlm(squares, [1], iterlim=0), "iteration limit"),
        (lambda: nlm(lambda p: (squares(p), 0 * p), [1]), "gradient"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(PylmError, match=message):
        call()


def test_bounds_choose_the_method_that_honours_them():
    with pytest.warns(PylmWarning, match="bounds can only be used"):
        assert optim([0, 0], squares, upper=1).par.tolist() == [1, 1]
