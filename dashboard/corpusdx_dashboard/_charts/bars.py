"""Charts with one line for each bundle or pair."""

from corpusdx_dashboard._charts.common import COLOUR, GAP, INK, PAPER, ROW, TIP, Frame, amount, facet
from corpusdx_dashboard._data import Row

_VALUE_ROOM = 44
_SHADES = ("#3d5a7a", "#8aa4c0", "#d5dfea", "#e9dcc0", "#a8552f")
_TEXT_ON_SHADES = ("#fefefe", "#000000", "#000000", "#000000", "#fefefe")


def bars(frame: Frame, y: str, x: list[str], split: str | None = None) -> Row:
    """A panel of labelled bars for each field of `x`, or for each value that `split` names.

    The bars of one field share a scale.
    """
    cells = len(frame.columns[split]["names"]) if split else len(x)
    across, width = frame.grid(cells, 100, frame.labels)
    title = frame.columns[x[0]]["title"] if split else None
    scale = {"domain": [0, 1], "range": [0, width - _VALUE_ROOM]}
    # Every bar carries its value, so the axis need only name it.
    axis = {"title": title, "labels": False, "grid": False, "titleAnchor": "start"} if title else None
    return {
        "transform": [
            *frame.folded(x),
            {"joinaggregate": [{"op": "max", "field": "value", "as": "peak"}], "groupby": ["key"]},
            {"calculate": "datum.value ? datum.value / datum.peak : 0", "as": "length"},
        ],
        "facet": facet(f"text_{split}", width) if split else facet("heading", width + GAP, "place"),
        "columns": across,
        "spacing": GAP,
        "spec": {
            "width": width,
            "height": frame.lines(ROW),
            "encoding": {"y": frame.names(y), "x": amount("length", scale=scale, axis=axis), "tooltip": TIP},
            "layer": [
                {"mark": {"type": "bar", "height": 14}, "encoding": {"color": COLOUR}},
                {"mark": {"type": "text", "align": "left", "dx": 4}, "encoding": {"text": {"field": "text"}}},
            ],
        },
    }


def stack(frame: Frame, y: str, x: str, part: str) -> Row:
    """Shares that sum to 1, in the order in which the column `part` names them."""
    if frame.is_narrow:
        # A small part would have no room for its value.
        return bars(frame, y, [x], part)
    width = frame.width - frame.labels - 28
    names = list(frame.columns[part]["names"].values())
    parts = {"field": f"text_{part}", "type": "nominal"}
    legend = {"columns": 0, "symbolType": "square"}
    ink = {"domain": names, "range": _TEXT_ON_SHADES}
    return {
        "width": width,
        "height": {"step": ROW + 4},
        "transform": [
            {"filter": f"isValid(datum.{x})"},
            {"stack": x, "groupby": [f"text_{y}"], "sort": [{"field": "position"}], "as": ["from", "to"]},
            {"calculate": "(datum.from + datum.to) / 2", "as": "middle"},
            {"calculate": f"datum.{x} * {width} < 38 ? '' : datum.text_{x}", "as": "text"},
        ],
        "encoding": {"y": frame.names(y), "tooltip": TIP},
        "resolve": {"scale": {"color": "independent"}},
        "layer": [
            {
                "mark": {"type": "bar", "height": 20},
                "encoding": {
                    "x": amount("from", scale={"domain": [0, 1]}, axis=frame.axis(x, 5)),
                    "x2": {"field": "to"},
                    "color": {**parts, "scale": {"domain": names, "range": _SHADES}, "legend": legend},
                },
            },
            {
                "mark": "text",
                "encoding": {
                    "x": amount("middle"),
                    "text": {"field": "text"},
                    "color": {**parts, "scale": ink, "legend": None},
                },
            },
        ],
    }


def boxes(frame: Frame, y: str, title: str) -> Row:
    """A box for the quartiles, whiskers to the 5th and 95th percentiles, the median and the mean."""
    width = frame.width - frame.labels - 28
    axis = frame.axis("p95", width // 80 + 1, title=None)
    mean = {
        "type": "point",
        "filled": True,
        "fill": PAPER,
        "stroke": INK,
        "strokeWidth": 1.2,
        "size": 36,
        "opacity": 1,
    }
    return {
        "facet": facet(f"text_{title}", 0),
        "spec": {
            "width": width,
            "height": frame.lines(ROW + 2),
            "encoding": {"y": frame.names(y), "tooltip": TIP},
            "layer": [
                {
                    "mark": {"type": "rule", "color": INK},
                    "encoding": {"x": amount("p5", axis=axis, scale={"zero": True}), "x2": {"field": "p95"}},
                },
                {
                    "mark": {"type": "bar", "height": 14},
                    "encoding": {"x": amount("p25"), "x2": {"field": "p75"}, "color": COLOUR},
                },
                {
                    "mark": {"type": "tick", "color": INK, "thickness": 2, "size": 18, "opacity": 1},
                    "encoding": {"x": amount("median")},
                },
                {"mark": mean, "encoding": {"x": amount("mean")}},
            ],
        },
    }


def intervals(frame: Frame, y: str, x: str, low: str, high: str, reference: str) -> Row:
    """A labelled dot for each share, with a line from `low` to `high` and a stroke at `reference`."""
    width = frame.width - frame.labels - 28 - _VALUE_ROOM
    axis = frame.axis(x, 5)

    def where_known(field: str, mark: Row, **more: Row) -> Row:
        place = amount(field, scale={"domain": [0, 1]}, axis=axis)
        known = [{"filter": f"isValid(datum.{field})"}]
        return {"transform": known, "mark": mark, "encoding": {"x": place, **more}}

    value = {"type": "text", "align": "left", "x": width + 8}
    return {
        "width": width,
        "height": frame.lines(ROW + 4),
        "encoding": {"y": frame.names(y), "tooltip": TIP},
        "layer": [
            where_known(low, {"type": "rule", "color": INK}, x2={"field": high}),
            where_known(reference, {"type": "tick", "color": INK, "thickness": 2, "size": 16, "opacity": 1}),
            where_known(x, {"type": "point", "filled": True, "size": 60, "opacity": 1}, color=COLOUR),
            {"mark": value, "encoding": {"text": {"field": f"text_{x}"}}},
        ],
    }
