"""Decides whether what pylm printed is what R printed."""

import re
from decimal import Decimal

FINITE_DIFFERENCES, OTHER_ROUTE = "finite-differences", "other-route"
# For each tolerance: the digits from which a number may be off, and by what share of itself.
SLACK = {FINITE_DIFFERENCES: (6, 0.0), OTHER_ROUTE: (4, 1e-4)}

NUMBER = re.compile(r"\d+\.\d+(?:e[+-]\d+)?")
ROUTE_LINE = re.compile(r"Number of iterations|Algorithm .port., convergence message")
LAST_STEP = "Achieved convergence tolerance: "


def tolerance_of(r_script):
    """Return the tolerance that a case earns by what it calls, or None: exact."""
    if re.search(r'"(port|L-BFGS-B)"|\bSS\w+\(', r_script):
        return OTHER_ROUTE
    if re.search(r'\b(nls|nlm)\(|"(BFGS|CG)"|hessian', r_script):
        return FINITE_DIFFERENCES
    return None


def matches(printed, step, tolerance):
    if step.noise == "all":
        return bool(printed)
    got, wanted = printed.split("\n"), [*step.output, ""]

    def same(number):
        line = got[number]
        if tolerance and wanted[number].startswith(LAST_STEP):
            return line.startswith(LAST_STEP)
        if tolerance == OTHER_ROUTE and (route := ROUTE_LINE.match(wanted[number])):
            return line.startswith(route[0])
        if number in step.masks:
            return fits_mask(line, step.masks[number], tolerance)
        return near(line, wanted[number], tolerance)

    return len(got) == len(wanted) and all(map(same, range(len(got))))


def fits_mask(line, mask, tolerance):
    if mask is None:
        return True
    words = line.split()
    return len(words) == len(mask) and all(
        wanted is None or near(word, wanted, tolerance) for word, wanted in zip(words, mask)
    )


def near(got, wanted, tolerance):
    """Whether two pieces of text are equal, but for the slack in their numbers."""
    if got == wanted or not tolerance:
        return got == wanted
    fewest_digits, share = SLACK[tolerance]

    def close(a, b):
        _, digits, last_place = Decimal(b).as_tuple()
        allowed = max(3.5 * 10.0**last_place, share * float(b))
        return a == b or (len(digits) >= fewest_digits and abs(float(a) - float(b)) <= allowed)

    same_frame = len(got) == len(wanted) and NUMBER.split(got) == NUMBER.split(wanted)
    return same_frame and all(map(close, NUMBER.findall(got), NUMBER.findall(wanted)))
