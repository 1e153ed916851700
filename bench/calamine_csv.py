"""Writes a workbook's first sheet as CSV: the benchmark's peer, before \\copy."""

import csv
import sys

from python_calamine import CalamineWorkbook

rows = CalamineWorkbook.from_path(sys.argv[1]).get_sheet_by_index(0).iter_rows()
with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", buffering=1 << 16) as out:
    # Every number comes as a float, and an integer column does not take 1.0.
    csv.writer(out).writerows(
        [int(v) if type(v) is float and v.is_integer() else v for v in row] for row in rows
    )
