"""Reads and writes the transcripts in recorded/. README.md describes the format."""

import json
from dataclasses import dataclass, field

from tests.conformance.case_data import to_json

ANY_WORD, ANY_LINE = "<?>", "<any line>"


@dataclass
class Step:
    code: str
    output: list[str] = field(default_factory=list)
    error: str | None = None
    warnings: list[str] = field(default_factory=list)
    # By line number, the words of each noisy line: None for a noisy word, or for the whole line.
    masks: dict[int, list[str | None] | None] = field(default_factory=dict)
    # "all" if even the number of lines is noise, "outcome" if it is noise whether R stops.
    noise: str | None = None


@dataclass
class Case:
    name: str
    tolerance: str | None = None
    data: dict[str, list[str]] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)


def write_cases(path, cases):
    text = "\n".join("".join(line + "\n" for line in case_lines(case)) for case in cases)
    path.write_bytes(text.encode())


def case_lines(case):
    yield f"case {case.name}"
    if case.tolerance:
        yield f"tolerance {case.tolerance}"
    for name, (head, *columns) in case.data.items():
        yield f"data {name} = {head}"
        yield from columns
    for step in case.steps:
        yield from step_lines(step)


def step_lines(step):
    yield f">>> {step.code}"
    for number, line in enumerate(step.output):
        yield f"| {line}" if line else "|"
        if number in step.masks:
            words = step.masks[number]
            yield "~ " + (ANY_LINE if words is None else " ".join(word or ANY_WORD for word in words))
    for message in step.warnings:
        yield f"warning {to_json(message)}"
    if step.error:
        yield f"error {to_json(step.error)}"
    if step.noise:
        yield f"noise {step.noise}"


def read_cases(path):
    cases = []
    for line in filter(None, path.read_bytes().decode().split("\n")):
        mark, _, rest = line.partition(" ")
        if mark == "case":
            cases.append(case := Case(rest))
        elif mark == "tolerance":
            case.tolerance = rest
        elif mark == "data":
            name, _, head = rest.partition(" = ")
            case.data[name] = value_lines = [head]
        elif mark == "":
            value_lines.append(line)
        elif mark == ">>>":
            case.steps.append(Step(rest))
        else:
            read_step_line(case.steps[-1], mark, rest)
    return cases


def read_step_line(step, mark, rest):
    if mark == "|":
        step.output.append(rest)
    elif mark == "~":
        words = [None if word == ANY_WORD else word for word in rest.split()]
        step.masks[len(step.output) - 1] = None if rest == ANY_LINE else words
    elif mark == "warning":
        step.warnings.append(json.loads(rest))
    elif mark == "error":
        step.error = json.loads(rest)
    elif mark == "noise":
        step.noise = rest
    else:
        raise ValueError(f"not a line of a transcript: {mark} {rest}")
