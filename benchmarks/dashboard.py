"""How large the report is, how long it takes to write, and how soon it redraws after a change of scope.

    python benchmarks/dashboard.py WAREHOUSE

It needs Playwright, and Chromium on PATH or in CORPUSDX_CHROMIUM.
"""

import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict

from playwright.sync_api import Browser, Page, sync_playwright

import corpusdx

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = ("background-networking", "component-update", "sync", "quic", "gpu")

# From the menu's event until the frame that shows the new view has been painted.
_CHANGE_SCOPE = """async (index) => {
    const [menu, main] = [document.getElementById("scope"), document.querySelector("main")];
    const drawn = new Promise((done) => new MutationObserver(done).observe(main, { childList: true }));
    const started = performance.now();
    menu.selectedIndex = index;
    menu.dispatchEvent(new Event("change"));
    await drawn;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - started;
}"""


class Redraws(TypedDict):
    median_ms: float
    slowest_ms: float


class Measurement(TypedDict):
    bytes: int
    write_seconds: float
    redraws: dict[str, Redraws]
    """For each view, over a change to every scope in turn."""
    slowest_redraw_ms: float


def chromium() -> str | None:
    names = [os.environ["CORPUSDX_CHROMIUM"]] if os.environ.get("CORPUSDX_CHROMIUM") else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def browser() -> Iterator[Browser]:
    if not (path := chromium()):
        raise RuntimeError("There is no Chromium on PATH or in CORPUSDX_CHROMIUM.")
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{feature}" for feature in _OFFLINE)]
        with playwright.chromium.launch(executable_path=path, args=flags) as launched:
            yield launched


def wait_until_drawn(page: Page) -> None:
    page.wait_for_function(
        """() => {
            const main = document.querySelector("main");
            return main.dataset.address === location.hash && main.ariaBusy === "false";
        }""",
        timeout=120_000,
    )


def _redraws(page: Page, address: str) -> Redraws:
    page.goto(address)
    wait_until_drawn(page)
    scopes = page.locator("#scope option").count()
    times = [page.evaluate(_CHANGE_SCOPE, index % scopes) for index in range(1, scopes + 1)]
    return {"median_ms": round(statistics.median(times), 1), "slowest_ms": round(max(times), 1)}


def measure(warehouse: Path) -> Measurement:
    with tempfile.TemporaryDirectory() as scratch:
        report = corpusdx.report(Path(scratch, "report.html"), warehouse=warehouse)
        started = time.perf_counter()
        corpusdx.report(report, warehouse=warehouse)
        seconds = time.perf_counter() - started
        with browser() as launched:
            page = launched.new_page(viewport={"width": 1280, "height": 900})
            page.goto(report.as_uri())
            wait_until_drawn(page)
            views = page.evaluate("[...document.querySelectorAll('nav a')].map((link) => link.id.slice(5))")
            redraws = {
                view: _redraws(page, f"{report.as_uri()}#view={view}") for view in views if view != "all"
            }
        return {
            "bytes": report.stat().st_size,
            "write_seconds": round(seconds, 2),
            "redraws": redraws,
            "slowest_redraw_ms": max(view["slowest_ms"] for view in redraws.values()),
        }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(json.dumps(measure(Path(sys.argv[1])), indent=2))
