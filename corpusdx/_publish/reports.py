"""`corpusdx report` and `corpusdx figures`: read the marts, and write what the dashboard draws from them."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import corpusdx_dashboard as dashboard
from corpusdx._base import StrPath, listed, one_of, replacing
from corpusdx._inputs import refuse_to_overwrite
from corpusdx._publish.extracts import exported
from corpusdx._publish.leaderboards import with_intervals_and_floor
from corpusdx_ingest._base import log
from corpusdx_ingest._files import cache_folder


def report(
    out: StrPath = "report.html",
    *,
    text: bool = True,
    all_pairs: bool = False,
    warehouse: StrPath | None = None,
) -> Path:
    """Write the report as one HTML file that needs no network, and return its path.

    Without `text`, it holds no text of any corpus: no document, mention, context, link or finding's message.
    Of a corpus with over ten splits it holds only the main pairs and the worst leaks, unless `all_pairs`.
    """
    path = Path(out).expanduser()
    refuse_to_overwrite([path], warehouse)
    with ThreadPoolExecutor(1) as pool:
        # Python would otherwise be idle while DuckDB runs the queries.
        pool.submit(dashboard.prepare_page)
        data = exported(
            warehouse, text=text, names=dashboard.page_extracts(), all_pairs=all_pairs, documents=True
        )
    data = with_intervals_and_floor(data, warehouse)
    with replacing(path) as draft:
        draft.write_bytes(dashboard.page(data, cache_folder()).encode())
    return path


def figures(
    folder: StrPath,
    *,
    formats: Iterable[str] = ("svg",),
    scope: str = "all",
    bundles: Iterable[str] = (),
    pairs: str = "main",
    text: bool = True,
    warehouse: StrPath | None = None,
) -> list[Path]:
    """Write the report's charts (`svg`, `png`, `pdf`) or tables (`latex`, `markdown`) into `folder`.

    `scope`, `bundles` and `pairs` are the report's three controls. Returns the files.
    """
    wanted = [one_of(dashboard.FORMATS, "format", name) for name in listed(formats)]
    data = with_intervals_and_floor(exported(warehouse, text=text), warehouse)
    known = [row["bundle"] for row in data.bundles]
    selection = dashboard.Selection(
        one_of([row["scope"] for row in data.scopes], "scope", scope),
        tuple(one_of(known, "bundle", name) for name in listed(bundles))
        or dashboard.default_selection(data).bundles,
        one_of(dashboard.pair_choices(data), "choice of pairs", pairs),
    )
    for gap in dict.fromkeys(extract.gap for extract in data.extracts.values() if extract.gap):
        log.info("%s Run: %s", *gap)
    files = {
        Path(folder, name).expanduser(): content
        for file_format in wanted
        for name, content in dashboard.files(data, selection, file_format)
    }
    refuse_to_overwrite(files, warehouse)
    for path, content in files.items():
        with replacing(path) as draft:
            draft.write_bytes(content)
    return list(files)
