"""The report as one HTML file."""

import json
import re
import zlib
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpusdx_dashboard import _chart_library, _charts
from corpusdx_dashboard._colours import MIXED, colours
from corpusdx_dashboard._data import Data, Extract, Row, Selection, Text, default_selection, pair_choices
from corpusdx_dashboard._layout import FOLDER, panels, read, views
from corpusdx_dashboard._sentences import sentences
from corpusdx_dashboard._sheets import sheets

if TYPE_CHECKING:
    from jinja2 import Template

_LARGE = 3_000_000
"""Data of more bytes is compressed. Below that, the time is worth more than the space."""
_MOST_SPLITS = 6


def _packed(extract: Extract, strings: dict[str, int]) -> Row:
    """Store the rows by column, each text as an index into `strings`. That takes a fifth of the space."""
    values: Row = {}
    texts = []
    for name in extract.rows[0] if extract.rows else ():
        column = [row[name] for row in extract.rows]
        kinds = set(map(type, column))
        if str in kinds:
            texts.append(name)
            column = [None if value is None else strings.setdefault(value, len(strings)) for value in column]
        elif float in kinds:
            column = [value if value is None or value % 1 else int(value) for value in column]
        values[name] = column
    described = {key: getattr(extract, key) for key in ("sql", "order", "by", "columns", "withheld", "sums")}
    gap = extract.gap and extract.gap._asdict()
    described |= {"gap": gap, "cutNotes": extract.cut_notes, "isScoped": extract.is_scoped}
    return {**described, "values": values, "texts": texts}


def _packed_text(text: Text, strings: dict[str, int]) -> Row:
    """Store the annotations as one list of numbers: start, length, label and link of each in turn."""
    numbers: list[int] = []
    for start, end, label, link in text.annotations:
        names = strings.setdefault(label, len(strings)), strings.setdefault(link or "", len(strings))
        numbers += (start, end - start, *names)
    return {"length": text.length, "pieces": text.pieces, "annotations": numbers}


def _first_selection(data: Data) -> Selection:
    """With one corpus there is nothing to compare it with, so the page sets its splits side by side."""
    selection = default_selection(data)
    splits = [row["bundle"] for row in data.bundles if row["kind"] == "split"]
    if len(data.corpora) == 1 and 1 < len(splits) <= _MOST_SPLITS:
        return selection._replace(bundles=(*selection.bundles, *splits))
    return selection


def _payload(data: Data) -> str:
    """The page's data as JSON or, if that is large, as a JSON string of it, compressed."""
    strings: dict[str, int] = {}
    colour_of = colours(data)
    used = dict.fromkeys(panel["extract"] for panel in panels())
    payload: dict[str, Any] = {
        "version": data.version,
        "convention": data.convention,
        "unbuilt": data.unbuilt,
        "scopes": data.scopes,
        "bundles": [{**row, "colour": colour_of[row["bundle"]]} for row in data.bundles],
        "mixedColour": MIXED,
        "pairs": data.pairs,
        "pairChoices": pair_choices(data),
        "corpora": data.corpora,
        "defaults": _first_selection(data)._asdict(),
        "views": views(data),
        "sentences": sentences(data),
        "widths": list(_charts.WIDTHS.values()),
        "config": _charts.CONFIG,
        "charts": {
            panel["id"]: [_charts.specification(panel, width) for width in _charts.WIDTHS.values()]
            for panel in panels()
            if "chart" in panel
        },
        "extracts": {name: _packed(data.extracts[name], strings) for name in used},
        "own": {name: _packed(extract, strings) for name, extract in data.own.items()},
        "documents": {key: _packed_text(text, strings) for key, text in data.texts.items()},
    }
    payload["strings"] = list(strings)
    text = json.dumps(payload, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    if len(encoded := text.encode()) > _LARGE:
        return f'"{b64encode(zlib.compress(encoded)).decode()}"'
    return text.replace("<", "\\u003c")


def _joined(folder: str, last: str = "") -> str:
    paths = sorted((FOLDER / folder).glob("[a-z]*.*s"), key=lambda path: (path.name == last, path.name))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.from_string((FOLDER / "templates/page.html").read_text(encoding="utf-8"))


def page_extracts() -> set[str]:
    """The extracts that the page is made from."""
    return {part["extract"] for part in (*panels(), *read("sentences").values())}


def prepare_page() -> None:
    """Load the parts of the page that need no data, for a caller who is waiting for the data."""
    _template()


def page(data: Data, cache_folder: Path) -> str:
    """Render the report's HTML. The chart library may be kept in `cache_folder`."""
    return _template().render(
        licences=(FOLDER / "templates/licences.txt").read_text(encoding="utf-8"),
        data=data,
        corpora=data.corpora,
        cut_corpora=sorted({corpus for one in data.extracts.values() for corpus, _ in one.cut_notes}),
        summary=next(sheets(data, panels()[0], _first_selection(data))),
        payload=_payload(data),
        styles=_joined("styles"),
        # The modules become one, so they need not import each other, and only main.js may act as it loads.
        scripts=re.sub(r"(?m)^import .*\n", "", _joined("scripts", last="main.js")),
        vega=_chart_library.chart_library(cache_folder),
    )
