"""Compares every cell that read.ts prints with what native DuckDB and pyarrow read: see docs/figures.md."""

import datetime
import decimal
import json
import math
import sys
from pathlib import Path

import duckdb
import pyarrow.parquet


def same(ours, theirs):
    if ours is None or theirs is None:
        return ours is theirs
    if isinstance(theirs, (list, dict)) and isinstance(ours, str):
        ours = json.loads(ours)
    if isinstance(theirs, list) and isinstance(ours, dict):
        theirs = dict(theirs)
    if isinstance(theirs, dict):
        keyed = {str(key): value for key, value in theirs.items()}
        return list(ours) == list(keyed) and same(list(ours.values()), list(keyed.values()))
    if isinstance(theirs, (list, tuple)):
        return len(ours) == len(theirs) and all(map(same, ours, theirs))
    if isinstance(theirs, bool):
        return ours is theirs
    if isinstance(theirs, float):
        return float(ours) == theirs or (math.isnan(theirs) and ours == "NaN")
    if isinstance(theirs, (int, decimal.Decimal)):
        return decimal.Decimal(str(ours)) == theirs
    if isinstance(theirs, bytes):
        return ours == f"0x{theirs.hex()}"
    if isinstance(theirs, datetime.datetime):
        return ours == f"{theirs.year:04}-{theirs:%m-%d %H:%M:%S.%f}".rstrip("0").rstrip(".")
    return ours == str(theirs)


def with_duckdb(path):
    relation = duckdb.read_parquet(str(path))
    # Python's dates end with the year 9999, and DuckDB's do not.
    columns = [
        f"CAST(CAST(#{at} AS TIMESTAMP) AS VARCHAR)" if str(kind).startswith("TIMESTAMP") else f"#{at}"
        for at, kind in enumerate(relation.types, 1)
    ]
    return relation.columns, relation.project(", ".join(columns)).fetchall()


def with_pyarrow(path):
    table = pyarrow.parquet.read_table(path)
    return table.column_names, list(zip(*(column.to_pylist() for column in table.columns)))


def verdict(ours, reader, path):
    try:
        columns, rows = reader(path)
    except Exception:
        return "cannot read it"
    return "agrees" if ours["columns"] == columns and same(ours["rows"], rows) else "differs"


duckdb.sql("SET TimeZone = 'UTC'")
agreed = total = 0
for total, ours in enumerate(map(json.loads, sys.stdin), 1):
    if "refused" in ours:
        print(ours["refused"])
        continue
    native, arrow = (verdict(ours, reader, Path(sys.argv[1], ours["file"])) for reader in (with_duckdb, with_pyarrow))
    agreed += "agrees" in (native, arrow)
    print(f"{ours['file']}: DuckDB {native}, pyarrow {arrow}")
print(f"{agreed} of {total} agree with DuckDB {duckdb.__version__} or pyarrow {pyarrow.__version__} in every cell.")
