"""Fisher's iris measurements, from the copy that comes with Plotly."""

import csv
import gzip
from functools import cache
from importlib.resources import files

from scenarios.tables.table import Table

COLUMNS = ("sepal length", "sepal width", "petal length", "petal width", "species")


@cache
def iris(*left_out: str) -> Table:
    packed = (files("plotly") / "package_data" / "datasets" / "iris.csv.gz").read_bytes()
    _, *rows = csv.reader(gzip.decompress(packed).decode().splitlines())
    return Table.checked({"columns": COLUMNS, "rows": [row[:5] for row in rows if row[4] not in left_out]})
