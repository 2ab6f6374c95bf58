"""Real files of the general formats, against counts that were made without corpusdx."""

from collections import Counter

import pytest

from ingest.formats.staged import load

# The format, then documents, annotations, those with a link, labels, and the count of the commonest label.
SAMPLES = {
    "tokens-tags/neurotrialner": ("tokens-tags", 306, 3012, 0, 8, 1412),
    "tokens-tags/tner-bc5cdr": ("tokens-tags", 1200, 1872, 0, 2, 991),
    "text-spans/prodigy-neurotrialner": ("text-spans", 60, 534, 0, 8, 235),
    "text-spans/prodigy-neurotrialner-rejects": ("text-spans", 13, 87, 0, 5, 38),
    "text-spans/doccano-bsner": ("text-spans", 454, 444, 0, 7, 178),
    "text-spans/spacy-mdner": ("text-spans", 60, 731, 0, 5, 432),
    "text-spans/gliner-example": ("text-spans", 30, 89, 0, 67, 4),
    "text-spans/label-studio-example": ("text-spans", 1, 1, 0, 1, 1),
    "span-tables/bc2gm": ("span-table", 2000, 1788, 0, 1, 1788),
    "span-tables/s800": ("span-table", 100, 416, 416, 1, 416),
    "uima/xmi-inception": ("uima-xmi", 1, 5, 0, 1, 5),
    "uima/tsv-gum": ("webanno-tsv", 3, 947, 24, 8, 628),
    "other/pubannotation-s800": ("text-spans", 1, 9, 9, 1, 9),
    "other/pubannotation-tracks": ("text-spans", 1, 4, 2, 2, 2),
    "other/gsc-plus": ("span-list", 228, 2773, 2773, 1, 2773),
    "other/inline-nagel": ("inline-xml", 100, 1835, 0, 4, 991),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_counts(data, name):
    loaded = load(data / "formats" / name)
    labels = Counter(one["label"] for one in loaded.annotations)
    linked = sum(bool(one["link"]) for one in loaded.annotations)
    counts = len(loaded.documents), len(loaded.annotations), linked, len(labels), max(labels.values())
    assert (*loaded.formats, *counts) == SAMPLES[name]
    assert name == "other/gsc-plus" or all(one["is_aligned"] for one in loaded.annotations)


def test_xmi_and_tsv_of_the_same_documents_agree(data):
    xmi, tsv = (load(data / "formats/uima" / name) for name in ("xmi-dkpro", "tsv-dkpro"))
    spans = [
        sorted((a["span_start"], a["span_end"], a["label"], a["mention"].split()) for a in one.annotations)
        for one in (xmi, tsv)
    ]
    assert spans[0] == spans[1] and len(spans[0]) == 27
    assert [text.split() for text in xmi.column("text")] == [text.split() for text in tsv.column("text")]
