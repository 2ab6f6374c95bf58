"""The page for every reader, on every screen, with any data."""

import csv
import io
from urllib.parse import urlencode

import pytest
from lxml import etree

from corpusdx_dashboard._layout import views
from dashboard.warehouses import CORPUS, LABEL, MENTIONS, SECRET
from support.thorough import only_thorough

# Text of a chart that leaves its picture, and pairs of upright texts that cover each other.
_FLAWS = """() => [...document.querySelectorAll(".chart svg")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const boxes = [...svg.querySelectorAll("text")]
        .filter((text) => text.textContent && text.getAttribute("opacity") !== "0")
        .map((text) => [text, text.getBoundingClientRect()]);
    const name = (text) => `${svg.closest(".panel").id}: ${text.textContent}`;
    const inside = (a) => a.left > frame.left - 2 && a.right < frame.right + 2
        && a.top > frame.top - 2 && a.bottom < frame.bottom + 2;
    const cover = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    const upright = boxes.filter(([text]) => !text.getAttribute("transform").includes("rotate"));
    return [
        ...boxes.filter(([, box]) => !inside(box)).map(([text]) => `clipped ${name(text)}`),
        ...upright.filter(([, a], at) => upright.slice(0, at).some(([, b]) => cover(a, b)))
            .map(([text]) => `covered ${name(text)}`),
    ];
})"""


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (375, "dark")])
def test_axe_finds_nothing_serious(read, sample_warehouse, width, scheme):
    from axe_playwright_python.sync_playwright import Axe

    reader = read(sample_warehouse, "view=all", width=width, color_scheme=scheme)
    reader.panels()
    reader.click("#bundles-summary")
    found = Axe().run(reader.page, options={"resultTypes": ["violations"]}).response
    assert {"color-contrast", "button-name"} <= {rule["id"] for rule in found["passes"]}
    serious = [rule for rule in found["violations"] if rule["impact"] in ("serious", "critical")]
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in serious] == []


@pytest.mark.parametrize("name", ["lone", "sample", pytest.param("crowded", marks=only_thorough)])
def test_nothing_is_clipped_at_any_width(read, sample_warehouse, invented, name):
    warehouse = sample_warehouse if name == "sample" else invented(name)
    for width in (360, 768, 1280):
        reader = read(warehouse, "view=all", width=width)
        assert reader.page.locator("h2").count() == len(views())
        assert reader.page.locator(".chart svg").count() >= 3
        assert reader.page.evaluate(_FLAWS) == []
        reader.panels()
        assert reader.page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_dark_screen_prints_dark_on_white_and_all_fits(read, sample_warehouse):
    reader = read(sample_warehouse, "view=all", width=680, color_scheme="dark")
    ink = "getComputedStyle(document.querySelector('#jaccard .mark-text.role-mark text')).fill"
    assert reader.page.evaluate(ink) == "rgb(228, 232, 236)"
    reader.page.emulate_media(media="print")
    assert reader.page.evaluate(ink) == "rgb(31, 41, 51)"
    assert reader.page.locator("nav:visible, .tools:visible").count() == 0
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= 680


def test_what_does_not_apply_says_why_and_what_is_missing_says_how(read, invented):
    reader = read(invented("lone"))
    summary, overlap = (reader.panels()[name] for name in ("summary", "jaccard"))
    assert reader.column("summary", "Variation") == ["n/a"]
    reason = "no annotation in this scope is linked to a concept."
    assert summary["notes"] == [f"n/a in Identifiers per doc., Variation, Linked to: {reason}"]
    assert overlap["notes"] == ["n/a for notes: there is no such pair of splits."]
    for family in ("metadata", "terminology"):
        assert (
            reader.go(f"view={family}").page.text_content(".gap code").startswith(f"corpusdx ingest {family}")
        )


def test_markup_and_formulas_stay_text(read, invented):
    reader = read(
        invented("awkward"), urlencode({"view": "all", "pick.bundle": CORPUS, "pick.corpus": CORPUS})
    )
    seen = reader.panels()
    assert reader.page.title() == f"What constructor and {CORPUS} measure"
    assert reader.page.locator("img, b, i").count() == 0
    assert {LABEL, "__proto__", "constructor"} <= set(reader.column("labels", "Label"))
    assert {CORPUS, "__proto__", "constructor"} <= set(seen["labels"]["chart"])
    assert set(MENTIONS) <= set(reader.column("common-mentions", "Mention"))

    table = reader.download("#common-mentions-csv")[1].decode("utf-8-sig")
    mentions = {row["mention"] for row in csv.DictReader(io.StringIO(table))}
    assert {"'" * (mention[0] in "=@") + mention for mention in MENTIONS} <= mentions
    assert CORPUS in etree.fromstring(reader.download("#labels-svg")[1]).itertext()


def test_the_page_gives_both_releases_of_a_change(read, invented):
    page = read(invented("awkward"), "view=terminology").page
    assert "Release: jars-old 2025-01-01, jars 2026-02-03" in page.inner_text("#release-changes .stamp")


def test_without_text_the_places_remain(read, invented):
    reader = read(invented("awkward"), urlencode({"view": "all", "pick.corpus": CORPUS}), text=False)
    seen = reader.panels()
    assert SECRET not in reader.page.content().lower()
    assert seen["common-mentions"]["notes"] == ["This report leaves out corpus text: Mention."]
    assert seen["candidates"]["heads"] == ["Rank", "Document", "Kind", "Label", "Concept", "File", "Line"]
    assert reader.page.locator(".open-text").count() == 0


def test_without_javascript_the_summary_remains(read, sample_warehouse):
    wanted = read(sample_warehouse).panels()["summary"]["cells"]
    reader = read(sample_warehouse, None, java_script_enabled=False)
    reader.page.goto(reader.address)
    assert reader.page.locator("td").all_inner_texts() == [cell for row in wanted for cell in row]


def test_the_benchmark_measures_every_view(browser, invented, report_of):
    from concurrent.futures import ThreadPoolExecutor

    from dashboard.browsing import benchmark

    # One thread cannot drive two Playwrights.
    with ThreadPoolExecutor() as pool:
        found = pool.submit(benchmark.measure, invented("lone")).result()
    assert found["bytes"] == report_of(invented("lone"), True).stat().st_size
    assert list(found["redraws"]) == [view["id"] for view in views()]
