"""A straight-line program of elementwise operations, and its derivatives.

Equal operations share one step, so a derivative reuses what the value has computed. Derivatives
are taken in forward mode (Griewank and Walther 2008, Evaluating Derivatives, chapter 3).
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pylm.language.parser import parse
from pylm.language.syntax import Call, Chain, Expr, Name, Number, Paren, Unary
from pylm.nonlinear.curves.operations import OPERATIONS

_OPERAND_NAMES = ("x", "y", "z")
_NO_HOMES: Mapping[int, np.ndarray] = {}


class Program(NamedTuple):
    """The steps that some outputs need. A run fills in a list with a slot for each value."""

    slots: tuple[Any, ...]  # the numbers; None for an input or a step
    steps: tuple[tuple[Callable[..., Any], int, int, int, int], ...]  # with -1 for no operand
    outputs: tuple[int, ...]

    def run(self, slots: list[Any], homes: Mapping[int, np.ndarray] = _NO_HOMES) -> None:
        """Compute the steps, given a copy of `self.slots` that holds the inputs.

        A step may write its value straight into the array that `homes` has for its slot.
        """
        for function, target, first, second, third in self.steps:
            if target in homes and type(function) is np.ufunc:
                operands = (slots[first],) if second < 0 else (slots[first], slots[second])
                slots[target] = function(*operands, out=homes[target])
            elif second < 0:
                slots[target] = function(slots[first])
            elif third < 0:
                slots[target] = function(slots[first], slots[second])
            else:
                slots[target] = function(slots[first], slots[second], slots[third])


class Tape:
    """Records operations. Each value is known by the number of its slot."""

    def __init__(self) -> None:
        self._slots: dict[Any, int] = {}
        self._numbers: dict[int, float] = {}
        self._steps: dict[int, tuple[str, tuple[int, ...]]] = {}

    def input(self, key: Any) -> int:
        """Return the slot of the input known as `key`."""
        return self._slots.setdefault(key, len(self._slots))

    def number(self, value: float) -> int:
        """Return the slot of a number."""
        slot = self.input(value.hex())
        self._numbers[slot] = value
        return slot

    def apply(self, operation: str, *operands: int) -> int:
        """Return the slot of the result of one of the `OPERATIONS`."""
        numbers: list[Any] = [self._numbers.get(operand) for operand in operands]
        if None not in numbers:
            with np.errstate(all="ignore"):
                return self.number(float(OPERATIONS[operation].function(*map(np.float64, numbers))))
        if operation in ("*", "/", "^") and numbers[1] == 1:
            return operands[0]
        if operation == "*" and numbers[0] == 1:
            return operands[1]
        if operation == "^" and numbers[1] == 2:
            return self.apply("square", operands[0])
        slot = self.input((operation, operands))
        self._steps[slot] = operation, operands
        return slot

    def record(self, expr: Expr, leaf: Callable[[Expr], int | None]) -> int:
        """Record `expr`. `leaf` gives the slot of each part that is not to be taken apart, or else None."""
        if isinstance(expr, Number):
            return self.number(float(expr.value))
        if (slot := leaf(expr)) is not None:
            return slot
        match expr:
            case Paren(inner) | Unary("+", inner):
                return self.record(inner, leaf)
            case Unary(operator, operand):
                return self.apply("negative" if operator == "-" else operator, self.record(operand, leaf))
            case Chain(operands, operators):
                slot = self.record(operands[0], leaf)
                for operator, operand in zip(operators, operands[1:]):
                    slot = self.apply(operator, slot, self.record(operand, leaf))
                return slot
        assert isinstance(expr, Call)
        return self.apply(expr.function, *(self.record(value, leaf) for _, value in expr.arguments if value))

    def derivatives(self, output: int, inputs: Sequence[int]) -> list[int]:
        """Record the derivative of `output` with respect to each of `inputs`."""
        tangents = {slot: {slot: self.number(1.0)} for slot in inputs}
        for slot in self._needed([output]):
            operation, operands = self._steps[slot]
            known = dict(zip(_OPERAND_NAMES, operands), value=slot)
            total = tangents[slot] = {}
            for operand, rule in zip(operands, OPERATIONS[operation].differentials):
                for source, tangent in tangents.get(operand, {}).items() if rule else ():
                    share = tangent if rule == "d" else self._follow(rule, known | {"d": tangent})
                    total[source] = self.apply("+", total[source], share) if source in total else share
        return [tangents.get(output, {}).get(slot, self.number(0.0)) for slot in inputs]

    def _follow(self, rule: str, known: Mapping[str, int]) -> int:
        return self.record(parse(rule), lambda part: known[part.name] if isinstance(part, Name) else None)

    def _needed(self, outputs: Sequence[int]) -> list[int]:
        """Return the steps that lead to `outputs`, in order."""
        needed = set(outputs)
        for slot in reversed(self._steps):
            if slot in needed:
                needed.update(self._steps[slot][1])
        return [slot for slot in self._steps if slot in needed]

    def program(self, outputs: Sequence[int]) -> Program:
        """Return the program that computes `outputs`."""
        # numpy takes an array of no dimensions faster than it takes a float.
        slots = tuple(
            np.array(self._numbers[slot]) if slot in self._numbers else None
            for slot in range(len(self._slots))
        )
        steps = []
        for slot in self._needed(outputs):
            operation, operands = self._steps[slot]
            first, second, third = (*operands, -1, -1)[:3]
            steps.append((OPERATIONS[operation].function, slot, first, second, third))
        return Program(slots, tuple(steps), tuple(outputs))
