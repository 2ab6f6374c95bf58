"""Findings lead to exactly their rows, lists are whole, and rows open their text. One page serves all."""

import csv
import io
import re
from pathlib import Path

import pytest

import corpusdx
from corpusdx_dashboard._layout import read as read_layout
from dashboard.browsing import Reader
from dashboard.warehouses import SENSES, SHARED, UNSEEN
from support import pubtator

WIDE = {"width": 1280, "height": 900}

# Where the dot of the scatter lies by the labels of each axis.
_PLOTTED = """() => {
    const dot = [...document.querySelectorAll("#ambiguity .mark-symbol path")].at(-1).getScreenCTM();
    return [...document.querySelectorAll("#ambiguity .role-axis")].filter((one) => one.textContent)
    .map((axis, at) => {
        const side = at ? "f" : "e";
        const lines = document.querySelectorAll("#ambiguity .role-axis-grid")[at].children;
        const ticks = [...axis.querySelector(".role-axis-label").children]
            .map((text, n) => [lines[n].getScreenCTM()[side], Number(text.textContent)]);
        const [[from, low], [to, high]] = [ticks[0], ticks.at(-1)];
        return low + (high - low) * (dot[side] - from) / (to - from);
    });
}"""


@pytest.fixture(scope="module")
def warehouse(invented):
    return invented("telling")


@pytest.fixture(scope="module")
def opened(browser, report_of, warehouse):
    with browser.new_context(offline=True, viewport=WIDE) as context:
        yield Reader(context, report_of(warehouse))


@pytest.fixture
def reader(opened):
    yield opened
    opened.page.emulate_media(media="screen")
    opened.page.set_viewport_size(WIDE)
    assert opened.complaints == []


def saved(reader, panel):
    return list(csv.DictReader(io.StringIO(reader.download(f"#{panel}-csv")[1].decode("utf-8-sig"))))


def follow(reader, words, state=""):
    reader.go(state).panels()
    return reader.click(f"[data-corpus=ward] a:has-text('{words}')")


def test_the_worst_corpus_comes_first_and_on_the_first_screen(reader):
    cards = reader.go().page.locator("[data-corpus]")
    assert cards.evaluate_all("(all) => all.map((card) => card.dataset.corpus)") == ["lab", "ward"]
    first = cards.first.locator("a").first
    assert first.text_content() == "8 of 16 test documents (50.0%) are also in train."
    assert first.bounding_box()["y"] < 400
    reader.page.focus("#skip")
    for key in ("Enter", "Tab"):
        reader.page.keyboard.press(key)
    assert first.evaluate("(link) => link === document.activeElement")


def test_corpora_are_ranked_by_their_findings_not_by_name(read, sample_warehouse):
    cards = read(sample_warehouse).page.locator("[data-corpus]")
    assert cards.evaluate_all("(all) => all.map((card) => card.dataset.corpus)") == ["clinic", "bench"]


def test_every_sentence_and_count_opens_that_many_rows(reader):
    walked = []
    for state in ("view=all", "view=overview&scope=disease"):
        reader.go(state).panels()
        walked += reader.check_links("#sentences a, a[data-count]")
    counted = {link["panel"] for link in walked if link["count"]}
    assert counted >= {one["panel"] for one in read_layout("sentences").values() if "counts" in one} - {
        "journals"
    }


def test_a_sentence_on_a_branch_opens_that_branch(reader):
    seen = follow(reader, "largest branch", "pick.category=D").panels()
    assert seen["branch-concepts"]["picks"] == ["ward", "mesh", "C01 Lid Ailments"]
    assert seen["branches"]["picks"] == ["mesh", "C Diseases"]


def test_all_senses_are_on_the_page_in_its_csv_and_in_its_sql(reader, warehouse):
    panel = follow(reader, "more than one sense").panels()["ambiguous-mentions"]
    (by_sql,) = corpusdx.query(panel["sql"], warehouse=warehouse)
    for senses in (
        panel["cells"][0][-1],
        saved(reader, "ambiguous-mentions")[0]["meanings"],
        by_sql["meanings"],
    ):
        assert len(set(re.findall(r"MESH:D8\d+", senses))) == SENSES


def test_all_unseen_mentions_are_one_list_and_csv_has_what_is_folded(reader):
    reader.go("view=overlap&bundle=ward").panels()
    reader.click("#unseen-strings-fold")
    tally = f"The first 15 of {UNSEEN + 1} rows, with {UNSEEN + 24} annotations in all."
    assert reader.page.text_content("#unseen-strings .tally") == tally
    wanted = {"chip", *(f"new{n}" for n in range(UNSEEN))}
    assert {row["mention_string"] for row in saved(reader, "unseen-strings")} == wanted


