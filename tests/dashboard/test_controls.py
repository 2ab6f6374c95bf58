"""Every control, by mouse and by keyboard, and the address that keeps their state."""

import csv
import io

import pytest
from lxml import etree

import corpusdx
from corpusdx_dashboard._layout import views


@pytest.fixture
def reader(read, sample_warehouse):
    return read(sample_warehouse)


def test_every_view_and_every_menu(reader):
    used = 0
    for view in views():
        reader.click(f"#view-{view['id']}")
        assert reader.page.locator("h2").all_text_contents() == [view["question"]]
        assert reader.page.locator("nav [aria-current]").text_content() == view["title"]
        for menu in reader.page.locator("main select").evaluate_all("(all) => all.map((menu) => menu.id)"):
            panel, options = menu.partition("-pick-")[0], reader.page.locator(f"#{menu} option")
            # An earlier choice may have taken a filter away.
            if len(labels := options.all_text_contents()) > 1:
                before = reader.panels()[panel]
                other = next(label for label in labels if label not in before["picks"])
                after = reader.choose(f"#{menu}", other).panels()[panel]
                assert other in after["picks"] and after["sql"] != before["sql"], menu
                used += 1
    assert used >= 15


def test_a_link_restores_the_view_and_back_undoes_a_choice(reader, read, sample_warehouse):
    reader.click("#view-overlap").choose("#scope", "disease").choose("#pairs", "train-dev")
    assert set(reader.column("overlap", "Pair")) == {"clinic/train → dev"}
    assert "n/a for bench: there is no such pair of splits." in reader.panels()["overlap"]["notes"]
    reader.click("#overlap th:has-text('Shared') button")
    assert read(sample_warehouse, reader.page.url.partition("#")[2]).panels() == reader.panels()

    for _ in range(2):
        reader.page.go_back()
    assert reader.drawn().page.input_value("#pairs") == "main pairs"
    assert "all-training → bench/test" in reader.column("overlap", "Pair")


def test_choosing_corpora_keeps_their_colours(reader):
    def colours():
        swatches = reader.page.locator("#summary tbody .swatch").evaluate_all(
            "(all) => all.map((swatch) => getComputedStyle(swatch).backgroundColor)"
        )
        return dict(zip(reader.column("summary", "Corpus"), swatches, strict=True))

    before = colours()
    assert len(set(before.values())) == 3
    reader.click("#bundles-summary").click("input[value=bench]").click("input[value='clinic/dev']")
    assert colours() == {
        "clinic": before["clinic"],
        "clinic/dev": before["clinic"],
        "all-training": before["all-training"],
    }
    assert len(reader.click("#bundles-splits").column("summary", "Corpus")) == 5
    bars = reader.page.locator("#jaccard .mark-rect path").evaluate_all(
        "(all) => all.map((bar) => getComputedStyle(bar).fill)"
    )
    assert set(bars) == {before["bench"], before["clinic"]}
    assert reader.click("#bundles-none").panels()["summary"]["notes"] == ["No corpus is chosen."]
    reader.click("#bundles-whole")
    assert colours() == before


def test_sorting_is_by_value_with_what_does_not_apply_last(read, sample_warehouse):
    reader = read(
        sample_warehouse, "scope=cell&bundle=bench&bundle=clinic&bundle=bench/test&bundle=clinic/dev"
    )
    tokens = sorted(reader.column("summary", "Tokens"), key=lambda cell: int(cell.replace(",", "")))
    assert tokens != sorted(tokens)
    assert reader.click("#summary th:has-text('Tokens') button").column("summary", "Tokens") == tokens[::-1]
    assert reader.click("#summary th:has-text('Tokens') button").column("summary", "Tokens") == tokens
    assert reader.page.get_attribute("#summary th:has-text('Tokens')", "aria-sort") == "ascending"
    for _ in range(2):
        cells = reader.click("#summary th:has-text('Variation') button").column("summary", "Variation")
        assert [cell == "n/a" for cell in cells] == [False, False, True, True]


def test_a_figure_and_a_sentence_lead_to_their_rows(reader):
    reader.click("#summary tr:has(th:text-is('clinic')) a[href*=ambiguous-mentions]")
    assert reader.panels()["ambiguous-mentions"]["picks"] == ["clinic"]
    assert reader.page.evaluate("document.activeElement.id") == "ambiguous-mentions-title"

    said = reader.go("pairs=train-dev").page.locator("[data-corpus=clinic] a:has-text('also in train')").first
    count = int(said.text_content().split()[0])
    said.click()
    behind = reader.drawn().panels()["shared-documents"]
    assert behind["picks"] == ["clinic/test", "clinic/train", "Same id or text"]
    assert [row[2][:4] for row in behind["cells"]] == ["Same"] * count

    reader.go("pairs=train-dev").click("[data-corpus=clinic] a:has-text('test mentions') >> visible=true")
    assert reader.panels()["novel-strings"]["picks"] == ["clinic/train → test", "Memorized"]


def test_a_link_to_what_is_not_there_says_so(reader):
    reader.go("scope=fungi&bundle=clinic&bundle=gone")
    assert reader.page.get_by_role("alert").text_content().endswith("bundle “gone”, scope “fungi”.")
    assert reader.column("summary", "Corpus") == ["clinic"]


def test_the_keyboard_alone(reader):
    def tab_to(target):
        for _ in range(80):
            reader.page.keyboard.press("Tab")
            if reader.page.evaluate("(target) => document.activeElement.matches(target)", target):
                return
        pytest.fail(f"Tab does not reach {target}")

    def press(key):
        reader.page.keyboard.press(key)
        return reader.drawn().page.evaluate("document.activeElement.id")

    tab_to("#view-density")
    assert press("Enter") == "view-density"
    tab_to("#scope")
    assert press("ArrowDown") == "scope"
    tab_to("#bundles-summary")
    press("Enter")
    tab_to("input[value=bench]")
    press("Space")
    assert press("Escape") == "bundles-summary"
    tab_to("#density-table-button")
    press("Enter")
    tab_to("#density-sort-0")
    assert press("Enter") == "density-sort-0"
    assert reader.column("density", "Corpus") == ["all-training", "clinic"]
    assert "Scope: disease" in reader.page.text_content("#density .stamp")


def test_downloads(reader, sample_warehouse):
    name, content = reader.go("scope=disease&bundle=clinic").download("#summary-csv")
    (row,) = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    sql = "from corpus_summary where bundle = 'clinic' and scope = 'disease'"
    (wanted,) = corpusdx.query(sql, warehouse=sample_warehouse)
    assert name == "summary-disease.csv"
    assert {key: None if row[key] == "" else type(value)(row[key]) for key, value in wanted.items()} == wanted

    name, content = reader.download("#jaccard-svg")
    texts = list(etree.fromstring(content).itertext())
    assert name == "jaccard-disease.svg" and set(reader.panels()["jaccard"]["chart"]) < set(texts)
    assert any("Scope: disease. Convention: paper." in text for text in texts)

    name, content = reader.download("#jaccard-png")
    assert (
        name == "jaccard-disease.png" and content[:4] == b"\x89PNG" and int.from_bytes(content[16:20]) > 1500
    )

    name, _ = reader.go("view=density&bundle=clinic/train").download("#common-mentions-csv")
    assert name.startswith("common-mentions-clinic-train-all-first-25-of-")


def test_pointing_at_a_bar_names_its_figures(reader):
    reader.page.locator("#jaccard .mark-rect path").first.hover()
    assert "Level: All tokens\nLeft: " in reader.page.get_attribute("#jaccard .chart [title]", "title")
