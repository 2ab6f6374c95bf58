"""Charts and tables for a paper, from the command line."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from lxml import etree, html
from markdown_it import MarkdownIt

import corpusdx
from corpusdx_dashboard._formats import number
from corpusdx_dashboard._layout import views
from corpusdx_dashboard._markup import latex_text, markdown_text
from dashboard.warehouses import CORPUS, LABEL, MENTIONS
from support import cli


def rendered(markdown):
    parser = MarkdownIt().enable(["table", "strikethrough"])
    return html.fromstring(f"<div>{parser.render(markdown)}</div>")


def cells_of(path):
    page = rendered(Path(path).read_text(encoding="utf-8"))
    return [[cell.text_content() for cell in row] for row in page.iter("tr")]


@pytest.mark.parametrize(
    ("value", "kind", "text"),
    [
        (1234567, "count", "1,234,567"),
        (0.0625, "percent", "6.3%"),
        (0, "percent", "0.0%"),
        (0.0004, "percent", "<0.1%"),
        (0.9996, "percent", ">99.9%"),
        (1.0, "percent", "100.0%"),
        (1.005, "decimal", "1.01"),
        (1200.0, "number", "1,200"),
        (2000, "plain", "2000"),
        (1997.5, "plain", "1997.5"),
    ],
)
def test_numbers(value, kind, text):
    assert number(value, kind) == text


@pytest.mark.slow
def test_every_chart_is_drawn_with_its_figures(invented):
    warehouse = invented("awkward")
    files = cli("figures", "out", "--warehouse", warehouse).out.splitlines()
    for panel in (panel for view in views() if view["id"] != "systems" for panel in view["panels"]):
        assert any(Path(file).stem.startswith(panel["id"]) for file in files) or "chart" not in panel, panel[
            "id"
        ]
    texts = {Path(file).stem: list(etree.parse(file).getroot().itertext()) for file in files}
    sql = "select share from label_distribution where bundle = ? and scope = 'all'"
    shares = [number(row["share"], "percent") for row in corpusdx.query(sql, [CORPUS], warehouse=warehouse)]
    assert {CORPUS, "constructor", "__proto__", *shares} <= set(texts["labels"]) and len(shares) == 4
    assert "C01 Lid Ailments" in texts["branches-mesh-c"]
    assert "Release: jars 2026-02-03" in " ".join(texts["branches-jars-all"])
    assert all("Convention: paper" in " ".join(lines) for lines in texts.values())


@pytest.mark.slow
def test_png_and_pdf(invented):
    files = corpusdx.figures("out", formats=["png", "pdf"], warehouse=invented("lone"))
    assert {(file.suffix, file.read_bytes()[:4]) for file in files} == {
        (".png", b"\x89PNG"),
        (".pdf", b"%PDF"),
    }
    assert int.from_bytes(Path("out/density.png").read_bytes()[16:20]) > 1500


def test_tables_follow_the_options(sample_copy):
    options = ("--scope", "disease", "--bundle", "clinic/dev", "--pairs", "train-dev")
    cli("figures", "out", "--format", "markdown", "--format", "latex", *options)
    (wanted,) = corpusdx.query("from corpus_summary where bundle = 'clinic/dev' and scope = 'disease'")
    row = dict(zip(*cells_of("out/summary.md"), strict=True))
    assert (row["Corpus"], row["Annotations"]) == ("clinic/dev", str(wanted["annotations"]))
    assert " & ".join(row.values()) + r" \\" in Path("out/summary.tex").read_text()
    assert {row[0] for row in cells_of("out/overlap.md")[1:]} == {"clinic/train → dev"}
    assert "Scope: disease. Convention: paper." in Path("out/overlap.tex").read_text()


@pytest.mark.parametrize(
    ("option", "hint"),
    [("--scope=diseases", "'disease'"), ("--bundle=clinik", "'clinic'"), ("--pairs=transfers", "'transfer'")],
)
def test_a_wrong_choice_gets_a_hint(sample_copy, option, hint):
    assert f"Did you mean {hint}?" in cli("figures", "out", option, status=2).err


def test_markdown_keeps_text_and_gives_the_sql_of_what_is_cut(invented):
    warehouse = invented("awkward")
    corpusdx.figures("out", formats="markdown", bundles=f"{CORPUS}/train", warehouse=warehouse)
    assert LABEL in [row[1] for row in cells_of("out/labels.md")]
    mentions = [row[0] for row in cells_of("out/common-mentions.md")[1:]]
    assert set(MENTIONS) <= set(mentions)

    page = rendered(Path("out/common-mentions.md").read_text(encoding="utf-8"))
    every = corpusdx.query(page.findtext(".//pre/code"), warehouse=warehouse)
    assert f"Only the first 25 of {len(every)} rows" in page.text_content()
    assert [row["mention"] for row in every[:25]] == mentions


awkward_text = st.text("ab1 \\`*_[]()<>|&;~$#!%{}^-\n", min_size=1, max_size=12).map("x{}x".format)


@given(awkward_text)
def test_any_text_is_one_plain_markdown_cell(text):
    (cell,) = rendered(f"| a |\n| - |\n| {markdown_text(text)} |").iter("td")
    assert (cell.text, len(cell)) == (" ".join(text.split()), 0)


@given(awkward_text)
def test_no_active_character_reaches_latex(text):
    rest = re.sub(r"\\[&%$#_{}]|\\text[a-z]+\{\}|\{[][*]?\}", "", latex_text(text))
    assert not re.search(r"[\\&%$#_{}^~<>|\n[\]*]", rest)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(invented):
    warehouse = invented("awkward")
    files = corpusdx.figures("out", formats="latex", warehouse=warehouse)
    files += corpusdx.figures("many", formats="latex", warehouse=invented("crowded"))
    Path("card.tex").write_text(corpusdx.card(CORPUS, format="latex", warehouse=warehouse), encoding="utf-8")
    preamble = Path("card.tex").read_text(encoding="utf-8").partition("\n")[0].removeprefix("% Needs ")
    body = "\n\n".join(rf"\input{{{file}}}" for file in [*files, "card.tex"])
    Path("all.tex").write_text(
        f"\\documentclass{{article}}{preamble}\\begin{{document}}\n{body}\n\\end{{document}}"
    )
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "all.tex"], capture_output=True)
    assert done.returncode == 0, re.findall(rb"(?m)^!.*\n.*", done.stdout)