def test_a_cut_list_says_how_long_the_whole_is(reader):
    panel = reader.go("view=density&bundle=ward/test").panels()["common-mentions"]
    assert panel["tally"] == f"The first 25 of {UNSEEN + 2} rows, with {UNSEEN + 26} annotations in all."
    assert panel["notes"] == [f"Only the first 25 of {UNSEEN + 2} rows are here. The SQL gives all."]


def test_leaked_documents_count_once_and_the_exclusion_list_has_their_matches(reader):
    seen = follow(reader, "have a match in lab").panels()
    assert [row[0] for row in seen["leaked-documents"]["cells"]] == [str(99000000 + n) for n in range(24)]
    assert ["ward/test", "any other split", "25", "26", "96.2%"] in seen["leak-totals"]["cells"]
    rows = saved(reader.choose("#exclusions-pick-test_bundle", "ward/test"), "exclusions")
    assert [(row["corpus"], row["split"]) for row in rows] == [
        *[("lab", "test")] * 16,
        *[("lab", "train")] * 16,
        ("ward", "train"),
    ]


def test_a_cell_of_the_matrix_opens_its_documents(reader):
    cell = reader.go("view=leakage&bundle=ward").page.locator(
        "#leakage svg text", has_text=re.compile("^16$")
    )
    cell.first.click()
    reader.page.wait_for_url(re.compile("panel=shared-documents"))
    panel = reader.drawn().panels()["shared-documents"]
    assert panel["picks"][0] == "ward/test" and len(panel["cells"]) == 16


def test_a_leaked_pair_opens_with_its_shared_words_marked(reader):
    follow(reader, "near-duplicate").click("#shared-documents .open-text")
    assert reader.page.locator("dialog h3").all_text_contents() == [
        "99000202 of ward/test",
        "99000103 of ward/train",
    ]
    assert reader.page.locator("dialog mark").all_text_contents() == [SHARED.upper(), SHARED]
    reader.click("#text-close")


def test_the_audit_is_one_ranked_list_whose_rows_open_their_document(reader, warehouse):
    panel = follow(reader, "The audit").panels()["candidates"]
    rows = [dict(zip(panel["heads"], row, strict=True)) for row in panel["cells"]]
    assert [row["Rank"] for row in rows] == [str(n + 1) for n in range(len(rows))]
    assert len({row["Kind"] for row in rows}) > 1
    (bare,) = (row for row in rows if row["Document"] == "99000104")
    assert (bare["Label"], bare["Link"], bare["Concept"]) == ("Disease", "MESH:D900007", "Crack")
    assert (bare["Suggested fix"].split()[0], bare["File"]) == ("add", "train.txt")
    sql = "select line from documents where document_id = '99000104'"
    assert corpusdx.query(sql, warehouse=warehouse) == [{"line": int(bare["Line"])}]

    reader.click("#candidates .open-text:text-is('99000104')")
    assert reader.page.locator("dialog .annotated").all_text_contents() == ["dents"] * 2
    around = "(mark) => [mark.previousSibling.data, mark.textContent, mark.nextSibling.data]"
    assert reader.page.locator("dialog mark").evaluate(around) == [" and ", "dents", " stay."]
    reader.page.keyboard.press("Escape")


def test_csv_has_the_order_shown(reader):
    unsorted = saved(reader.go("view=density&bundle=ward"), "common-mentions")
    shown = reader.click("#common-mentions-sort-0").column("common-mentions", "Mention")
    assert [row["mention"] for row in saved(reader, "common-mentions")] == shown
    assert shown != [row["mention"] for row in unsorted]


def test_back_returns_to_the_same_place(reader):
    link = reader.go("view=all&scope=disease").page.locator("#size a").last
    link.scroll_into_view_if_needed()
    top = reader.page.evaluate("scrollY")
    link.click()
    reader.drawn().page.go_back()
    assert reader.drawn().page.evaluate("scrollY") == top > 900


def test_a_lone_point_lies_at_its_values(reader):
    (row,) = reader.go("view=ambiguity&bundle=ward").panels()["ambiguity"]["cells"]
    assert reader.page.evaluate(_PLOTTED) == pytest.approx([float(row[1]), float(row[2])], rel=0.002)


def test_branches_that_the_test_split_lacks_are_marked(reader):
    seen = follow(reader, "missing from test", "scope=disease&bundle=ward").panels()
    assert [row[0] for row in seen["used-branches"]["cells"]] == ["C02 Rim & Neck Ailments"]
    assert [row[1] for row in seen["branches"]["cells"] if row[-1] == "In train only"] == [
        "C02 Rim & Neck Ailments"
    ]
    assert reader.page.locator("#branches .mark-symbol.role-mark path[stroke='#1f2933']").count() == 2


