"""Adds to the report's leaderboard what no mart has: intervals, and the dictionary's score."""

from dataclasses import replace
from functools import cache, partial

from corpusdx._base import StrPath
from corpusdx_dashboard import Data

ADDED = ("f1_low", "f1_high", "floor")


def with_intervals_and_floor(data: Data, warehouse: StrPath | None) -> Data:
    extract = data.extracts["leaderboard"]
    if not extract.rows:
        return data
    # Here, so that a report without systems does not wait for numpy.
    from corpusdx._decide import dictionary_floor, f1_intervals

    intervals = cache(partial(f1_intervals, warehouse=warehouse))
    floors = cache(partial(dictionary_floor, warehouse=warehouse))
    rows = []
    for row in extract.rows:
        ends = None
        if row["scored_by"] == "span":
            ends = intervals(row["scope"]).get((row["test_bundle"], row["document_set"], row["system"]))
        floor = floors(row["like_run"], row["scope"]).get(row["scored_by"])
        rows.append(row | dict(zip(ADDED, (*(ends or (None, None)), floor), strict=True)))
    completed = replace(extract, columns=(*extract.columns, *ADDED), rows=tuple(rows))
    return replace(data, extracts=data.extracts | {"leaderboard": completed})
