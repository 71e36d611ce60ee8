import csv
import gzip
import io

import numpy as np
import pandas as pd
import pytest

from pylm import PylmError, PylmWarning, make_names, read_csv, read_csv2, read_table

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "dose mg,group,y\n1,None,2.25\n2,low,-3.5\n3,Zoë,\n4,low,0.125\n"
EXPECTED = pd.DataFrame(
    {"dose.mg": [1, 2, 3, 4], "group": ["None", "low", "Zoë", "low"], "y": [2.25, -3.5, np.nan, 0.125]}
)
AS_SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": "\ufeff" + CLEAN,
    "combining accents": CLEAN.replace("ë", "e\u0308"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "title": "Trial 7\n\n" + CLEAN,
    "padded title": "Trial 7,,\n,,\n" + CLEAN,
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators but for the header": CLEAN.replace("\n", ",\n").replace("y,", "y"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "typographic minus": CLEAN.replace("-", "−"),
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
@pytest.mark.parametrize("reader", [read_csv, read_csv2])
def test_a_file_as_saved_reads_as_a_clean_one(tmp_path, reader, text):
    (tmp_path / "data.csv").write_bytes(text.encode())
    pd.testing.assert_frame_equal(reader(tmp_path / "data.csv"), EXPECTED)


@pytest.mark.parametrize("sep", [",", ";", "\t", " "])
@pytest.mark.parametrize("length", [5, 200])
def test_short_and_long_files_read_back_as_written(sep, length):
    random = np.random.default_rng(length)
    words = ["a", "b c", "d,e;f", 'say "g"', "it's", "#h", "i\nj"]
    frame = pd.DataFrame({"x": random.normal(size=length), "g": random.choice(words, length)})
    text = frame.to_csv(sep=sep, index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n#note\n\n")
    pd.testing.assert_frame_equal(read_table(text=text, header=True, sep=sep.strip(" ")), frame)


@pytest.mark.parametrize(
    ("text", "message", "options", "x"),
    [
        ("x\n1\n?\n3", r'row 2 has .\?.*na_strings=\["NA", "\?"\]', {"na_strings": "?"}, [1, np.nan, 3]),
        ("x;y\n1,250;1\n2,500;2", 'dec=","', {"dec": ","}, [1.25, 2.5]),
        ("x;y\n1,250;1\n2,500;2", "thousands=','", {"thousands": ","}, [1250, 2500]),
        ("x\n1,5\n2,5", 'sep=";" and dec=","', {"sep": ";", "dec": ","}, [1.5, 2.5]),
        ("x\n1\n2\n3\nSource: me", "nrows=3", {"nrows": 3}, [1, 2, 3]),
        ("Title,,\nx,2001,2002\n1,2,3", "skip=", {"skip": 1}, [1]),
        ("x\n5%\n6%", "colClasses=", {"colClasses": {"x": "character"}}, ["5%", "6%"]),
        ('x\n"a\nb', 'quote=""', {"quote": ""}, ['"a', "b"]),
        ("x y\n1.5 2\n3 4", 'sep=""', {"sep": ""}, [1.5, 3]),
        ("x\na,1\na,2", "row_names=None", {"row_names": None}, [1, 2]),
    ],
)
def test_a_refusal_names_an_argument_that_works(text, message, options, x):
    with pytest.raises(PylmError, match=message):
        read_csv(text=text)
    pd.testing.assert_series_equal(read_csv(text=text, **options)["x"], pd.Series(x, name="x"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x\n1 mg\n2 mg", "carry a unit"),
        ("g,x\na,1\na ,2", "strip_white=True"),
        ("1.5,2\n3,4", "header=False"),
        ("ticket\n1\n2\n3\n4\n5\nA1\nB2\nC3\nD4", "read as text"),
    ],
)
def test_doubtful_files_warn(text, message):
    with pytest.warns(PylmWarning, match=message):
        read_csv(text=text)


def test_ragged_rows():
    with pytest.raises(PylmError, match="row 2 did not have 2 elements but 1"):
        read_table(text="1 2\n3\n")
    assert read_table(text="1 2\n3\n", fill=True)["V2"].isna().tolist() == [False, True]
    for rows in (3, 100):
        with pytest.raises(PylmError, match=f"row {rows + 1} "):
            read_csv(text="x,y\n" + "1,2\n" * rows + "1,2,3\n")


def test_a_forgotten_header_is_noticed():
    with pytest.raises(PylmError, match="header=True"):
        read_table(text="x y\n1 2\n3 4")


def test_encodings_and_sources(tmp_path):
    path = tmp_path / "data.csv"
    for encoding in ("cp1252", "UTF-16", "UTF-16LE"):
        path.write_bytes(CLEAN.encode(encoding))
        with pytest.raises(PylmError, match="fileEncoding"):
            read_csv(path)
        assert read_csv(path, fileEncoding=encoding).equals(EXPECTED)
    (tmp_path / "data.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    for source in (tmp_path / "data.csv.gz", io.StringIO(CLEAN), io.BytesIO(CLEAN.encode())):
        assert read_csv(source).equals(EXPECTED)
    with pytest.raises(PylmError, match="cannot open file"):
        read_csv(tmp_path / "absent.csv")


@pytest.mark.parametrize("dec", ".,")
def test_numbers_are_correctly_rounded(dec):
    random = np.random.default_rng(7)
    numbers = (random.normal(size=2000) * 10.0 ** random.integers(-300, 300, 2000)).tolist()
    text = "x\n" + "\n".join(map(repr, numbers)).replace(".", dec)
    assert read_csv2(text=text)["x"].tolist() == numbers


def test_types_are_rs():
    frame = read_csv(text="i,big,l,m,u,f\n007,3000000000,T,true,1_2,b\n-1,1,FALSE,,3_4,B\n2,2,F,NA,5_6,a")
    assert list(map(str, frame.dtypes))[:4] == ["int64", "float64", "bool", "boolean"]
    assert frame["u"].tolist() == ["1_2", "3_4", "5_6"]
    factor = read_csv(text="f\nb\nB\nNA\na", stringsAsFactors=True)["f"]
    assert list(factor.cat.categories) == ["a", "b", "B"]
    assert factor.cat.codes.tolist() == [1, 2, -1, 0]


def test_col_classes():
    frame = read_csv(text="a,b,c,d\n01,2,3,2024-01-31", colClasses=["character", "NULL", "numeric", "Date"])
    assert frame.iloc[0].to_dict() == {"a": "01", "c": 3.0, "d": pd.Timestamp("2024-01-31")}
    with pytest.raises(PylmError, match="not all integer"):
        read_csv(text="a\n1.5", colClasses="integer")


def test_row_names_count_from_one():
    for row_names in (1, "id"):
        assert read_csv(text="id,x\na,1", row_names=row_names).to_dict() == {"x": {"a": 1}}
    with pytest.raises(PylmError, match="from 1 to 2"):
        read_csv(text="id,x\na,1", row_names=0)
    with pytest.raises(TypeError):
        read_csv(text="x\n1", stringAsFactors=True)


def test_unique_names_are_distinct_and_stay_as_they_are():
    random = np.random.default_rng(3)
    for _ in range(100):
        names = make_names(
            ["".join(random.choice(list("a1. _"), random.integers(3))) for _ in range(9)], True
        )
        assert len(set(names)) == 9
        assert make_names(names) == names


@pytest.mark.parametrize("last", ["Total,12", "mean,4.01"])
def test_a_row_that_sums_up_the_others_is_refused(last):
    text = f"g,x\na,1\nb,2\nc,9\n{last}"
    with pytest.raises(PylmError, match="nrows=3 to leave it out"):
        read_csv(text=text)
    assert [len(read_csv(text=text, nrows=rows)) for rows in (3, 4)] == [3, 4]


def test_a_level_may_be_called_average():
    assert read_csv(text="rating,x\npoor,1\ngood,2\naverage,7")["x"].tolist() == [1, 2, 7]


def test_a_table_in_place_of_a_file_is_refused():
    with pytest.raises(PylmError, match="must be a path or an open file, not a DataFrame"):
        read_table(EXPECTED)
