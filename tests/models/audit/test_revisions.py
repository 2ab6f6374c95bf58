"""The audit against what later curators changed. The manual prints the figures measured here."""

import csv
import re
import shutil
from collections import Counter, defaultdict

import duckdb
import pytest

from corpusdx._base.locations import ROOT
from support import cli, quick_build

LABELS = {"bc5cdr": ["Chemical", "Disease"], "nlm-gene": ["Gene", "FamilyName"]}
PAGE = ROOT / "docs/guides/review-annotations.md"


def overlaps(span, others):
    return any(span[0] < end and start < span[1] for start, end in others)


def measure(con, corpus, folder):
    """The candidates by rank, each as its kind and whether it is confirmed; changes found; all changes."""
    documents = (folder / f"{corpus}-to-biored.documents.txt").read_text().split()
    changes, flagged = defaultdict(list), defaultdict(list)
    with (folder / f"{corpus}-to-biored.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            changes[row["pmid"]].append((int(row["start"]), int(row["end"])))
    verdicts = []
    for kind, document, *span in con.execute(
        "select kind, document_id, span_start, span_end from audit_candidates "
        "where corpus = ? and document_id in ? and label in ? order by rank",
        [corpus, documents, LABELS[corpus]],
    ).fetchall():
        verdicts.append((kind, overlaps(span, changes[document])))
        flagged[document].append(span)
    found = [overlaps(span, flagged[document]) for document, spans in changes.items() for span in spans]
    return verdicts, sum(found), len(found)


@pytest.fixture(scope="module")
def measured(data, mesh_warehouse, tmp_path_factory):
    warehouse = shutil.copy(mesh_warehouse, tmp_path_factory.mktemp("revisions") / "warehouse.duckdb")
    cli("ingest", "corpus", "bc5cdr", "--from", data / "corpora/bc5cdr", "--warehouse", warehouse)
    cli("ingest", "corpus", "nlm-gene", data / "corpora/nlm-gene", "--warehouse", warehouse)
    with duckdb.connect(quick_build(warehouse, "audit_candidates"), read_only=True) as con:
        return {corpus: measure(con, corpus, data / "revisions") for corpus in LABELS}


@pytest.mark.parametrize("corpus", LABELS)
def test_half_of_the_top_is_real_and_the_list_finds_a_fifth_of_the_changes(measured, corpus):
    verdicts, found, changes = measured[corpus]
    confirmed = [is_confirmed for _, is_confirmed in verdicts]
    assert sum(confirmed[:50]) >= 25
    assert sum(confirmed) >= 0.25 * len(confirmed)
    assert found >= 0.2 * changes


def test_the_manual_gives_the_measured_figures(measured):
    figures = defaultdict(dict)
    for corpus, (verdicts, found, changes) in measured.items():
        confirmed = [is_confirmed for _, is_confirmed in verdicts]
        figures["the top 50"][corpus] = f"{sum(confirmed[:50])} of 50"
        figures["all candidates"][corpus] = f"{sum(confirmed)} of {len(confirmed)}"
        figures["changes found"][corpus] = f"{found} of {changes}"
        for kind, size in Counter(kind for kind, _ in verdicts).items():
            figures[f"`{kind}`"][corpus] = f"{verdicts.count((kind, True))} of {size}"
    section = PAGE.read_text("utf-8").split("## How often a candidate is real")[1].split("\n## ")[0]
    documented = {
        name: {corpus: re.sub(r" \(.*", "", cell) for corpus, cell in zip(LABELS, cells, strict=True) if cell}
        for line in section.splitlines()
        if re.match(r"\|.*\d of \d", line)
        for name, *cells in [[cell.strip() for cell in line.split("|")[1:-1]]]
    }
    assert documented == figures