def test_metadata_says_what_it_rests_on(reader):
    seen = reader.go("view=metadata").panels()
    assert {row[0]: row[3] for row in seen["metadata"]["cells"]} == {"lab": "2001", "ward": "n/a"}
    assert seen["years"]["notes"][0].startswith("n/a for ward: too little is known")
    journals = reader.choose("#journals-pick-bundle", "ward").panels()["journals"]
    assert journals["cells"] == [] and "too little is known" in journals["notes"][0]
    assert "Catalog" not in reader.page.inner_text("#journal-topics .about")
    assert seen["journal-topics"]["notes"] == ["Sources for lab, ward: words in the names of the journals."]


def test_print_keeps_highlights_and_headings(reader):
    reader.go("view=audit&pick.corpus=ward").page.emulate_media(media="print")
    assert (
        reader.page.locator("mark").first.evaluate("(m) => getComputedStyle(m).printColorAdjust") == "exact"
    )
    # Chromium repeats plain text on every page, but no button.
    heading = "(th) => [getComputedStyle(th, '::after').content, th.firstChild.checkVisibility()]"
    assert reader.page.locator("#candidates thead th").first.evaluate(heading) == ['"Rank"', False]


def test_on_a_phone_charts_keep_their_names_and_values(reader):
    reader.page.set_viewport_size({"width": 360, "height": 700})
    seen = reader.go("view=all&pick.corpus=lab").panels()
    for panel, heads in {
        "novelty": ("Pair", "Share of the test annotations"),
        "leakage": ("Documents of", "Has a match in", "Shared"),
        "branches": ("Branch",),
        "labels": ("Label", "Share"),
        "ambiguity": ("Corpus",),
    }.items():
        wanted = {row[seen[panel]["heads"].index(head)] for row in seen[panel]["cells"] for head in heads}
        assert wanted and wanted <= set(seen[panel]["chart"]), panel
    hidden = "(all) => all.filter((chart) => chart.scrollWidth > chart.clientWidth + 1).length"
    assert reader.page.locator(".chart").evaluate_all(hidden) == 0


def test_a_table_of_ones_own_is_on_the_page_and_among_the_figures(reader, warehouse):
    sql = (
        "select bundle, rate from per_token where scope = 'disease' and bundle not like '%/%' order by bundle"
    )
    rows = [
        [r["bundle"], f"{r['rate']:.3f}", "n/a", "['=zqx']"] for r in corpusdx.query(sql, warehouse=warehouse)
    ]
    assert reader.go("view=own&scope=disease").panels()["own-per_token"]["cells"] == rows
    corpusdx.figures("out", formats="markdown", scope="disease", text=False, warehouse=warehouse)
    table = Path("out/own-per_token.md").read_text(encoding="utf-8")
    assert f"| ward | {rows[1][1]} | n/a |" in table and "zqx" not in table
    assert "| shy | 2 | 1 | 100.0% | 39.4% | 56.5% |" in Path("out/leaderboard-ward-test-span.md").read_text(
        "utf-8"
    )


def test_systems_are_ranked_beside_the_dictionary_as_the_commands_have_it(reader, warehouse, tmp_path):
    said = reader.go().page.text_content("[data-corpus=ward] a:has-text('systems are') >> visible=true")
    assert said.endswith("1. keen (100.0%), 2. shy (56.5%).")
    (board,) = corpusdx.leaderboard(warehouse=warehouse)["boards"]
    (tmp_path / "one.txt").write_text(pubtator({99000000: "Case 0\nA [chip|Disease] 0 in 0 of 0."}))
    floor = corpusdx.score("ward/test", tmp_path / "one.txt", resamples=0, warehouse=warehouse)["dictionary"]
    rows = saved(follow(reader, "systems are"), "leaderboard")
    assert [[float(row["f1_low"]), float(row["f1_high"])] for row in rows] == [
        list(row["f1_interval"]) for row in board["systems"]
    ]
    assert {float(row["floor"]) for row in rows} == {floor["span"]["f1"]} and floor["span"]["f1"] > 0
    assert {"keen", "shy", "56.5%"} <= set(reader.panels()["leaderboard"]["chart"])


def test_a_systems_errors_are_counted_and_open_their_document(reader):
    seen = reader.go("view=systems").click("#error-counts a").panels()
    assert ["Disease", "(none)", str(UNSEEN), "60.6%"] in seen["confusions"]["cells"]
    assert reader.page.locator("#errors mark").all_text_contents() == sorted(f"new{n}" for n in range(UNSEEN))
    assert reader.click("#errors .open-text").page.locator("dialog mark").all_text_contents() == ["new0"]
    reader.click("#text-close")
