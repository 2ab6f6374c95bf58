"""Charts of points, where every bundle is told apart by more than its colour."""

from corpusdx_dashboard._charts.common import (
    COLOUR,
    GAP,
    GRID,
    INK,
    MUTED,
    PAPER,
    TIP,
    Frame,
    amount,
    facet,
)
from corpusdx_dashboard._data import Row

# Thirty names fit beside the plot.
_HEIGHT, _INSET, _LINE = 420, 14, 14
# Seven, so that ten colours give seventy different marks.
_SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right"]
# An invisible mark at 1%. Shares that are all zero would otherwise put the origin in the middle of the axis.
_LEAST = {
    "transform": [{"filter": "datum.position == 0"}, {"calculate": "0.01", "as": "least"}],
    "mark": {"type": "point", "opacity": 0},
    "encoding": {"x": amount("least")},
}


def scatter(frame: Frame, name: str, x: str, y: str) -> Row:
    """A scatter plot. Names stand in the margin, where they cannot collide, with a line to their point."""
    margin = 100 if frame.is_narrow else 150
    width = min(frame.width - margin - 64, 620)
    ordered = [{"field": y, "order": "descending"}, {"field": "position"}]
    at = {"x": {"expr": "width + 20"}, "y": {"expr": "datum.line"}}
    point = {"type": "point", "filled": True, "size": 110, "opacity": 1, "stroke": PAPER, "strokeWidth": 1}
    leader = {"type": "rule", "color": MUTED, "strokeWidth": 0.6, "strokeDash": [2, 2]}
    label = {"type": "text", "align": "left", "dx": 8, "fontSize": 12, "limit": 220}
    scale = {"zero": False, "nice": False, "padding": _INSET}
    place = {
        "x": amount(x, scale=scale, axis=frame.axis(x, width // 90 + 1)),
        "y": amount(y, scale=scale, axis=frame.axis(y, 6)),
    }
    fall = f"datum.max > datum.min ? (datum.max - datum.{y}) / (datum.max - datum.min) : 0.5"
    pulled = f"min(datum.push, height - datum.count * {_LINE})"
    # Pushing a name down to clear the one above is a running maximum; pulling all back inside, a minimum.
    lines = [
        {"window": [{"op": "row_number", "as": "rank"}], "sort": ordered},
        {"joinaggregate": [{"op": op, "field": y, "as": op} for op in ("min", "max", "count")]},
        {
            "calculate": f"{_INSET} + ({fall}) * (height - {2 * _INSET})",
            "as": "level",
        },
        {"calculate": f"datum.level - datum.rank * {_LINE}", "as": "slack"},
        {"window": [{"op": "max", "field": "slack", "as": "push"}], "sort": ordered},
        {
            "calculate": f"max({pulled}, -8) + datum.rank * {_LINE}",
            "as": "line",
        },
    ]
    # Where all points have one value, an axis would span nothing and label it wrongly. Unseen marks widen it.
    around = [
        {
            "joinaggregate": [
                {"op": op, "field": f, "as": f"{op}_{f}"} for op in ("min", "max") for f in (x, y)
            ]
        },
        {"calculate": "[-0.05, 0.05]", "as": "side"},
        {"flatten": ["side"]},
        *(
            {"calculate": f"datum.{f} * (1 + (datum.min_{f} < datum.max_{f} ? 0 : datum.side))", "as": f}
            for f in (x, y)
        ),
    ]
    return {
        "width": width,
        "height": _HEIGHT,
        "transform": [{"filter": f"isValid(datum.{x}) && isValid(datum.{y})"}, *lines],
        "layer": [
            {"transform": around, "mark": {"type": "point", "opacity": 0}, "encoding": place},
            {"mark": leader, "encoding": {**place, "x2": {"value": at["x"]}, "y2": {"value": at["y"]}}},
            {"mark": {**point, **at, "size": 40}, "encoding": {"color": COLOUR}},
            {"mark": point, "encoding": {**place, "color": COLOUR, "tooltip": TIP}},
            {"mark": {**label, **at}, "encoding": {"text": {"field": f"text_{name}"}}},
        ],
    }


def dots(frame: Frame, y: str, x: list[str], series: str, marked: str | None = None) -> Row:
    """A line for each value of `y` with a dot for each of `series`, once for each field of `x`.

    The dots of the rows that are `marked` have a ring.
    """
    labels = 0 if frame.is_narrow else frame.labels + 80
    across, width = frame.grid(len(x), 150, labels + 8)
    members = {"field": f"text_{series}", "type": "nominal"}
    names = {"domain": {"expr": "names"}}
    legend: Row = {
        "columns": max(1, (width * across) // 110),
        "labelLimit": 130,
        "symbolOpacity": 1,
        "symbolStrokeWidth": 0,
    }
    legend["symbolFillColor"] = {"expr": "colours[indexof(names, datum.value)]"}
    # Each series keeps a height of its own in the line, so that equal values do not hide each other.
    lift = f"(indexof(names, datum.text_{series}) - (length(names) - 1) / 2) * min(3.5, 14 / length(names))"
    dot = {
        "mark": {"type": "point", "filled": True, "size": 58, "opacity": 1, "yOffset": {"expr": lift}},
        "encoding": {
            "x": amount("value", axis=frame.axis(x[0], width // 70 + 1, title=None, labelFlush=False)),
            "shape": {
                **members,
                "scale": {**names, "range": _SHAPES},
                "legend": legend,
            },
            "color": COLOUR,
            "tooltip": TIP,
        },
    }
    ring = {
        "transform": [{"filter": f"datum.{marked}"}],
        "mark": {"type": "point", "size": 190, "stroke": INK, "strokeWidth": 1.2, "yOffset": {"expr": lift}},
        "encoding": {"x": amount("value"), "tooltip": TIP},
    }
    return {
        "transform": [*frame.folded(x), {"filter": "isValid(datum.value)"}],
        "facet": facet("heading", width + GAP, "place"),
        "columns": across,
        "spacing": GAP,
        "resolve": {"scale": {"x": "independent"}},
        "spec": {
            "width": width,
            "height": frame.lines(24),
            "encoding": {
                "y": frame.names(
                    y, labels, grid=True, gridColor=GRID, tickBand="extent", domain=False, labelPadding=10
                )
            },
            "layer": [_LEAST, dot, *([ring] if marked else [])],
        },
    }
