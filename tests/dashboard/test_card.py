"""A corpus's card, and the manual's examples."""

import re
import shlex
from pathlib import Path

import pytest

import corpusdx
from corpusdx_dashboard._layout import read
from support import cli

MANUAL = (Path(__file__).parents[2] / "docs/guides/publish-a-report.md").read_text(encoding="utf-8")


def test_the_json_has_the_marts_figures_and_only_this_corpus(sample_copy):
    card = cli("card", "clinic", "--scope", "disease", "--format", "json").json
    assert card == corpusdx.card("clinic", scope="disease")
    assert (card["title"], card["scope"], list(card["tables"])) == (
        "Clinic (invented)",
        "disease",
        [*read("card")],
    )
    for name, mart, key in (
        ("size", "corpus_summary", "bundle"),
        ("overlap", "overlap", "left_bundle"),
        ("novelty", "novelty", "left_bundle"),
    ):
        rows = card["tables"][name]["rows"]
        wanted = corpusdx.query(
            f"select {', '.join(rows[0])} from {mart} where scope = 'disease' and {key} ^@ 'clinic'"
        )
        assert sorted(map(str, rows)) == sorted(map(str, wanted))


def test_the_checksum_is_that_of_the_files(sample_copy):
    from hashlib import sha256

    from corpusdx._base.locations import EXAMPLES

    sums = sorted(
        sha256(path.read_bytes()).hexdigest() for path in (EXAMPLES / "sample" / "clinic").iterdir()
    )
    (row,) = corpusdx.card("clinic")["tables"]["checksum"]["rows"]
    assert (row["files"], row["sha256"]) == (3, sha256("".join(f"{s}\n" for s in sums).encode()).hexdigest())


def test_what_does_not_apply_is_said(invented):
    card = cli("card", "notes", "--warehouse", invented("lone")).out
    assert "| notes | 1 | 4 | 1 | 1 | n/a | 1.00 | 1.000 | n/a |" in card
    assert "n/a for notes: there is no such pair of splits." in card
    assert "n/a: No metadata is loaded. Run: corpusdx ingest metadata" in card


@pytest.mark.parametrize("name", ["clinik", "clinic/test", "all-training"])
def test_only_a_corpus_has_a_card(sample_copy, name):
    assert re.search(f"There is no corpus '{name}'.*clinic", cli("card", name, status=2).err)


def test_the_real_card(real_warehouse):
    card = corpusdx.card("ncbi-disease", format="markdown", warehouse=real_warehouse)
    assert "- 599 of 960 test mentions (62.4%) are memorized: they occur in train" in card
    assert "| ncbi-disease | 793 | 157,687 | 6,892 |" in card
    assert "| ncbi-disease/train → test | Synonym | 196 | 20.4% |" in card


def test_the_manuals_card(sample_warehouse):
    Path("sample.duckdb").write_bytes(sample_warehouse.read_bytes())
    commands, output = re.search(
        r"## Write a data set card.*?```sh\n(.*?)```.*?```markdown\n(.*?)```", MANUAL, re.S
    ).groups()
    assert commands.splitlines()[0] == "corpusdx run --sample"
    printed = cli(*shlex.split(commands.splitlines()[1])[1:]).out.splitlines()
    quoted = [line for line in output.splitlines() if line not in ("", "...")]
    assert [line for line in quoted if line not in printed] == [] and len(quoted) > 6


@pytest.mark.slow
def test_the_manuals_other_commands(sample_copy):
    for line in (lines := re.findall(r"(?m)^corpusdx ((?:report|figures)\b.*)", MANUAL)):
        assert all(
            Path(file).stat().st_size for file in cli(*shlex.split(line, comments=True)).out.splitlines()
        )
    assert len(lines) >= 4
