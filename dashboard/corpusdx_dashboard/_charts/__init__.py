"""Vega-Lite specifications, the same for the page and for the command line's figures.

A chart reads the data set `rows`. Beside each field, a row has `text_<field>` (as the table shows it), its
`position` and its corpus's `colour`. The parameters `names` and `colours` list the bundles among the rows.
"""

from collections.abc import Callable

from corpusdx_dashboard._charts import bars, matrix, multiples, points
from corpusdx_dashboard._charts.common import CONFIG, Frame
from corpusdx_dashboard._data import Row

__all__ = ["CONFIG", "WIDTHS", "specification"]

WIDTHS = {"narrow": 340, "medium": 680, "wide": 1100}
_KINDS: dict[str, Callable[..., Row]] = {
    "bars": bars.bars,
    "stack": bars.stack,
    "boxes": bars.boxes,
    "intervals": bars.intervals,
    "scatter": points.scatter,
    "dots": points.dots,
    "profiles": multiples.profiles,
    "histograms": multiples.histograms,
    "curves": multiples.curves,
    "matrix": matrix.matrix,
}


def specification(panel: Row, width: int) -> Row:
    arguments = dict(panel["chart"])
    draw = _KINDS[arguments.pop("kind")]
    frame = Frame(width, {column["field"]: column for column in panel["columns"]})
    return {"data": {"name": "rows"}, **draw(frame, **arguments)}
