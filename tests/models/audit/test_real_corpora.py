"""Errors planted in BC5CDR. The rates and counts that the manual prints are the ones measured here."""

import random
import re
import shutil
from collections import Counter

import duckdb
import pytest

from corpusdx._base.locations import ROOT
from support import cli, quick_build

FILES = "corpora/bc5cdr/CDR_Data/CDR.Corpus.v010516/CDR_{}Set.{}"
SPLITS = {"train": "Training", "dev": "Development", "test": "Test"}
LINKS = {
    "link_conflict",
    "definition_conflict",
    "rare_link",
    "varying_link",
    "short_form",
    "other_concept_name",
}
SPANS = {"inside_word", "outer_space", "stray_punctuation", "boundary_conflict"}
# The kinds of candidate that describe each error, and the least share that they must find.
ERRORS = {
    "link changed": (LINKS, 0.8),
    "label changed": ({"label_conflict", "rare_label", "wrong_category"}, 0.7),
    "annotation removed": ({"unannotated_repeat"}, 0.6),
    "annotation doubled": ({"duplicate_span"}, 1),
    "offsets shifted, mention kept": ({"text_mismatch"}, 1),
    "span shifted by 1 to 3 characters": (SPANS, 0.95),
    "span a word longer or shorter": (SPANS, 0.5),
}


def plant(error, text, fields, links, rng):
    """The lines that take the place of an annotation's."""
    key, start, end, mention, label, link = fields[:6]
    start, end = int(start), int(end)
    if error == "annotation removed":
        return []
    if error == "link changed":
        link = rng.choice([other for other in links[label] if other != link])
    elif error == "label changed":
        label = "Chemical" if label == "Disease" else "Disease"
    elif "shifted" in error:
        by = rng.choice([n for n in (-3, -2, -1, 1, 2, 3) if start + n >= 0 and end + n <= len(text)])
        start, end = start + by, end + by
    elif "word" in error:
        ends = [(start + first.end(), end) for first in re.finditer(r"^\S+ ", mention)]
        ends += [(word.start(), end) for word in re.finditer(r"\w+\W+$", text[:start])]
        ends += [(start, end + word.end()) for word in re.finditer(r"^\W+\w+", text[end:])]
        start, end = rng.choice(ends)
    if error.startswith("span"):
        mention = text[start:end]
    return [[key, str(start), str(end), mention, label, link]] * (2 if error == "annotation doubled" else 1)


def write_planted(data, folder):
    """One error in each document, on a random annotation. Returns the files and what was planted."""
    rng, files, planted = random.Random(0), {}, []
    blocks = {
        split: (data / FILES.format(name, "PubTator.txt")).read_text().strip().split("\n\n")
        for split, name in SPLITS.items()
    }
    everything = "\n".join(block for split in blocks.values() for block in split)
    links = {
        label: sorted(set(re.findall(rf"\t{label}\t([CD]\d+)\n", everything)))
        for label in ("Disease", "Chemical")
    }
    for split, documents in blocks.items():
        written = []
        for block in documents:
            title, abstract, *lines = block.split("\n")
            text = f"{title.split('|', 2)[2]} {abstract.split('|', 2)[2]}"
            rows = [fields for line in lines if (fields := line.split("\t"))[1] != "CID"]
            error, at = list(ERRORS)[len(planted) % len(ERRORS)], rng.randrange(len(rows))
            changed = plant(error, text, rows[at], links, rng)
            planted.append((error, *(changed or [rows[at]])[0][:4]))
            rows[at : at + 1] = changed
            written.append("\n".join([title, abstract, *map("\t".join, rows), ""]))
        files[split] = folder / f"{split}.pubtator"
        files[split].write_text("\n".join(written))
    return files, planted


def audit(files, warehouse, start_from=None):
    if start_from:
        shutil.copy(start_from, warehouse)
    paths = (f"{split}={path}" for split, path in files.items())
    cli("ingest", "corpus", "cdr", *paths, "--warehouse", warehouse)
    with duckdb.connect(quick_build(warehouse, "audit_candidates"), read_only=True) as con:
        return con.execute(
            "select kind, document_id, span_start, span_end, mention, occurrences from audit_candidates"
        ).fetchall()


def count_found(planted, candidates):
    """An error is found if a fitting candidate is at its span or, for a removal, on its string."""
    found = Counter()
    for error, key, start, end, mention in planted:
        found[error] += any(
            kind in ERRORS[error][0]
            and (
                text.lower() == mention.lower()
                if kind == "unannotated_repeat"
                else span == [int(start), int(end)]
            )
            for kind, document, *span, text, _ in candidates
            if document == key
        )
    return found


def real_files(data, ending):
    return {split: data / FILES.format(name, ending) for split, name in SPLITS.items()}


def documented(first_cell):
    row = re.search(
        rf"^\| {re.escape(first_cell)} \|(.*)\|$",
        (ROOT / "docs/guides/review-annotations.md").read_text("utf-8"),
        re.M,
    )
    return [int(cell.split()[0].replace(",", "")) for cell in row[1].split("|")]


@pytest.mark.parametrize("column", [1, 2], ids=["alone", "with MeSH"])
def test_planted_errors_are_found_at_the_documented_rates(data, tmp_path, mesh_warehouse, column):
    mesh = mesh_warehouse if column == 2 else None
    files, planted = write_planted(data, tmp_path)
    untouched = audit(real_files(data, "PubTator.txt"), tmp_path / "untouched.duckdb", mesh)
    candidates = audit(files, tmp_path / "planted.duckdb", mesh)
    found, sizes = count_found(planted, set(candidates) - set(untouched)), Counter(row[0] for row in planted)

    for error, (_, least) in ERRORS.items():
        assert found[error] >= least * sizes[error], error
    assert {error: (sizes[error], found[error]) for error in ERRORS} == {
        error: (documented(error)[0], documented(error)[column]) for error in ERRORS
    }
    assert len(untouched) == documented("candidates in the untouched corpus")[column]


def test_the_parts_of_composite_mentions_never_count(data, built):
    bioc, pubtator = (
        built(
            {"cdr": {"test": real_files(data, ending)["test"]}},
            "audit_candidates",
            "evidence",
            "concept_growth",
        )
        for ending in ("BioC.xml", "PubTator.txt")
    )
    assert bioc("select count(*) from annotations where is_part")[0][0] > 100
    for sql in (
        "select kind, score, document_id, span_start, span_end, link, occurrences from audit_candidates "
        "where kind <> 'text_mismatch' order by all",
        "select * from evidence order by all",
        "select * from concept_growth order by all",
    ):
        assert bioc(sql) == pubtator(sql) != []
