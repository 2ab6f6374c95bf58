"""The look that all charts share, and their layout for a given width."""

from typing import Any, NamedTuple

from corpusdx_dashboard._data import Row

# styles/charts.css replaces these four on a dark screen, so that print and downloads stay light.
INK, MUTED, GRID, PAPER = "#1f2933", "#5a6673", "#e3e7eb", "#ffffff"
GAP = 22
ROW = 22

_LABELS = {
    "labelColor": INK,
    "labelFontSize": 12,
    "titleColor": MUTED,
    "titleFontSize": 12,
    "titleFontWeight": 400,
}
CONFIG = {
    "font": "Helvetica, Arial, sans-serif",
    "background": PAPER,
    "aria": False,
    "padding": 4,
    "view": {"stroke": None},
    "mark": {"invalid": None},
    "axis": {**_LABELS, "domainColor": MUTED, "tickColor": MUTED, "gridColor": GRID, "titlePadding": 8},
    "axisQuantitative": {
        "labelColor": MUTED,
        "labelFontSize": 11,
        "domain": False,
        "ticks": False,
        "labelPadding": 5,
    },
    "axisDiscrete": {"ticks": False, "labelPadding": 6},
    "header": {**_LABELS, "labelFontWeight": 700, "labelAnchor": "start", "labelPadding": 6},
    "legend": {
        **_LABELS,
        "orient": "top",
        "title": None,
        "offset": 10,
        "columnPadding": 14,
        "symbolLimit": 0,
    },
    "text": {"color": INK, "fontSize": 11},
    "title": {
        "orient": "bottom",
        "anchor": "start",
        "offset": 14,
        "color": MUTED,
        "fontSize": 10,
        "fontWeight": 400,
    },
}

COLOUR = {"field": "colour", "type": "nominal", "scale": None}
TIP = {"field": "tip", "type": "nominal"}
IN_ORDER = {"field": "position", "op": "min"}


class Frame(NamedTuple):
    width: int
    columns: dict[str, Row]

    @property
    def is_narrow(self) -> bool:
        """On a phone there is no room beside a chart, so each name stands above its line."""
        return self.width < 500

    @property
    def labels(self) -> int:
        """The width in pixels that is kept for the names beside a chart."""
        return 0 if self.is_narrow else 190 if self.width < 900 else 230

    def lines(self, height: int) -> Row:
        """The height of a chart whose lines have this height, and room for their names."""
        return {"step": height + 16 * self.is_narrow}

    def grid(self, cells: int, least: int, labels: int) -> tuple[int, int]:
        """How many of `cells` stand side by side, in full rows, and how wide each then is."""
        fit = 1 if self.is_narrow else max(1, (self.width - labels + GAP) // (least + GAP))
        across = max(count for count in range(1, min(fit, cells) + 1) if cells % count == 0)
        return across, (self.width - labels - 12 + GAP) // across - GAP

    def names(self, field: str, limit: int | None = None, **axis: Any) -> Row:
        """A channel of names, in the order of the rows. Long names widen the chart before they are cut."""
        axis = {"title": None, "labelLimit": round((limit or self.labels) * 1.8), **axis}
        if self.is_narrow:
            above = {"labelAlign": "left", "labelPadding": 0, "labelOffset": -16, "labelFontSize": 11}
            axis |= {**above, "labelLimit": 0, "domain": False, "tickBand": "center"}
        return {"field": f"text_{field}", "type": "nominal", "sort": IN_ORDER, "axis": axis}

    def axis(self, field: str, count: int = 4, **axis: Any) -> Row:
        column = self.columns[field]
        formats = {"percent": "~%", "plain": "d"}
        whole = {"tickMinStep": 1} if column["format"] in ("count", "plain") else {}
        written = formats.get(column["format"], ",~f")
        return {"title": column["title"], "format": written, "tickCount": count, **whole, **axis}

    def folded(self, fields: list[str]) -> list[Row]:
        """A row for each of `fields`: its `value`, that as `text`, and the field's title as `heading`."""
        titles = [self.columns[field]["title"] for field in fields]
        return [
            {"fold": fields, "as": ["key", "value"]},
            {"calculate": f"indexof({fields!r}, datum.key)", "as": "place"},
            {"calculate": f"{titles!r}[datum.place]", "as": "heading"},
            {"calculate": "datum['text_' + datum.key]", "as": "text"},
        ]


def amount(field: str, **more: Any) -> Row:
    return {"field": field, "type": "quantitative", "stack": None, **more}


def facet(field: str, width: int, sort: str = "position") -> Row:
    sorting = {"field": sort, "op": "min"}
    return {
        "field": field,
        "type": "nominal",
        "sort": sorting,
        "title": None,
        "header": {"labelLimit": width},
    }
