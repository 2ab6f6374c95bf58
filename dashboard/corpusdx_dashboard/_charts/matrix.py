"""A matrix chart with splits on both axes."""

from corpusdx_dashboard._charts.common import GRID, TIP, Frame
from corpusdx_dashboard._charts.multiples import profiles
from corpusdx_dashboard._data import Row


def matrix(frame: Frame, y: str, x: str, count: str, share: str) -> Row:
    """A matrix whose cells show a count and are shaded by a share. On a phone, bars for each of its rows."""
    if frame.is_narrow:
        return profiles(frame, y, x, share, frame.width, text=count)
    lines: Row = {"grid": True, "tickBand": "extent", "gridColor": GRID, "domain": False}
    down = frame.names(y, **lines, title=frame.columns[y]["title"])
    across = frame.names(
        x, **lines, title=frame.columns[x]["title"], orient="top", labelAngle=-50, labelAlign="left"
    )
    shade = {"type": "sqrt", "domain": [0, 1], "range": ["#fdf0d9", "#a3330b"], "interpolate": "lab"}
    legend = {
        "title": frame.columns[share]["title"],
        "format": "~%",
        "orient": "bottom",
        "values": [0, 0.1, 0.5, 1],
        "gradientLength": 160,
        "gradientThickness": 10,
    }
    ink = {"expr": f"datum.{share} > 0.55 ? '#fefefe' : '#000000'"}
    return {
        "width": {"step": 34},
        "height": {"step": 24},
        "encoding": {
            "y": down,
            "x": {**across, "sort": {"field": "left_order", "op": "min"}},
            "tooltip": TIP,
        },
        "layer": [
            {
                "mark": "rect",
                "encoding": {
                    "color": {"field": share, "type": "quantitative", "scale": shade, "legend": legend}
                },
            },
            {"mark": {"type": "text", "color": ink}, "encoding": {"text": {"field": f"text_{count}"}}},
        ],
    }
