"""A small chart for each bundle."""

from corpusdx_dashboard._charts.common import COLOUR, GAP, INK, TIP, Frame, amount, facet
from corpusdx_dashboard._data import Row

_AXIS_ROOM = 62


def _across(frame: Frame, least: int) -> tuple[int, int]:
    """How many cells of at least this width stand side by side, and how wide each then is."""
    across = max(1, (frame.width + GAP) // (least + GAP))
    return across, (frame.width - 12 + GAP) // across - GAP


def _multiples(frame: Frame, heading: str, cell: Row) -> Row:
    across, width = _across(frame, 240)
    width -= _AXIS_ROOM
    return {
        "facet": facet(heading, width),
        "columns": across,
        "spacing": GAP,
        "resolve": {"axis": {"x": "independent", "y": "independent"}},
        "spec": {"width": width, **cell},
    }


def profiles(frame: Frame, each: str, y: str, x: str, least: int, text: str | None = None) -> Row:
    """Labelled bars, where each bundle has names of its own, in a cell at least `least` pixels wide.

    The lines are placed by their rank, and the cell grows around them: a y scale of its own for each cell
    would give each a margin of its own too.
    """
    across, width = _across(frame, least)
    labels = width // 2
    header: Row = {"labelAnchor": "middle", "labelAlign": "left", "labelLimit": labels}
    line = {"y": {"expr": "datum.line * 18 - 8"}}
    length = amount(x, axis=None, scale={"domain": [0, 1], "range": [labels, width - 42]})
    name = {"type": "text", "align": "right", "x": labels - 6, "limit": labels - 6, "fontSize": 12, **line}
    if frame.is_narrow:
        header, line = {"labelLimit": 0}, {"y": {"expr": "datum.line * 32 - 8"}}
        length = amount(x, axis=None, scale={"domain": [0, 1], "range": [0, width - 42]})
        name = {"type": "text", "align": "left", "x": 0, "dy": -14, "limit": width * 1.2, **line}
    return {
        "transform": [
            {
                "window": [{"op": "row_number", "as": "line"}],
                "groupby": [f"text_{each}"],
                "sort": [{"field": "position"}],
            }
        ],
        "facet": {**facet(f"text_{each}", width), "header": header},
        "columns": across,
        "spacing": GAP,
        "align": {"column": "all", "row": "each"},
        "spec": {
            "width": width,
            "height": 20,
            "encoding": {"tooltip": TIP},
            "layer": [
                {"mark": name, "encoding": {"text": {"field": f"text_{y}"}}},
                {
                    "mark": {"type": "rule", "strokeWidth": 12, **line},
                    "encoding": {"x": length, "x2": {"datum": 0}, "color": COLOUR},
                },
                {
                    "mark": {"type": "text", "align": "left", "dx": 4, **line},
                    "encoding": {"x": length, "text": {"field": f"text_{text or x}"}},
                },
            ],
        },
    }


def histograms(
    frame: Frame, each: str, x: str, y: str, reference: str | None = None, known: str | None = None
) -> Row:
    """Columns over whole numbers, with `reference` as a line, and the share `known` in the heading."""
    axis = frame.axis(x, 4, grid=False, tickMinStep=1, ticks=True, domain=True, labelFlush=False)
    scale = {"zero": False, "nice": False}
    layers: list[Row] = [
        {
            "mark": "rect",
            "encoding": {
                "x": amount("from", axis=axis, scale=scale),
                "x2": {"field": "to"},
                "y": amount(y, axis=frame.axis(y, 3)),
                "y2": {"datum": 0},
                "color": COLOUR,
                "tooltip": TIP,
            },
        }
    ]
    if reference:
        line = {"type": "line", "color": INK, "strokeWidth": 1.2, "interpolate": "step"}
        layers.append({"mark": line, "encoding": {"x": amount(x), "y": amount(reference)}})
    chart = _multiples(frame, "heading", {"height": 100, "layer": layers})
    heading = f"datum.text_{each}" + (
        f" + (datum.{known} < 1 ? ' (' + datum.text_{known} + ' known)' : '')" if known else ""
    )
    edges = [
        {"calculate": f"datum.{x} {sign} 0.44", "as": name} for sign, name in (("-", "from"), ("+", "to"))
    ]
    return {
        "transform": [{"filter": f"isValid(datum.{x})"}, *edges, {"calculate": heading, "as": "heading"}],
        **chart,
    }


def curves(frame: Frame, each: str, x: str, y: str) -> Row:
    """A curve for each bundle, on its own axes because the bundles' sizes differ too much."""
    cell = {
        "height": 110,
        "mark": {"type": "line", "strokeWidth": 2, "strokeCap": "round"},
        "encoding": {
            "x": amount(x, axis=frame.axis(x, 3, grid=False), scale={"zero": True}),
            "y": amount(y, axis=frame.axis(y, 3)),
            "color": COLOUR,
        },
    }
    chart = _multiples(frame, f"text_{each}", cell)
    return {**chart, "resolve": {"scale": {"x": "independent", "y": "independent"}}}
