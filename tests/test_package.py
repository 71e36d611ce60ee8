import builtins
import subprocess
import sys

import pylm


def test_the_star_import_shadows_nothing_of_the_users():
    assert not set(pylm.__all__) & {*dir(builtins), "df", "np", "pd"}
    assert len(set(pylm.__all__)) == len(pylm.__all__)
    assert pylm.df(1, 2, 2) == 0.25


def test_a_first_fit_imports_nothing_heavy():
    code = """
import sys
from pylm import *
from pylm.datasets import cars
repr(summary(lm("dist ~ speed", cars)))
print(*{"scipy.stats", "scipy.optimize", "matplotlib", "formulaic", "tabulate", "tqdm"} & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []
