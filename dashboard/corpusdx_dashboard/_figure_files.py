"""The report's charts and tables as files for a paper."""

import re
from collections.abc import Iterator
from typing import Any

from corpusdx_dashboard import _charts
from corpusdx_dashboard._chart_library import VEGA_LITE
from corpusdx_dashboard._colours import MIXED, colours
from corpusdx_dashboard._data import Data, Row, Selection
from corpusdx_dashboard._formats import shown
from corpusdx_dashboard._layout import panels
from corpusdx_dashboard._markup import MARKUPS
from corpusdx_dashboard._sheets import Sheet, sheets, stamp

_PNG_PER_INCH = 300
_IMAGES = ("svg", "png", "pdf")
FORMATS = (*_IMAGES, *MARKUPS)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_IN_EVERY_OBJECT = re.compile(
    r"constructor|__\w+__|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable"
)


def _label(text: str) -> str:
    """Make a label safe for SVG. A trailing space stops Vega from misreading names such as `constructor`."""
    return _NOT_IN_XML.sub(" ", text) + " " * bool(_IN_EVERY_OBJECT.fullmatch(text))


def _marks(sheet: Sheet, colour_of: dict[str, str]) -> list[Row]:
    """Add to each row the labels, position and colour that charts need, as `scripts/charts.js` does."""
    return [
        {
            **row,
            **{f"text_{c['field']}": _label(shown(row[c["field"]], c)) for c in sheet.columns},
            "position": position,
            "colour": colour_of.get(
                row.get("bundle") or row.get("right_bundle") or row.get("corpus", ""), MIXED
            ),
        }
        for position, row in enumerate(sheet.rows)
    ]


def _figure(sheet: Sheet, colour_of: dict[str, str], footer: list[str]) -> dict[str, Any]:
    spec = _charts.specification(sheet.panel, _charts.WIDTHS["medium"])
    lines = [
        line for note in footer for line in re.findall(r"\S.{0,119}(?=\s|$)|\S+", _NOT_IN_XML.sub(" ", note))
    ]
    marks = _marks(sheet, colour_of)
    legend = {mark.get("text_bundle", ""): mark["colour"] for mark in marks}
    params = [{"name": "names", "value": list(legend)}, {"name": "colours", "value": list(legend.values())}]
    return {**spec, "config": _charts.CONFIG, "title": lines, "params": params, "datasets": {"rows": marks}}


def _drawn(spec: Row, file_format: str) -> bytes:
    import vl_convert

    if file_format == "svg":
        return vl_convert.vegalite_to_svg(spec, vl_version=VEGA_LITE).encode()
    if file_format == "png":
        return vl_convert.vegalite_to_png(spec, vl_version=VEGA_LITE, ppi=_PNG_PER_INCH)
    return vl_convert.vegalite_to_pdf(spec, vl_version=VEGA_LITE)


def _stem(sheet: Sheet, taken: set[str]) -> str:
    picks = (re.sub(r"[^a-z0-9]+", "-", str(value).lower()).strip("-")[:40] for value in sheet.picks.values())
    stem = wanted = "-".join(filter(None, [sheet.panel["id"], *picks]))
    number = 1
    while stem in taken:
        number += 1
        stem = f"{wanted}-{number}"
    taken.add(stem)
    return stem


def files(data: Data, selection: Selection, file_format: str) -> Iterator[tuple[str, bytes]]:
    """The name and content of each figure (svg, png, pdf) or table (latex, markdown)."""
    colour_of = colours(data)
    taken: set[str] = set()
    for panel in panels(data):
        if file_format in _IMAGES:
            for sheet in sheets(data, panel, selection) if "chart" in panel else ():
                if sheet.rows:
                    footer = [*sheet.notes, f"{sheet.title}. {stamp(data, sheet, selection)}"]
                    drawn = _drawn(_figure(sheet, colour_of, footer), file_format)
                    yield f"{_stem(sheet, taken)}.{file_format}", drawn
            continue
        markup = MARKUPS[file_format]
        found = [sheet for sheet in sheets(data, panel, selection) if sheet.rows]
        # A list of rows has a choice for each bundle or branch, so its tables share a file.
        groups = [[sheet] for sheet in found] if "chart" in panel else [found] if found else []
        for group in groups:
            blocks = [*markup.preamble]
            for sheet in group:
                if len(group) > 1:
                    blocks.append(markup.heading(sheet.title, 2))
                blocks.append(
                    markup.table(sheet, [*sheet.notes, f"{sheet.title}. {stamp(data, sheet, selection)}."])
                )
            stem = _stem(group[0], taken) if "chart" in panel else panel["id"]
            yield stem + markup.suffix, ("\n\n".join(blocks) + "\n").encode()
