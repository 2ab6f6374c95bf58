"""The readers and the links alone, counted in plain Python, against the figures that are known."""

import csv
import statistics
from collections import Counter, defaultdict
from functools import cache

import pytest

from corpusdx_ingest._ids import links as _links
from ingest.formats.reading import read, source

parse_link = cache(_links.parse_link)

# The files, then documents, annotations, and mentions that differ from their spans.
CORPORA = {
    "anatem": ("anatem/**/*.ann", 1212, 13701, 0),
    "bc5cdr": ("bc5cdr/**/*.BioC.xml", 1500, 29271, 4),
    "bc5cdr-pubtator": ("bc5cdr/**/CDR_*.PubTator.txt", 1500, 28785, 0),
    "biored": ("biored/*", 600, 20419, 0),
    "celllink": ("celllink/*", 501, 3591, 0),
    "conll-bc5cdr": ("conll/BC5CDR-IOB/*", 13938, 28787, 0),
    "conll-ncbi": ("conll/NCBI-disease-IOB/*", 7287, 6881, 0),
    "conll-ncbi-bioes": ("conll/NCBI-disease-IOBES/*", 7287, 6881, 0),
    # Each of the 97 texts has 11 annotation files.
    "craft": ("craft/**/*.xml", 97 * 11, 99623, 0),
    "jnlpba": ("jnlpba/**/*.ann", 2404, 59963, 0),
    "jnlpba-iob2": ("jnlpba/**/*2.iob2", 404, 8662, 0),
    "ncbi-disease": ("ncbi-disease/*.txt", 793, 6892, 1),
    "nlm-chem": ("nlm-chem/ALL/*", 150, 38339, 1),
    "nlm-gene": ("nlm-gene/*", 550, 16850, 11),
    "tmvar3": ("tmvar3/*", 500, 12582, 21),
}


def read_corpus(data, name):
    texts = data / "corpora/craft/CRAFT-master/articles/txt"
    result = read(
        *sorted((data / "corpora").glob(CORPORA[name][0])), find_text=lambda file, _: source(texts / file)
    )
    for document in result.documents if name == "nlm-chem" else ():
        document.annotations = [a for a in document.annotations if a.label == "Chemical"]
    return result


def identifiers(annotations):
    links = (parse_link(annotation.link, annotation.label) for annotation in annotations)
    return [identifier for link in links if link for identifier in link.identifiers]


def measures(name, annotations):
    senses, mentions = defaultdict(set), defaultdict(set)
    for annotation in annotations:
        link = parse_link(annotation.link, annotation.label)
        # The published labels of CRAFT are its folders, and NCBI Disease has one.
        folder = (annotation.file or "").partition("/concept-annotation/")[2].partition("/")[0]
        label = "Disease" if name == "ncbi-disease" else folder or annotation.label
        senses[annotation.text].add((label, link and link.link))
        mentions[label, link and link.link].add(annotation.text)
    return {
        "mention_length": [len(annotation.text) for annotation in annotations],
        "identifier_redundancy": list(Counter(i.identifier for i in identifiers(annotations)).values()),
        "ambiguity": list(map(len, senses.values())),
        "variation": list(map(len, mentions.values())),
    }


@pytest.mark.parametrize("name", CORPORA)
def test_counts_and_distributions(data, name):
    result = read_corpus(data, name)
    differing = sum(kind != "empty_span" for kind, _ in result.problems)
    assert (len(result.documents), len(result.annotations), differing) == CORPORA[name][1:]
    assert {kind for kind, _ in result.problems} <= {"text_mismatch", "span_outside_document", "empty_span"}
    if name == "nlm-chem":
        years = Counter(document.infons["year"] for document in result.documents)
        assert [years[str(year)] for year in range(2014, 2018)] == [26, 18, 19, 25]
    with (data / "expected/distributions.csv").open() as table:
        rows = [row for row in csv.DictReader(table) if (row["corpus"], row["scope"]) == (name, "all")]
    # Only CellLink's dev split is at hand.
    if rows and name != "celllink":
        measured = measures(name, result.annotations)
        for row in (row for row in rows if row["measure"] in measured):
            values = measured[row["measure"]]
            assert (
                len(values),
                statistics.mean(values),
                statistics.stdev(values),
                max(values),
            ) == pytest.approx([float(row[column]) for column in ("n", "mean", "stdev", "max")], abs=1e-6), (
                row["measure"]
            )


def test_celllink_keeps_joins_and_match_types(data):
    result = read_corpus(data, "celllink")
    used = identifiers(result.annotations)
    assert (len(set(result.mentions)), len({i.identifier for i in used})) == (2203, 604)
    assert {i.join_kind for i in used} == {"single", "separate", "related"}
    text = next((data / "corpora/celllink").iterdir()).read_text(encoding="utf-8")
    assert sum(i.match_type == "exact" for i in used) == text.count("(skos:exact)")
    assert all(document.infons["pmid"] == document.id.split("_")[0] for document in result.documents)


@pytest.mark.parametrize("name", ["biored", "tmvar3"])
def test_variants_stay_whole_and_numbers_get_their_resource(data, name):
    annotations = read_corpus(data, name).annotations
    variants = [a for a in annotations if a.link and a.link.count("|") > 1 and a.label != "Disease"]
    assert len(variants) > 400
    assert all(identifiers([a])[0].identifier == "TMVAR:" + a.link.split(";")[0].strip() for a in variants)
    for label, resource in (("Gene", "NCBIGENE"), ("Species", "NCBITAXON")):
        numbered = [a for a in annotations if a.label == label and a.link[0].isdigit()]
        assert {identifier.resource for identifier in identifiers(numbered)} == {resource}
