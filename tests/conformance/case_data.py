"""The data that R hands to a case: from record.R's JSON to lines of text, and from those to Python objects.

    data mtcars = datasets.mtcars
    data x = double: 1.5 2 NA
    data d = frame {"rows": ["a", "b"]}
      "dose" integer: 1 2
      "group" factor {"levels": ["ctl", "trt"], "ordered": false}: 1 0

Doubles have the shortest spelling that reads back exactly. Factors and text are codes into `levels`.
"""

import json
import re

import numpy as np
import pandas as pd

from pylm import datasets

VECTOR = re.compile(r"(\w+)(?: (\{.*\}))?:([^:]*)")
BUNDLED = "datasets."


def to_json(value):
    return json.dumps(value, ensure_ascii=False)


def write_value(spec):
    """Return the lines for one value, as record.R encodes it."""
    if spec["type"] != "frame":
        return [write_vector(spec)]
    head = "frame" + (" " + to_json({"rows": spec["rows"]}) if spec["rows"] else "")
    columns = spec["columns"] or {}
    lines = [head, *(f"  {to_json(name)} {write_vector(column)}" for name, column in columns.items())]
    bundled = bundled_name(read_value(lines))
    return [BUNDLED + bundled] if bundled else lines


def write_vector(spec):
    kind, values = spec["type"], spec["values"]
    attributes = {
        key: spec[key] for key in ("levels", "ordered", "dim", "names") if spec.get(key) is not None
    }
    if kind == "character":
        codes, levels = pd.factorize(np.array(values, dtype=object))
        values, attributes["levels"] = codes, list(levels)
    elif kind == "double":
        values = [repr(float(value)).removesuffix(".0").replace("nan", "NA") for value in values]
    elif kind == "logical":
        values = [{True: "T", False: "F", None: None}[value] for value in values]
    words = "".join(" NA" if value is None else f" {value}" for value in values)
    return f"{kind} {to_json(attributes)}:{words}" if attributes else f"{kind}:{words}"


def bundled_name(frame):
    """Return the name of the bundled data set that `frame` is, if any."""

    def row_names(table):
        return [label if isinstance(label, str) else str(label + 1) for label in table.index]

    for name in datasets.__all__:
        other = getattr(datasets, name)
        if row_names(frame) == row_names(other) and frame.set_axis(other.index).equals(other):
            return name
    return None


def read_value(lines):
    """Rebuild one value as the object that a Python user would hold."""
    head, *column_lines = lines
    if head.startswith(BUNDLED):
        return getattr(datasets, head.removeprefix(BUNDLED))
    if head.startswith("frame"):
        return read_frame(json.loads(head.removeprefix("frame") or "{}").get("rows"), column_lines)
    values, attributes = read_vector(head)
    names = attributes.get("names")
    if "dim" in attributes:
        matrix = values.reshape(attributes["dim"], order="F")
        return pd.DataFrame(matrix, columns=names) if names else matrix
    if names:
        return pd.Series(values, index=names)
    return values.tolist()[0] if len(values) == 1 else values


def read_frame(rows, column_lines):
    columns = {}
    for line in column_lines:
        name, end = json.JSONDecoder().raw_decode(line, 2)
        columns[name], _ = read_vector(line[end + 1 :])
    # pylm prints an integer index from 1.
    return pd.DataFrame(columns, index=rows and [row - 1 if isinstance(row, int) else row for row in rows])


def read_vector(text):
    kind, attributes, words = VECTOR.fullmatch(text).groups()
    attributes = json.loads(attributes or "{}")
    return typed(kind, [None if word == "NA" else word for word in words.split()], attributes), attributes


def typed(kind, words, attributes):
    if kind == "factor":
        codes = [int(word) for word in words]
        return pd.Categorical.from_codes(codes, attributes["levels"], ordered=attributes["ordered"])
    if kind == "character":
        return np.array([*attributes["levels"], None], dtype=object)[[int(word) for word in words]]
    if kind == "date":
        return pd.to_datetime(words).to_numpy()
    if kind == "logical":
        values = [word and word == "T" for word in words]
        return pd.array(values, dtype="boolean") if None in values else np.array(values, dtype=bool)
    if kind == "integer" and None not in words:
        return np.array([int(word) for word in words], dtype=np.int64)
    return np.array([float(word or "nan") for word in words])
