"""What the page shows is what the warehouse holds, and what the command line writes."""

import random
import re
from collections import Counter

import pytest

import corpusdx
from corpusdx._publish.extracts import exported
from corpusdx_dashboard import default_selection
from corpusdx_dashboard._formats import number, shown
from corpusdx_dashboard._layout import FOLDER, panels
from corpusdx_dashboard._sheets import sheets

# The report takes folders out of the first three and marks a span in the last.
REWRITTEN = {"file", "message", "detail", "context"}


def check_against_its_sql(panel, seen, warehouse):
    rows = corpusdx.query(seen["sql"], warehouse=warehouse)
    if panel.get("pivot"):
        down, value = panel["columns"]
        cells = {
            (row[0], head): cell
            for row in seen["cells"]
            for head, cell in zip(seen["heads"], row, strict=True)
        }
        wanted = {
            (row[down["field"]], row[panel["pivot"]]): shown(row[value["field"]], value) for row in rows
        }
        assert {key: cell for key, cell in cells.items() if key[1] != down["title"]} == wanted
        return 0
    kept = [(at, c) for at, c in enumerate(panel["columns"]) if c["field"] not in {"pair", *REWRITTEN}]
    wanted = [tuple(shown(row[column["field"]], column) for _, column in kept) for row in rows]
    cells = [tuple(row[at] for at, _ in kept) for row in seen["cells"]]
    if cut := re.search(r"Only the first ([\d,]+) of ([\d,]+) rows", " ".join(seen["notes"])):
        assert cut.groups() == (f"{len(cells):,}", f"{len(wanted):,}")
        assert cells == wanted[: len(cells)] if "chart" not in panel else not Counter(cells) - Counter(wanted)
    else:
        assert Counter(cells) == Counter(wanted)
    return bool(cut)


def check_every_panel(reader, warehouse, scope):
    seen, data = reader.go(f"view=all&scope={scope}").panels(), exported(warehouse, text=True)
    selection = default_selection(data)._replace(scope=scope)
    filled = capped = 0
    for panel in panels():
        if not (on_page := seen.get(panel["id"])) or not on_page.get("sql"):
            assert not data.extracts[panel["extract"]].rows, panel["id"]
            continue
        capped += check_against_its_sql(panel, on_page, warehouse)
        filled += bool(on_page["cells"])

        sheet = next(sheets(data, panel, selection))
        columns, cells = sheet.grid()
        assert on_page["cells"] == [[re.sub("[⟦⟧]", "", cell) for cell in row] for row in cells], panel["id"]
        assert on_page["heads"] == [column["title"] for column in columns if cells]
        assert on_page["notes"] == sheet.notes
        assert sheet.sql in (None, on_page["sql"])
    return filled, capped


@pytest.mark.parametrize(("name", "scope"), [("sample", "all"), ("sample", "cell"), ("awkward", "all")])
def test_every_table_has_the_rows_of_its_sql(read, sample_warehouse, invented, name, scope):
    warehouse = sample_warehouse if name == "sample" else invented(name)
    filled, _ = check_every_panel(read(warehouse), warehouse, scope)
    assert filled >= 30


def test_the_real_corpora(read, real_warehouse, report_of):
    reader = read(real_warehouse)
    assert report_of(real_warehouse, True).stat().st_size < 5_000_000
    said = reader.page.locator("[data-corpus] li").all_text_contents()
    assert said[0] == "error 10 of 404 test documents (2.5%) are also in train."
    assert any(text.startswith("599 of 960 test mentions (62.4%) are memorized") for text in said)
    assert "warning 34 of 100 test documents (34.0%) have a match in bc5cdr." in said
    rows = {row[0]: row[1:5] for row in reader.panels()["summary"]["cells"]}
    assert rows["ncbi-disease"] == ["793", "157,687", "1", "6,892"]
    assert len(reader.go().check_links("#sentences a")) > 50

    branches = reader.go("view=terminology&scope=disease&bundle=ncbi-disease").panels()["branches"]
    assert [row[4] for row in branches["cells"] if row[1].startswith("C16")] == ["22.9%"]
    filled, capped = check_every_panel(reader, real_warehouse, "disease")
    assert filled >= 40 and capped >= 1


def test_the_summary_is_corpus_summary(read, sample_warehouse):
    reader = read(sample_warehouse, "scope=disease")
    sql = "select * from corpus_summary where scope = 'disease' and bundle = ?"
    names = reader.column("summary", "Corpus")
    rows = [corpusdx.query(sql, [name], warehouse=sample_warehouse)[0] for name in names]
    assert names == ["bench", "clinic", "all-training"]
    assert reader.column("summary", "Tokens") == [f"{row['tokens']:,}" for row in rows]
    assert reader.column("summary", "Annotations") == [f"{row['annotations']:,}" for row in rows]
    for head, field in (("Ambiguity", "ambiguity"), ("Mentions per doc.", "mentions_per_document")):
        shown_values = [float(cell) for cell in reader.column("summary", head)]
        assert shown_values == pytest.approx([row[field] for row in rows], abs=0.0051)


def test_bars_are_as_long_as_their_figures(read, sample_warehouse):
    reader = read(sample_warehouse, "pairs=train-test&bundle=clinic")
    sql = "from overlap where scope = 'all' and left_bundle = 'clinic/train' and right_bundle = 'clinic/test'"
    jaccard = {row["level"]: row["jaccard"] for row in corpusdx.query(sql, warehouse=sample_warehouse)}
    wanted = [jaccard[level] for level in ("token", "mention_token", "mention", "identifier")]
    labels = [text for text in reader.panels()["jaccard"]["chart"] if text.endswith("%")]
    assert [float(text[:-1]) / 100 for text in labels] == pytest.approx(wanted, abs=0.00051)
    widths = reader.page.locator("#jaccard .mark-rect path").evaluate_all(
        "(all) => all.map((p) => p.getBBox().width)"
    )
    assert [width / max(widths) for width in widths] == pytest.approx([j / max(wanted) for j in wanted], 1e-3)


def test_the_page_and_the_command_line_round_alike(browser):
    chance = random.Random(7)
    values = [0, 1, 0.00004, 0.99996, 1.005, 2.675, 1999.5, 1234567, *(n / 2000 for n in range(2001))]
    values += [chance.random() * 10 ** chance.randint(-6, 9) for _ in range(1000)]
    kinds = ["count", "decimal", "ratio", "number", "percent", "plain"]
    script = (FOLDER / "scripts" / "formats.js").read_text().replace("export ", "")
    with browser.new_page() as page:
        body = f"{script}; return kinds.map((kind) => values.map((value) => number(value, kind)));"
        on_page = page.evaluate(f"([values, kinds]) => {{ {body} }}", [values, kinds])
    assert on_page == [[number(value, kind) for value in values] for kind in kinds]
